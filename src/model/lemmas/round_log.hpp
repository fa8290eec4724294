#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/event.hpp"

namespace ringbound {

// What one process did in one round.
struct RoundEffects {
  std::vector<Send> sends;
  std::vector<std::uint64_t> coins;
  std::vector<Round> alarms;
  bool decided = false;
  bool lost = false;
  bool stepped = false;
};

// What each process has done since clear(), which is called when a round begins.
class RoundLog {
 public:
  explicit RoundLog(std::size_t ring_size) : effects_(ring_size) {}

  void record(const Event& event);
  void clear();

  std::span<const Position> stepped() const { return stepped_; }
  const RoundEffects& of(Position position) const { return effects_[number(position)]; }

 private:
  std::vector<RoundEffects> effects_;
  std::vector<Position> stepped_;
};

}  // namespace ringbound
