#include "explorer/verify/witness.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "model/asynchronous_execution.hpp"
#include "model/schedules/rounds.hpp"
#include "support/platform.hpp"
#include "support/wide_hash.hpp"

namespace ringbound {
namespace {

Error not_repeatable() {
  return {ErrorKind::nondeterministic,
          "an execution that the search found goes differently when it is run again, so a handler "
          "depends on more than its fields and its arguments"};
}

template <class Model>
std::string key_of(const Model& model) {
  Key key(*model.execution().setup().algorithm);
  model.write(key);
  return key.bytes();
}

// A script's failing step is not taken, since its handler may never return.
template <class Model>
WitnessRun run_on(const Setup& setup, const Witness& witness, EventSink* sink) {
  const Script& script = witness.script;
  RecordedCoins coins;
  Model model(setup, witness.ring, coins, sink);
  Execution& execution = model.execution();
  std::string loop_key;
  Counts before_loop;
  for (std::size_t index = 0; index < script.steps.size() && !execution.violation(); ++index) {
    const Script::Step& step = script.steps[index];
    if (script.loop == index) {
      loop_key = key_of(model);
      before_loop = execution.counts();
    }
    if (!model.allows(step.action)) {
      throw not_repeatable();
    }
    if (script.error && index + 1 == script.steps.size()) {
      Error error = *script.error;
      error.step = execution.failed_step(step.action.kind, step.action.process,
                                         model.delivered_by(step.action));
      return {execution.counts(), std::nullopt, error};
    }
    coins.load(step.coins);
    model.take(step.action);
  }
  if (script.loop && !execution.violation() && setup.rules.checks(ViolationKind::livelock) &&
      key_of(model) == loop_key) {
    if constexpr (requires { model.livelock_since(before_loop); }) {
      execution.report(model.livelock_since(before_loop));
    } else {
      execution.report(livelock(*script.loop, script.steps.size()));
    }
  } else if (model.quiescent()) {
    execution.judge_end();
  }
  WitnessRun run{execution.counts(), execution.violation(), std::nullopt,
                 execution.cost(),   execution.leaders(),   execution.outputs()};
  if constexpr (requires { model.last_eventful_round(); }) {
    run.rounds = model.last_eventful_round();
  }
  return run;
}

// Ends a livelock's script where a configuration first repeats with no coin drawn in between. A
// hash will do, since running the script compares the two in full.
void cut_at_first_repeat(const Setup& setup, const Ring& ring, Script& script) {
  RecordedCoins coins;
  AsynchronousExecution model(setup, ring, coins);
  std::unordered_map<std::uint64_t, std::size_t> first_seen;
  for (std::size_t index = 0; index < script.steps.size(); ++index) {
    const auto [seen, is_new] = first_seen.emplace(wide_hash(key_of(model)), index);
    if (!is_new || !model.allows(script.steps[index].action)) {
      script.loop = seen->second;
      script.steps.resize(index);
      return;
    }
    coins.load(script.steps[index].coins);
    model.take(script.steps[index].action);
    if (!script.steps[index].coins.empty()) {
      first_seen.clear();
    }
  }
}

// Which step sent and which delivered each message.
class Causes final : public EventSink {
 public:
  struct Sent {
    std::size_t step;
    Port port;
  };

  void record(const Event& event) override {
    for (const Send& send : event.sends) {
      sent.push_back({delivered.size(), send.port});
    }
    if (event.effects.decided && event.after.is_leader()) {
      elections.push_back(delivered.size());
    }
    delivered.push_back(event.delivered != nullptr ? number(event.delivered->number) : 0);
  }

  std::vector<Sent> sent;                // By message.
  std::vector<std::uint64_t> delivered;  // By step.
  std::vector<std::size_t> elections;
};

// The steps that are at fault. Empty if it is the execution as a whole.
std::vector<std::size_t> culprits(const Script& script, const WitnessRun& run,
                                  const Causes& causes) {
  if (!run.violation) {
    return {script.steps.size() - 1};
  }
  std::vector<std::size_t> steps;
  switch (run.violation->kind) {
    case ViolationKind::livelock:
      for (std::size_t step = *script.loop; step < script.steps.size(); ++step) {
        steps.push_back(step);
      }
      return steps;
    case ViolationKind::two_leaders:
      // Under --learn-min one step finds out about both.
      return causes.elections.size() > 1 ? causes.elections
                                         : std::vector<std::size_t>{to_size(*run.violation->event)};
    case ViolationKind::decision_changed:
    case ViolationKind::property:
    case ViolationKind::forbidden:
      return {to_size(*run.violation->event)};
    default:
      return {};
  }
}

std::vector<bool> causal_past(const std::vector<std::size_t>& steps, const Witness& witness,
                              const Causes& causes) {
  std::vector<bool> is_needed(witness.script.steps.size());
  for (const std::size_t step : steps) {
    is_needed[step] = true;
  }
  std::vector<bool> has_needed_step(witness.ring.size());
  for (std::size_t step = is_needed.size(); step-- > 0;) {
    const Action& action = witness.script.steps[step].action;
    if (is_needed[step] || has_needed_step[number(action.process)]) {
      is_needed[step] = has_needed_step[number(action.process)] = true;
      if (action.kind == ActionKind::deliver) {
        is_needed[causes.sent[to_size(causes.delivered[step])].step] = true;
      }
    }
  }
  return is_needed;
}

void keep_only(const std::vector<bool>& is_needed, Witness& witness, const Causes& causes) {
  Script& script = witness.script;
  LabelledMessages messages(witness.ring);
  std::vector<Script::Step> kept;
  for (std::size_t step = 0, message = 0; step < script.steps.size(); ++step) {
    Action& action = script.steps[step].action;
    if (is_needed[step] && action.kind == ActionKind::deliver) {
      action = messages.take(action.kind, action.channel(), causes.delivered[step]);
    }
    for (; message < causes.sent.size() && causes.sent[message].step == step; ++message) {
      if (is_needed[step]) {
        messages.send(action.process, causes.sent[message].port, message);
      }
    }
    if (is_needed[step]) {
      kept.push_back(std::move(script.steps[step]));
    }
  }
  if (script.loop) {
    *script.loop -= script.steps.size() - kept.size();
  }
  script.steps = std::move(kept);
}

}  // namespace

std::size_t Witness::faults() const {
  std::set<Position> stopped;
  std::size_t count = 0;
  for (const auto& [action, coins] : script.steps) {
    if (action.kind == ActionKind::stop) {
      stopped.insert(action.process);
    }
    const bool is_part_of_a_stop =
        in_rounds && action.kind == ActionKind::lose &&
        stopped.contains(receiver_of(ring.channel_from(action.process, action.port)));
    count += fault_spent_by(action.kind) && !is_part_of_a_stop ? 1 : 0;
  }
  return count;
}

WitnessRun run_witness(const Setup& setup, const Witness& witness, EventSink* sink) {
  return witness.in_rounds ? run_on<Rounds>(setup, witness, sink)
                           : run_on<AsynchronousExecution>(setup, witness, sink);
}

Witness failing_rotation(const Setup& setup, Witness witness) {
  Ring& ring = witness.ring;
  for (std::size_t shift = 1; shift < ring.size(); ++shift) {
    if (const WitnessRun run = run_witness(setup, witness); run.violation || run.error) {
      break;
    }
    const auto turn = [](auto& items) {
      std::rotate(items.begin(), items.begin() + (items.empty() ? 0 : 1), items.end());
    };
    turn(ring.ids);
    turn(ring.swapped);
    turn(ring.inputs);
    turn(ring.passive);
    for (Script::Step& step : witness.script.steps) {
      step.action.process = ring.neighbour(step.action.process, Port::left);
    }
  }
  return witness;
}

// A step is needed if it is in the causal past of one that is at fault. In rounds all are, and so
// they are where a step can wait for a quiet ring or for room, or a rule can see it.
Witness without_needless_steps(const Setup& setup, Witness failure) {
  Script& script = failure.script;
  if (script.loop && !failure.in_rounds) {
    cut_at_first_repeat(setup, failure.ring, script);
  }
  Causes causes;
  const WitnessRun run = run_witness(setup, failure, &causes);
  if (run.violation) {
    script.steps.resize(to_size(run.counts.events));
    script.error.reset();
    script.loop = run.violation->loop;
  } else if (!run.error) {
    throw not_repeatable();
  } else if (run.error->step->handling) {
    causes.delivered.push_back(run.error->step->handling->message);
  }
  const std::vector<std::size_t> at_fault = culprits(script, run, causes);
  if (!failure.in_rounds && setup.is_plain() && !at_fault.empty()) {
    keep_only(causal_past(at_fault, failure, causes), failure, causes);
  }
  return failure;
}

}  // namespace ringbound
