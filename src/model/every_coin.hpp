#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <vector>

#include "model/choices.hpp"
#include "support/error.hpp"

namespace ringbound {

// A search tries every way in which the coins of a step can fall. With this many at each of three
// processes, it would already fill the memory.
inline constexpr std::uint64_t most_coin_outcomes = 2048;

// Multiplies in one more coin, and refuses if that makes too many outcomes.
inline std::uint64_t with_coin(std::uint64_t outcomes, std::uint64_t sides) {
  if (sides > most_coin_outcomes / outcomes) {
    throw Error(ErrorKind::usage,
                fmt::format("an exact answer tries every coin, and with coin({}) one step has more "
                            "than {} outcomes; draw from a smaller range, with --set if the "
                            "algorithm has a parameter for it, or sample with `expect --trials T`",
                            sides, most_coin_outcomes));
  }
  return outcomes * sides;
}

// Goes through all the ways in which the coins of one step can fall, like an odometer.
class EveryCoin : public Choices {
 public:
  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/, std::uint64_t sides) final {
    if (drawn_ == wheels_.size()) {
      wheels_.push_back({0, sides, with_coin(outcomes(), sides)});
    }
    return wheels_[drawn_++].value;
  }

  std::uint32_t outcomes() const {
    return wheels_.empty() ? 1 : static_cast<std::uint32_t>(wheels_.back().outcomes);
  }

  void reset() {
    wheels_.clear();
    drawn_ = 0;
  }

  // Returns false after the last way, and is then ready for another step.
  bool advance() {
    while (!wheels_.empty() && ++wheels_.back().value == wheels_.back().sides) {
      wheels_.pop_back();
    }
    drawn_ = 0;
    return !wheels_.empty();
  }

 private:
  struct Wheel {
    std::uint64_t value;
    std::uint64_t sides;
    std::uint64_t outcomes;
  };

  std::vector<Wheel> wheels_;
  std::size_t drawn_ = 0;
};

}  // namespace ringbound
