// The one loop that runs a schedule until it is quiet.
#pragma once

#include <algorithm>
#include <cstdint>

#include "model/key.hpp"
#include "model/schedules/loop_watch.hpp"
#include "support/limits.hpp"

namespace ringbound {

// A schedule has these members:
//
//   Execution& execution();
//   bool quiescent() const;      whether it has no step to take
//   void step();                 or take_steps(most, limits), which takes at least one
//   void write(Key&) const;      its configuration
//   const AsynchronousExecution& model() const;    only if it can be unfair
//
// Steps it until it is quiescent or a rule is broken, and returns Stop::none; or until it has taken
// `budget` steps or the limits stop it, and returns why. A livelock is reported to the execution;
// if that rule is not checked, the loop is noted there instead, and no budget would be enough.
// How the execution ends is not judged. `size` is the number of processes that take part.
// `look` is called at first, and then at the number of events that it returns; 0 ends the run with
// Stop::growth.
template <class Schedule, class Look = std::uint64_t (*)()>
Stop drive(
    Schedule& schedule, std::uint64_t size, std::uint64_t budget, Limits& limits,
    Look look = [] { return unlimited; }) {
  constexpr std::uint64_t steps_between_reports = 1 << 16;
  Execution& execution = schedule.execution();
  const Counts& counts = execution.counts();
  const std::uint64_t last = counts.events + std::min(budget, unlimited - counts.events);
  const auto goes_on = [&] { return !schedule.quiescent() && !execution.violation(); };
  LoopWatch watch(size, counts.events);
  const Specification& rules = execution.setup().rules;
  std::uint64_t next_look = counts.events;
  // Under a limit on messages, a loop that is allowed is followed until it breaks that rule.
  const bool watches = rules.checks(ViolationKind::livelock) || rules.allow_messages(unlimited);
  while (goes_on()) {
    if (limits.stopped() || counts.events == last) {
      return limits.stopped() ? limits.reason() : Stop::budget;
    }
    if (watches && counts.events == watch.next_look()) {
      Key key(*execution.setup().algorithm);
      schedule.write(key);
      if (const auto loop = watch.look(key.bytes(), counts)) {
        if (!rules.checks(ViolationKind::livelock)) {
          execution.note_loop(loop->events);
          return Stop::budget;
        }
        if constexpr (requires { schedule.model(); }) {
          execution.report(schedule.model().livelock_since(*loop));
        } else if constexpr (requires { schedule.livelock_since(*loop); }) {
          execution.report(schedule.livelock_since(*loop));
        } else {
          execution.report(livelock(loop->events, counts.events));
        }
        break;
      }
    }
    if (counts.events == next_look && (next_look = look()) == 0) {
      return Stop::growth;
    }
    const std::uint64_t first = counts.events;
    const std::uint64_t pause = std::min(
        {last, watches ? watch.next_look() : last, next_look, first + steps_between_reports});
    do {
      if constexpr (requires { schedule.step(); }) {
        schedule.step();
      } else {
        schedule.take_steps(pause - counts.events, limits);
      }
    } while (counts.events != pause && goes_on() && !limits.stopped());
    limits.add_work(counts.events - first);
  }
  return Stop::none;
}

}  // namespace ringbound
