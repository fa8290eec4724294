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
  Costliest found = construct_costliest(setup, options, limits);
  const bool is_search_at_fault = found.best_run.is_faulty() && !found.construction.found_fault();
  if (is_search_at_fault) {
    found.plain.reset();
  }
  std::optional<PastingTrace> trace;
  if (sink != nullptr && !found.plain) {
    trace.emplace(setup, *sink, closing);
  }
  const Conditions conditions{setup, Schedules::any, {}, options.seed, options.budget};
  Attack result = is_search_at_fault ? attack_of(found.best_run, conditions, limits, sink)
                                     : confirm(setup, found.construction, options.seed, limits,
                                               trace ? &*trace : nullptr);
  if (trace) {
    trace->finish(result);
  }
  const PasteTree& tree = found.construction.tree;
  const bool shows_trials = sink != nullptr && result.outcome.closed;
  Argument argument = pasting_argument(
      tree, result, found.choice.is_searched,
      shows_trials ? record_last_rejected_trial(setup, tree, options.seed, limits) : nullptr);
  if (found.plain) {
    Evaluation& plain = found.plain->evaluation;
    plain.result = repeat(conditions, plain, limits, sink);
    plain.result.observed = result.outcome.observed;
    plain.result.stopped_by = sink != nullptr ? limits.reason() : Stop::none;
    add_plain_run(
        argument, *found.plain,
        shows_trials ? record_pastes(setup, tree, result.outcome, options.seed, limits) : nullptr);
  }
  return {{found.choice, found.behaviour.fails_at, std::move(result), std::move(found.plain)},
          std::move(argument)};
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

Conclusion conclusion_on(const ProofResult& result, Json& closing) {
  Conclusion conclusion{.stopped_by = result.stopped_by, .argument = result.argument};
  if (result.shown) {
    conclusion.violation = result.shown->run.violation;
  }
  if (result.no_verdict) {
    conclusion.is_unsettled = true;
    conclusion.reason = result.no_verdict->reason;
    closing["stopped_by"] = result.no_verdict->cause;
  } else if (conclusion.verdict() == Verdict::holds && !result.shown->has_ended) {
    closing["stopped_by"] = "promise";
  }
  return conclusion;
}

AdversaryAnswer answer_by_proof(const AdversaryRequest& request, Limits& limits) {
  refuse_if(request.in_rounds, "--sync is a proof of its own; it does not go with --proof");
  ProofQuestion question =
      request.proof.question_on(request.instances, request.seed.value_or(default_seed), limits);
  question.budget = request.budget;
  AdversaryAnswer answer{
      {request.proof.completed(request.algorithm).load(limits, {.is_for_search = true})},
      question.network.size()};
  request.trace.record(answer, limits, [&](EventSink* sink, Json& closing) {
    const ProofResult& result = answer.proof
                                    .emplace<AppliedProof>(AppliedProof{
                                        question, run_proof(answer.setup, question, limits, sink)})
                                    .result;
    Conclusion conclusion = conclusion_on(result, closing);
    check_seed_drew_coins(question.proof == NamedProof::one_way ? std::nullopt : request.seed,
                          conclusion.verdict(), result.observed);
    return conclusion;
  });
  return answer;
}

// Under --forbid id, a ring that does not know its size is covered twice, and not pasted.
std::optional<AppliedProof> cover_anonymous_ring(const Setup& setup, const AttackOptions& options,
                                                 Limits& limits, EventSink* sink) {
  if (!setup.is_anonymous() || setup.is_synchronous() || !setup.is_plain()) {
    return std::nullopt;
  }
  const ProofQuestion question{
      .proof = NamedProof::cover,
      .network = {options.leaves.empty() ? arrange_ids(options.size, IdOrder::increasing)
                                         : options.leaves},
      .ruled_out = {Feature::size},
      .seed = options.seed,
      .budget = options.budget};
  ProofResult result = run_proof(setup, question, limits, sink);
  if (result.no_verdict && !result.shown) {
    return std::nullopt;
  }
  return AppliedProof{question, std::move(result)};
}

}  // namespace

void AdversaryRequest::declare(Options& options) {
  algorithm.declare(options);
  proof.declare(options);
  declare_ring(options, instances);
  declare_shape(options, instances);
  declare_ranks(options, instances);
  declare_initiators(options, instances);
  algorithm.declare_task_and_faults(options);
  options.toggle("--sync", in_rounds,
                 "Run in rounds on a symmetric ring, for the synchronous lower bound");
  declare_seed(options, seed);
  declare_budget(options, budget);
  trace.declare(options);
}

AdversaryAnswer answer(const AdversaryRequest& request, Limits& limits) {
  request.proof.check(request.algorithm, request.instances);
  if (request.proof.proof != NamedProof::pasting) {
    return answer_by_proof(request, limits);
  }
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
    if (std::optional<AppliedProof> cover = cover_anonymous_ring(setup, options, limits, sink)) {
      return conclusion_on(answer.proof.emplace<AppliedProof>(std::move(*cover)).result, closing);
    }
    auto [ring, argument] = paste_ring(setup, options, limits, sink, closing);
    return concluded(answer.proof.emplace<PastedRing>(std::move(ring)).reported(),
                     std::move(argument), options.leaves.empty());
  });
  return answer;
}

}  // namespace ringbound
