// The schedule for a setup that is not plain: one with timers, faults, a capacity or an invariant.
#pragma once

#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "model/asynchronous_execution.hpp"
#include "support/random.hpp"

namespace ringbound {

// In the form that drive() takes. Each process that can step has a turn in a queue. Without a seed
// the oldest message that can arrive is next, and no fault is spent.
class AnyModelSchedule {
 public:
  AnyModelSchedule(AsynchronousExecution model, std::optional<std::uint64_t> seed);

  Execution& execution() { return model_.execution(); }
  const AsynchronousExecution& model() const { return model_; }
  bool quiescent() const { return !next_; }
  void step();
  void write(Key& key) const { model_.write(key); }
  void measure(FieldSizes& sizes) const { model_.measure(sizes); }

 private:
  using Turn = std::pair<std::uint64_t, Position>;
  static constexpr std::uint64_t no_turn = unlimited;

  std::uint64_t age_of(const Action& action) const;
  std::optional<Action> oldest_action(Position position) const;
  Action drawn_action(Position position);
  Action take_turn(Position position);
  std::optional<Position> next_process();
  std::optional<Action> drawn_fault();
  std::uint64_t next_turn(Position position);
  void update_turn(Position position);

  AsynchronousExecution model_;
  std::optional<Random> random_;
  std::uint64_t steps_for_each_fault_ = 0;
  std::uint64_t now_ = 0;
  std::vector<std::uint64_t> turns_;
  // A turn that has been withdrawn stays in it until it comes to the top.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue_;
  std::optional<Position> next_;  // The one at its top, or else one whose timer can fire.
};

}  // namespace ringbound
