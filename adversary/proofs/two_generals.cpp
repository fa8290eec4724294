// Two generals cannot agree to attack if their messages can be lost (Gray).
//
// A slot is what one process sends for one round. The chain has the inputs 00, 01 and 11 with
// nothing delivered, and then 11 with the first 1, 2, ... slots delivered, up to all. Its ends must
// decide 0 and 1, and one of the processes cannot tell two neighbours apart. So some execution of
// the chain breaks a rule, and bisection finds it.
#include <algorithm>

#include "adversary/pasting/evidence.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

constexpr Round longest_doubled_deadline = 4096;
constexpr Round longest_chain_of_rounds = Round{1} << 60;

class GeneralsChain {
 public:
  GeneralsChain(ProofContext& context, Round last_round)
      : context_(context), last_round_(last_round), last_(2 * last_round + 2) {}

  // Nothing if a process is only late.
  std::optional<ProofResult> bisect_for_violation() {
    try {
      // The rules themselves make the ends decide 0 and 1.
      decision_at(0);
      decision_at(last_);
      bisect(0, last_, [&](std::uint64_t index) { return decision_at(index) == 0; });
    } catch (const Undecisive& link) {
      return link.is_broken ? std::optional(counterexample_at(link.index)) : std::nullopt;
    }
    reject_as_unrepeatable();
  }

  // The execution in which a process was late.
  const ExecutionPlan& last_tried() const { return last_tried_; }

 private:
  struct Undecisive {
    std::uint64_t index;
    bool is_broken;
  };

  static std::uint64_t slots_at(std::uint64_t index) {
    return std::max<std::uint64_t>(index, 2) - 2;
  }

  // The process that cannot tell that execution from the next.
  static Position blind_after(std::uint64_t index) { return position_at(to_size(index % 2)); }

  RunInRounds run_at(std::uint64_t index) {
    last_tried_ = {.network = context_.question.network, .in_rounds = true};
    last_tried_.network.inputs = {index >= 2 ? 1 : 0, index >= 1 ? 1 : 0};
    RunInRounds run(context_, last_tried_);
    play_through(run, last_round_, [&](Round round) {
      for (std::size_t sender = 0; round > 0 && sender < 2; ++sender) {
        if (2 * (round - 1) + sender >= slots_at(index)) {
          lose_all_in(run, last_tried_.network.channel_from(position_at(sender), port_at(0)));
        }
      }
    });
    last_tried_.steps = run.steps();
    return run;
  }

  std::int64_t decision_at(std::uint64_t index) {
    const RunInRounds run = run_at(index);
    ++tried_;
    if (run.is_broken() || std::ranges::any_of(run.execution().processes(), owes_a_decision)) {
      throw Undecisive{index, run.is_broken()};
    }
    return decision_in(run.execution()).value();
  }

  std::string text_at(std::uint64_t index) const {
    const std::uint64_t slots = slots_at(index);
    return fmt::format(
        "the inputs are {}, and {}",
        index == 0   ? "0,0"
        : index == 1 ? "0,1"
                     : "1,1",
        index == last_ ? "nothing is lost"
        : slots == 0   ? "every message is lost"
                       : fmt::format("only the first {} of the {} slots arrive{}", grouped(slots),
                                     grouped(2 * last_round_), slots == 1 ? "s" : ""));
  }

  ProofResult counterexample_at(std::uint64_t index) {
    ProofResult result{context_.show_counterexample(last_tried_)};
    const std::uint64_t events = result.shown->run.counts.events;
    Argument& argument = result.argument;
    argument.claim =
        "No algorithm lets two generals always agree on whether to attack, if their messages can "
        "be lost. The proof finds an execution in which this one goes wrong.";
    argument.steps.push_back(
        {fmt::format("Both should decide by round {}. Call what one process sends for one round a "
                     "slot, which makes {} in all. Line up {} executions: the inputs 0,0 and 0,1 "
                     "and 1,1 with every message lost, and then 1,1 with the first slot delivered, "
                     "the first two, and so on.",
                     grouped(last_round_), grouped(2 * last_round_), grouped(last_ + 1)),
         {{0}}});
    argument.steps.push_back(
        {"In the first, both must decide 0, and in the last 1. But two neighbours in this chain "
         "differ in only one input, or in one last slot whose sender never learns of its fate. So "
         "one process decides the same in both, and the other must agree with it. The chain cannot "
         "get from 0 to 1 without breaking a rule.",
         {{0}}});

    const std::uint64_t neighbour = index == 0 ? 1 : index - 1;
    const Position blind = blind_after(std::min(index, neighbour));
    const RunInRounds beside = run_at(neighbour);
    std::vector<ArgumentView> views{with_view_of(blind, {events, {}, text_at(index)})};
    if (!beside.has_failed()) {
      views.push_back(
          with_view_of(blind, context_.view_of_other(argument, last_tried_, text_at(neighbour))));
    }
    argument.steps.push_back(
        {fmt::format("Halving the chain, the adversary needs {} to find the place: {}. Process {} "
                     "cannot tell that from its neighbour in the chain, in which {}.",
                     counted(tried_, "run"), text_at(index), number(blind), text_at(neighbour)),
         views});
    argument.steps.push_back(closing_step(
        fmt::format("So take the execution in which {}.", text_at(index)), *result.shown));
    return result;
  }

  ProofContext& context_;
  Round last_round_;
  std::uint64_t last_;
  std::uint64_t tried_ = 0;
  ExecutionPlan last_tried_;
};

// The round in which both have decided, or else in which the run ends or breaks a rule.
Round rounds_with_no_loss(ProofContext& context) {
  ExecutionPlan plan{.network = context.question.network, .in_rounds = true};
  plan.network.inputs = {1, 1};
  RunInRounds run(context, plan, 0);
  play_through(run, longest_chain_of_rounds, [&](Round round) {
    if (run.counts().events > context.question.spare_messages) {
      throw NoVerdict{"deadline",
                      fmt::format("even with no loss, a process has not decided before round {}; "
                                  "give the round by which both must have with --deadline",
                                  grouped(round))};
    }
  });
  return run.model().round();
}

}  // namespace

ProofResult two_generals_proof(ProofContext& context) {
  context.require_rounds();
  const std::optional<Round> deadline = context.setup_of_parts().rules.deadline;
  for (Round last_round = deadline ? *deadline : rounds_with_no_loss(context);;
       last_round = std::max<Round>(2 * last_round, 1)) {
    GeneralsChain chain(context, last_round);
    if (std::optional<ProofResult> result = chain.bisect_for_violation()) {
      return std::move(*result);
    }
    if (last_round >= longest_doubled_deadline) {
      ProofResult result{context.show(chain.last_tried())};
      result.argument = {
          "No algorithm lets two generals always agree by a deadline, if their messages can be "
          "lost. This one escapes the proof by waiting.",
          {closing_step(
              fmt::format("The adversary doubled the deadline up to round {}. With the inputs {} "
                          "and lost messages, a process has still not decided by then.",
                          grouped(last_round), inputs_text(chain.last_tried().network.inputs)),
              *result.shown)}};
      result.no_verdict = {"deadline",
                           fmt::format("with lost messages a process has not decided by round {}, "
                                       "but to be late breaks no rule unless you give --deadline",
                                       grouped(last_round))};
      return result;
    }
  }
}

}  // namespace ringbound
