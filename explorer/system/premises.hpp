// Each reduction and engine lists all that its argument allows for, and is used only where nothing
// else is the case. So a new trait, action, rule or feature turns it off, until someone extends the
// argument and then the list.
#pragma once

#include <array>

#include "model/action.hpp"
#include "model/assumption.hpp"
#include "model/specification.hpp"

namespace ringbound {

// What can set a question apart from the plainest: one oriented FIFO ring, every schedule, and
// processes that start before they receive.
enum class Trait : std::uint8_t {
  unordered,
  unoriented,
  wake,
  rounds,
  depth,
  endless_runs,
  step_cost,  // A cost other than messages that is a sum over the steps, in whatever order.
  time_cost,
  capacity,
  positions,  // A ring and its rotations may differ.
  task_reads_ids,
  expectation,  // The goal is more than a verdict.
  // Some processes are no initiators. To a search of cells they are processes that have started.
  initiators,
  agreement,  // The rules are those of a built-in task, on the values that are decided.
  graph,      // The network is not a ring with a left and a right.
};

constexpr auto enum_names(Trait) {
  return std::array{"unordered",      "unoriented",  "wake",       "rounds",    "depth",
                    "endless-runs",   "step-cost",   "time-cost",  "capacity",  "positions",
                    "task-reads-ids", "expectation", "initiators", "agreement", "graph"};
}

struct Circumstances {
  EnumSet<Trait> traits;
  EnumSet<ActionKind> actions;
  ViolationKinds rules;
  Features features;

  bool are_within(const Circumstances& allowed) const {
    return traits.is_within(allowed.traits) && actions.is_within(allowed.actions) &&
           rules.is_within(allowed.rules) && features.is_within(allowed.features);
  }
};

using Premises = Circumstances;

// The rules that rest on single steps, on decisions, which are for good, on the number of messages,
// and on whether an execution ends. None can tell in which order two processes took their steps.
inline constexpr ViolationKinds rules_blind_to_interleaving{
    ViolationKind::two_leaders,       ViolationKind::no_leader,    ViolationKind::disagreement,
    ViolationKind::decision_changed,  ViolationKind::livelock,     ViolationKind::property,
    ViolationKind::too_many_messages, ViolationKind::wrong_winner, ViolationKind::forbidden,
    ViolationKind::undecided,         ViolationKind::invalid};

// Those, and the ones that look at a whole configuration.
inline constexpr ViolationKinds rules_on_configurations = rules_blind_to_interleaving.with(
    {ViolationKind::invariant, ViolationKind::at_end, ViolationKind::deadlock});

inline constexpr EnumSet<ActionKind> timeouts_and_faults{
    ActionKind::timeout, ActionKind::early, ActionKind::lose, ActionKind::duplicate,
    ActionKind::crash,   ActionKind::pass,  ActionKind::stop};

// What the algorithm is taken not to do, until it is seen to.
struct Assumptions {
  Features absent;
  // Premises leave out `left` to say that all messages go one way. With this, that way is left.
  bool never_sends_right = false;

  Port direction() const { return never_sends_right ? Port::left : Port::right; }

  void check_send_to_the_right() const {
    if (never_sends_right) {
      throw BrokenAssumption{Assumption::never_sends_right};
    }
  }

  void check(Features observed) const {
    if (observed.overlap(absent)) {
      throw BrokenAssumption{.which = Assumption::no_other_feature, .observed = observed};
    }
  }
};

}  // namespace ringbound
