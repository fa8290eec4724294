#include "api/commands/adversary.hpp"

#include "adversary/pasting/pasting_argument.hpp"
#include "adversary/synchronous/synchronous_argument.hpp"
#include "api/active_rounds_json.hpp"
#include "api/commands/run.hpp"
#include "api/pasting_trace.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

Attack attack_of(const Evaluation& fault, const Conditions& conditions, Limits& limits,
                 EventSink* sink) {
  const RunResult result = repeat(conditions, fault, limits, sink);
  return {ids_of(fault.candidate.processes), Ending::search, {result, {}, result.counts}};
}

struct ArguedPasting {
  PastedRing ring;
  Argument argument;
};

ArguedPasting paste_ring(const Setup& setup, const AttackOptions& options, Limits& limits,
                         EventSink* sink, Json& closing) {
  require_asynchronous(setup, "use --sync");
  std::optional<PastingTrace> trace;
  if (sink != nullptr) {
    trace.emplace(setup, *sink, closing);
  }
  const Costliest found = construct_costliest(setup, options, limits);
  const Conditions conditions{setup, Schedules::any, {}, options.seed, options.budget};
  Attack result =
      found.best_run.is_faulty() && !found.construction.found_fault()
          ? attack_of(found.best_run, conditions, limits, sink)
          : confirm(setup, found.construction, options.seed, limits, trace ? &*trace : nullptr);
  if (trace) {
    trace->finish(result);
  }
  const PasteTree& tree = found.construction.tree;
  const bool shows_trials = sink != nullptr && result.outcome.closed;
  Argument argument = pasting_argument(
      tree, result, found.choice.is_searched,
      shows_trials ? record_last_rejected_trial(setup, tree, options.seed, limits) : nullptr);
  return {{found.choice, found.behaviour.fails_at, std::move(result)}, std::move(argument)};
}

RingInRounds attack_symmetric_ring(const Setup& setup, const AttackOptions& options, Limits& limits,
                                   EventSink* sink, Json& closing) {
  SymmetricRing ring = options.leaves.empty() ? most_symmetric_ring(options.size)
                                              : measure_ring(options.leaves, limits);
  SynchronousAttack attack =
      attack_in_rounds(setup, ring, options.seed, options.budget, limits, sink);
  if (sink != nullptr) {
    add_order_keys(closing, ring.ids, attack.active_rounds);
    if (attack.bound) {
      closing["bound"] = *attack.bound;
    }
    if (attack.run.violation && attack.run.violation->kind == ViolationKind::dissimilar) {
      closing["lemma"] = "order";
    }
  }
  return {std::move(ring), std::move(attack)};
}

std::optional<Doubling> double_anonymous_ring(const Setup& setup, const AttackOptions& options,
                                              Limits& limits) {
  if (!setup.is_anonymous()) {
    return std::nullopt;
  }
  const Ring ring{options.leaves.empty() ? arrange_ids(options.size, IdOrder::increasing)
                                         : options.leaves};
  return double_the_ring(setup, ring, {.seed = options.seed, .budget = options.budget}, limits);
}

}  // namespace

void AdversaryRequest::declare(Options& options) {
  algorithm.declare(options);
  declare_ring(options, instances);
  options.toggle("--sync", in_rounds,
                 "Run in rounds on a symmetric ring, for the synchronous lower bound");
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

AdversaryAnswer answer(const AdversaryRequest& request, Limits& limits) {
  const Instances instances = with_size_within(request.instances, limits);
  const AttackOptions options{instances.size, instances.ids, request.seed.value_or(default_seed),
                              request.budget};
  AdversaryAnswer answer{
      {request.algorithm.load(limits, {.is_for_search = true}).on_ring_of(options.size)},
      options.size};
  const Setup& setup = answer.setup;
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    const auto concluded = [&](const RunResult& run, Argument argument, bool draws_ring) {
      Conclusion conclusion = conclusion_of(run);
      conclusion.argument = std::move(argument);
      check_seed_drew_coins(draws_ring ? std::nullopt : request.seed, conclusion.verdict(),
                            run.observed);
      return conclusion;
    };
    if (request.in_rounds) {
      const auto& [ring, attack] = answer.proof.emplace<RingInRounds>(
          attack_symmetric_ring(setup, options, limits, sink, closing));
      return concluded(attack.run, synchronous_argument(ring, attack), false);
    }
    if (std::optional<Doubling> found = double_anonymous_ring(setup, options, limits)) {
      Doubling& doubling = answer.proof.emplace<Doubling>(std::move(*found));
      const WitnessRun run = run_witness(setup, doubling.witness, sink);
      doubling.witness.script.steps.resize(to_size(run.counts.events));
      return Conclusion{.violation = run.violation,
                        .stopped_by = doubling.first.stopped_by,
                        .argument = doubling_argument(setup, doubling, run, sink != nullptr)};
    }
    auto [ring, argument] = paste_ring(setup, options, limits, sink, closing);
    return concluded(answer.proof.emplace<PastedRing>(std::move(ring)).attack.outcome,
                     std::move(argument), options.leaves.empty());
  });
  return answer;
}

}  // namespace ringbound
