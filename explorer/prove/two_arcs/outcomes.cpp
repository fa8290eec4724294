#include "explorer/prove/two_arcs/outcomes.hpp"

#include <fmt/format.h>

#include "explorer/prove/two_arcs/obstacle.hpp"
#include "model/every_coin.hpp"

namespace ringbound::two_arcs {

std::uint64_t Outcomes::coin(Position /*process*/, std::uint32_t /*draw*/, std::uint64_t sides) {
  return choose(sides);
}

bool Outcomes::test_unknown(std::int64_t other) {
  has_tested_unknown_ = true;
  thresholds_.insert(other);
  return choose(2) == 1;
}

std::uint64_t Outcomes::choose(std::uint64_t count) {
  constexpr std::size_t most_choices = 32;
  if (next_ == most_choices) {
    is_too_deep_ = true;  // In case the handler catches the error.
    throw Error(ErrorKind::exception, "loops on a coin or on an unknown integer");
  }
  if (next_ == choices_.size()) {
    choices_.push_back({0, count});
  }
  return choices_[next_++].taken;
}

bool Outcomes::advance() {
  if (is_too_deep_ || ++ways_ > most_coin_outcomes) {
    throw GiveUp{fmt::format("the coins and unknown integers of one step can fall in more than {} "
                             "ways",
                             most_coin_outcomes),
                 true};
  }
  while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) {
    choices_.pop_back();
  }
  next_ = 0;
  has_tested_unknown_ = false;
  ways_ = choices_.empty() ? 0 : ways_;
  return !choices_.empty();
}

}  // namespace ringbound::two_arcs
