// No asynchronous consensus without coins survives one stop (Fischer, Lynch and Paterson).
//
// Keep a configuration that is bivalent: it has a witness, a schedule, that decides 0, and one that
// decides 1. Whichever event has its turn, some steps can be put before it so that this stays true.
// So the events can take turns for ever, and nobody decides. No state is stored but those
// witnesses.
#include <algorithm>
#include <unordered_map>

#include "adversary/pasting/evidence.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

class FlpProof {
 public:
  explicit FlpProof(ProofContext& context) : context_(context), laps_(context.question.laps) {
    const Network& network = context.question.network;
    for (std::size_t index = 0; index < network.size(); ++index) {
      events_.push_back(Action::start(position_at(index)));
    }
    for (std::size_t index = 0; index < network.size(); ++index) {
      for (std::size_t port = 0; port < network.degree(position_at(index)); ++port) {
        events_.push_back(Action::deliver(channel_into(position_at(index), port_at(port))));
      }
    }
  }

  ProofResult run() {
    try {
      begin_bivalent();
      for (Repeats repeats; bivalent_laps_ < laps_; ++bivalent_laps_) {
        end_if_repeated(*now_, repeats, {});
        for (const Action& event : events_) {
          if (is_enabled(*now_, event)) {
            give_turn_to(event);
          }
        }
      }
      return explained({plan_of(*now_)});
    } catch (const Outcome& outcome) {
      return explained(outcome);
    }
  }

 private:
  struct Decides {
    std::size_t value;
    Actions steps;
  };
  // An execution that breaks a rule, or has gone through all the laps with no decision.
  struct Outcome {
    ExecutionPlan plan;
    bool is_side_run = false;
    std::optional<Position> stopped = {};
  };
  using Repeats = std::unordered_map<std::string, std::uint64_t>;

  // The inputs 0...0 lead to 0, and 1...1 to 1. Between two neighbours that differ, a run without
  // the process whose input differs serves both.
  void begin_bivalent() {
    const std::size_t size = context_.question.network.size();
    std::array ends{fair(initial(0)), fair(initial(size))};
    const std::size_t ones =
        bisect(0, size, [&](std::size_t count) { return keep(ends, fair(initial(count))); });
    const Decides without = fair(initial(ones), position_at(ones));
    const std::size_t other = 1 - without.value;
    move_to(initial(ones + other), ends.at(other), without);
    start_ = Start{ones, without, witnesses_};
  }

  void give_turn_to(const Action& event) {
    const Decides own = fair(after(*now_, {event}));
    const Actions path = witnesses_.at(1 - own.value);
    const auto turn = std::ranges::find(path, event);
    const auto before = [&](std::size_t count) {
      return after(*now_, {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(count)});
    };
    const auto point = [&](std::size_t count) { return after(before(count), {event}); };

    // Taken at once the event leads to one value, and taken where the other witness has it, to the
    // other. Somewhere on that path one step makes the difference.
    std::array ends{own,
                    Decides{1 - own.value, {turn == path.end() ? turn : turn + 1, path.end()}}};
    if (turn == path.begin()) {
      return move_to(point(0), ends[0], ends[1]);
    }
    const std::size_t index = bisect(
        0, turn - path.begin(), [&](std::size_t count) { return keep(ends, fair(point(count))); });
    if (path[index].process != event.process) {
      // The two steps commute.
      ends[1].steps.insert(ends[1].steps.begin(), path[index]);
      return move_to(point(index), ends[0], ends[1]);
    }
    // Both are steps of one process, so a run without that process serves before and after them.
    const Decides without = fair(before(index), event.process);
    const std::size_t side = without.value == ends[0].value ? 1 : 0;
    move_to(point(index + side), ends.at(side), without);
  }

  // Lets all events take turns, but those of a process that stops, until someone decides.
  Decides fair(AsynchronousRun run, std::optional<Position> stopped = {}) {
    if (stopped) {
      run.take({ActionKind::stop, *stopped});
    }
    const std::size_t first = run.script().steps.size();
    std::optional<std::int64_t> value = decision_in(run.execution());
    Repeats repeats;
    for (std::uint64_t lap = 0; !value; ++lap) {
      run.judge_if_ended();
      if (run.is_broken() || lap == laps_) {
        throw Outcome{plan_of(run), true, stopped};
      }
      end_if_repeated(run, repeats, {{}, true, stopped});
      for (auto event = events_.begin(); event != events_.end() && !value && !run.is_broken();
           ++event) {
        if (is_enabled(run, *event)) {
          run.take(*event);
          value = !run.is_broken() && run.execution().last_effects().output_is_final
                      ? decision_in(run.execution())
                      : std::nullopt;
        }
      }
    }
    const Actions steps = run.steps();
    return {static_cast<std::size_t>(*value),
            {steps.begin() + static_cast<std::ptrdiff_t>(first), steps.end()}};
  }

  void end_if_repeated(const AsynchronousRun& run, Repeats& repeats, Outcome outcome) const {
    if (const auto [earlier, is_new] = repeats.emplace(run.key(), run.counts().events); !is_new) {
      outcome.plan = plan_of(run);
      outcome.plan.loop = earlier->second;
      throw outcome;
    }
  }

  // For bisection: it replaces the end that has its value. Returns whether that is the first.
  static bool keep(std::array<Decides, 2>& ends, Decides found) {
    const bool is_first = found.value == ends[0].value;
    ends.at(is_first ? 0 : 1) = std::move(found);
    return is_first;
  }

  // Each witness is run, which shows a disagreement if someone has decided on the way here.
  void move_to(AsynchronousRun next, const Decides& one, const Decides& other) {
    for (const Decides& witness : {one, other}) {
      if (decision_in(after(next, witness.steps).execution()) != witness.value) {
        reject_as_unrepeatable();
      }
    }
    witnesses_.at(one.value) = one.steps;
    witnesses_.at(other.value) = other.steps;
    append_shifted(stem_, next.steps(), 0);
    next.forget_steps();
    now_.emplace(std::move(next));
  }

  AsynchronousRun after(AsynchronousRun run, const Actions& steps) const {
    for (const Action& action : steps) {
      run.take(action);
      if (run.is_broken()) {
        throw Outcome{plan_of(run), true};
      }
    }
    return run;
  }

  static bool is_enabled(const AsynchronousRun& run, const Action& event) {
    return (event.kind == ActionKind::start || run.execution().process(event.process).started) &&
           run.model().allows(event);
  }

  // The first so many inputs are 1.
  ExecutionPlan with_ones(std::size_t count, Actions steps = {}) const {
    ExecutionPlan plan{context_.question.network, {}, std::move(steps)};
    plan.network.inputs.assign(plan.network.size(), 0);
    std::fill_n(plan.network.inputs.begin(), count, 1);
    return plan;
  }
  AsynchronousRun initial(std::size_t ones) const { return {context_, with_ones(ones)}; }

  ExecutionPlan plan_of(const AsynchronousRun& run) const {
    ExecutionPlan plan{run.execution().ring(), {}, stem_};
    append_shifted(plan.steps, run.steps(), 0);
    return plan;
  }

  void add_bivalent_start(Argument& argument) {
    const auto& [ones, without, witnesses] = *start_;
    const std::size_t chosen = ones + 1 - without.value;
    const auto inputs_of = [&](std::size_t count) {
      return inputs_text(with_ones(count).network.inputs);
    };
    std::vector<ArgumentView> alike;
    std::vector<ArgumentView> apart;
    for (const std::size_t value : {0, 1}) {
      alike.push_back(context_.view_of_other(argument, with_ones(ones + value, without.steps),
                                             "with the inputs " + inputs_of(ones + value)));
      alike.back().marks = {{"what the others see",
                             {{0, ones}, {ones + 1, context_.question.network.size()}},
                             Interval{0, without.steps.size()}}};
      apart.push_back(context_.view_of_other(argument, with_ones(chosen, witnesses.at(value)),
                                             fmt::format("a way to decide {}", value)));
    }
    argument.steps.push_back(
        {fmt::format("When all take turns, the inputs {} lead to 0, and {} to 1. They differ only "
                     "at process {}. If that one is slow or has stopped, the others cannot tell "
                     "the two apart, and decide {} in both.",
                     inputs_of(ones), inputs_of(ones + 1), ones, without.value),
         alike});
    argument.steps.push_back({fmt::format("So with the inputs {}, both values can still be "
                                          "decided. Such a configuration is called bivalent.",
                                          inputs_of(chosen)),
                              apart});
    argument.steps.push_back(
        {fmt::format("In a lap, each start and each channel gets its turn. Before each turn the "
                     "adversary puts in steps that keep the configuration bivalent. There always "
                     "are some: if one step of a process settled the value, the others could not "
                     "decide without that process. That went on for {} and {}.",
                     counted(bivalent_laps_, "whole lap"), counted(stem_.size(), "step")),
         {{stem_.size()}}});
  }

  ProofResult explained(const Outcome& outcome) {
    ProofResult result{context_.show(outcome.plan)};
    const bool is_violated = result.shown->run.violation.has_value();
    result.argument.claim = fmt::format(
        "No asynchronous algorithm without coins always reaches consensus if one process may stop. "
        "{}",
        is_violated ? "The proof finds an execution in which this one goes wrong."
                    : fmt::format("The proof keeps this one from deciding for {}.",
                                  counted(laps_, "fair lap")));
    if (start_) {
      add_bivalent_start(result.argument);
    } else {
      result.argument.steps.push_back(
          {fmt::format("The proof first looks for inputs with which both 0 and 1 can be decided. "
                       "For that it lets each start and each channel take turns, lap after lap, "
                       "until someone decides. Here it tries the inputs {}.",
                       inputs_text(outcome.plan.network.inputs)),
           {{0}}});
    }
    const std::string fairness =
        outcome.stopped ? fmt::format("process {} stops and all the others get their turns",
                                      number(*outcome.stopped))
                        : "nobody stops and all get their turns";
    const bool is_fair = !is_violated || outcome.plan.loop || result.shown->has_ended;
    result.argument.steps.push_back(closing_step(
        is_fair || outcome.stopped
            ? fmt::format("{} {}.",
                          outcome.is_side_run && start_ ? "From there on," : "In this execution",
                          fairness)
            : "Then one of the schedules that it tries goes wrong.",
        *result.shown));
    if (!is_violated) {
      result.promise = result.forced = laps_;
      result.no_verdict = {"laps",
                           fmt::format("nobody decides in {}, in which {}. The execution does not "
                                       "repeat, so no finite part of it breaks a rule",
                                       counted(laps_, "fair lap"), fairness)};
    }
    return result;
  }

  // Two neighbouring inputs, the run that serves both, and the witnesses of the one that is chosen.
  struct Start {
    std::size_t ones;
    Decides without;
    std::array<Actions, 2> witnesses;
  };

  ProofContext& context_;
  std::uint64_t laps_;
  Actions events_;
  std::optional<Start> start_;
  Actions stem_;  // The steps that lead to the bivalent configuration.
  std::optional<AsynchronousRun> now_;
  std::array<Actions, 2> witnesses_;
  std::uint64_t bivalent_laps_ = 0;
};

}  // namespace

ProofResult flp_proof(ProofContext& context) {
  context.require_asynchronous_model();
  context.rule_out({Feature::coin});
  return FlpProof(context).run();
}

}  // namespace ringbound
