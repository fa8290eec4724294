#include "adversary/proofs/parts/context.hpp"

#include <fmt/format.h>

#include "adversary/pasting/evidence.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "model/recording.hpp"

namespace ringbound {
namespace {

// A longer counterexample is in the trace alone.
constexpr std::uint64_t most_listed_steps = 2'000'000;

std::string_view deed_of(Feature feature) {
  switch (feature) {
    case Feature::left:
      return "sends to the left";
    case Feature::size:
      return "reads the number of processes";
    case Feature::coin:
      return "draws coins";
    case Feature::id:
      return "reads its id";
    case Feature::weight:
      return "reads the weight of an edge";
    case Feature::neighbour:
      return "reads the id of a neighbour";
    case Feature::input:
      return "reads an input, such as who is the root";
    default:
      return name_of(feature);
  }
}

template <class Model>
ShownExecution shown_on(ProofContext& context, const Setup& setup, const ExecutionPlan& plan,
                        EventSink* sink) {
  ProofRun<Model> run(context, setup, plan, sink, most_listed_steps);
  run.follow(plan);
  run.throw_if_failed();

  Execution& execution = run.execution();
  ShownExecution shown{
      {plan.network, plan.in_rounds}, conclude(execution, Stop::depth), run.model().quiescent()};
  shown.run.stopped_by = Stop::none;
  shown.run.outputs = execution.outputs();
  if constexpr (std::is_same_v<Model, Rounds>) {
    shown.run.rounds = run.model().last_eventful_round();
  }
  if (const auto& violation = execution.violation();
      violation && *violation->event < run.script().steps.size()) {
    shown.witness.script = run.script();
    shown.witness.script.steps.resize(to_size(*violation->event + 1));
    shown.witness.script.loop = violation->loop;
  }
  return shown;
}

ShownExecution shown_by(ProofContext& context, const Setup& setup, const ExecutionPlan& plan,
                        EventSink* sink) {
  return plan.in_rounds ? shown_on<Rounds>(context, setup, plan, sink)
                        : shown_on<AsynchronousExecution>(context, setup, plan, sink);
}

}  // namespace

ProofContext::ProofContext(const Setup& asked, const ProofQuestion& given, Limits& allowed,
                           EventSink* sink)
    : question(given),
      limits(allowed),
      setup_(asked),
      of_parts_(asked),
      forbidden_by_user_(asked.rules.forbidden),
      sink_(sink) {
  of_parts_.rules.limit_messages_to(unlimited);
  of_parts_.rules.winner = Winner::any;
  rule_out(question.ruled_out);
}

void ProofContext::require_asynchronous_model() const {
  refuse_if(setup_.is_synchronous(),
            fmt::format("{} runs only in rounds, and --proof {} is about the asynchronous model: "
                        "in rounds, silence tells something too",
                        setup_.name, name_of(question.proof)));
  refuse_if(setup_.has_timers(),
            fmt::format("{} has a timer, and --proof {} is about algorithms without one: with a "
                        "timer, silence tells something too",
                        setup_.name, name_of(question.proof)));
}

void ProofContext::require_rounds() const {
  refuse_if(setup_.has_timers(),
            fmt::format("{} has a timer, but --proof {} runs in rounds; use `alarm` and `tick`",
                        setup_.name, name_of(question.proof)));
}

void ProofContext::require_ids_up_to(std::uint64_t largest) const {
  refuse_if(setup_.max_id.value_or(unlimited) < largest,
            fmt::format("--max-id is {}, but --proof {} may need ids up to {} here, to build a "
                        "part again on fresh ones",
                        setup_.max_id.value_or(0), name_of(question.proof), largest));
}

void ProofContext::rule_out(Features features) {
  ruled_out_.add(features.without(forbidden_by_user_));
  // That a process reads its id is noticed only where it is forbidden.
  setup_.rules.forbidden.add_if(features.has(Feature::id), Feature::id);
  of_parts_.rules.forbidden = setup_.rules.forbidden;
}

void ProofContext::fail_premise(const std::string& reason) {
  throw NoVerdict{"premise", reason};
}

void ProofContext::observe(Features observed) {
  observed_.add(observed);
  if (!observed_.overlap(ruled_out_)) {
    return;
  }
  for (const Feature feature : enumerators<Feature>()) {
    if (observed_.has(feature) && ruled_out_.has(feature)) {
      fail_premise(fmt::format("the algorithm {}, and the proof is about those that do not",
                               deed_of(feature)));
    }
  }
}

void ProofContext::count_step(Features observed) {
  constexpr std::uint64_t steps_between_reports = 1024;
  observe(observed);
  if (++steps_ > question.budget.value_or(unlimited)) {
    limits.stop(Stop::budget);
  }
  if (steps_ % steps_between_reports == 0) {
    limits.add_work(steps_between_reports);
  }
  limits.throw_if_stopped();
}

ShownExecution ProofContext::show(const ExecutionPlan& plan) {
  return shown_by(*this, setup_, plan, sink_);
}

ShownExecution ProofContext::show_counterexample(const ExecutionPlan& plan) {
  ShownExecution shown = show(plan);
  if (!shown.run.violation) {
    reject_as_unrepeatable();
  }
  return shown;
}

ArgumentView ProofContext::view_of_other(Argument& argument, const ExecutionPlan& plan,
                                         std::string name) {
  std::shared_ptr<Recording> recording;
  // A trace has no way to say that a false size was told.
  const bool can_be_replayed = plan.network.told_size == 0 || !observed_.has(Feature::size);
  if (sink_ != nullptr && can_be_replayed &&
      plan.steps.size() <= most_events_of_another_execution) {
    recording = std::make_shared<Recording>();
    // A trace must not change the result, so these steps are not counted.
    ProofQuestion uncounted = question;
    uncounted.budget.reset();
    ProofContext aside(setup_, uncounted, limits, nullptr);
    shown_by(aside, of_parts_, plan, recording.get());
  }
  argument.others.push_back({std::move(recording)});
  return {plan.steps.size(), {}, std::move(name), argument.others.size() - 1};
}

}  // namespace ringbound
