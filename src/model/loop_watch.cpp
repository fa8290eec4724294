#include "model/loop_watch.hpp"

#include <algorithm>

namespace ringbound {
namespace {

// Until it has seen this much, it looks after every step, which finds the shortest loop.
constexpr std::uint64_t bytes_of_close_watch = 1 << 20;
constexpr std::uint64_t events_per_byte = 8;

}  // namespace

LoopWatch::LoopWatch(std::uint64_t size, std::uint64_t events)
    : size_(size), next_look_(events + 16 + size * std::min<std::uint64_t>(2 * size + 16, 4096)) {}

std::optional<std::uint64_t> LoopWatch::look(const std::string& configuration,
                                             const Counts& counts) {
  if (configuration == kept_ && counts.coins == kept_at_.coins) {
    return kept_at_.events;
  }
  if (++looks_ > looks_to_keep_) {
    kept_ = configuration;
    kept_at_ = counts;
    looks_to_keep_ = 2 * looks_;
  }
  bytes_seen_ += configuration.size();
  // A multiple of two laps, since most loops are messages that go round and round.
  const std::uint64_t laps = 2 * (1 + events_per_byte * configuration.size() / (2 * size_));
  next_look_ = counts.events + (bytes_seen_ < bytes_of_close_watch ? 1 : laps * size_);
  return std::nullopt;
}

}  // namespace ringbound
