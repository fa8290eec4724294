// Takes what an algorithm prints to standard error, within the limits, in either language.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ringbound {

enum class Flood { in_step, in_all };

std::string flood_text(Flood flood);

// Any thread may use it.
class Printer {
 public:
  static constexpr std::uint64_t most_in_step = 1 << 20;
  static constexpr std::uint64_t most_in_all = 64 << 20;
  // In a search, the rest is dropped.
  static constexpr std::uint64_t most_in_search = 256 << 10;

  // `in_step` is what the step has printed, with this text. Returns the limit that it has passed.
  std::optional<Flood> print(std::string_view text, std::uint64_t in_step, bool is_for_search);
  bool is_past_share_of_search() const { return total_ > most_in_search; }
  void restart() { total_ = 0; }

 private:
  std::atomic<std::uint64_t> total_ = 0;
};

}  // namespace ringbound
