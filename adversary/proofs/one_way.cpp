// An election on a one-way ring of unknown size sends n H(n) messages (Pachl, Korach and Rotem).
//
// Call a line live if its last process sends more than it would without the first. A process sends
// a message for each live line that ends at it. If no rotation of a ring of k is live, that ring is
// dead: its round k is silent. Then it has no single leader, or one of its lines elects alone, and
// two such lines are two leaders. So at least 1 in k of the lines of k is live, and a random ring
// sends n H(n) on average.
#include <algorithm>

#include "adversary/pasting/choice.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

ExecutionPlan ring_plan(std::vector<RawId> ids, std::uint64_t most_sent) {
  ExecutionPlan plan{{std::move(ids)}, {}, {}, most_sent};
  plan.coin_streams = coin_streams_by_id(plan.network);
  return plan;
}

class OneWayProof {
 public:
  explicit OneWayProof(ProofContext& context)
      : context_(context),
        size_(context.question.network.size()),
        promise_(one_way_promise(size_)),
        // Enough to see the end of a ring in which every id goes all the way round.
        most_sent_(context.far_beyond(promise_) +
                   std::min<std::uint64_t>(2 * size_ * size_, 20'000'000)),
        random_(context.question.seed) {}

  ProofResult run() {
    for (std::vector<RawId> ids = fresh_ids(1, to_size(size_));;) {
      random_.shuffle(ids);
      ++draws_;
      const ExecutionPlan drawn = ring_plan(ids, most_sent_);
      const AsynchronousRun ring = tried(drawn);
      if (ring.is_broken()) {
        return broken_ring(drawn, "The adversary draws rings at random, and this is one of them.");
      }
      if (ring.counts().sent >= promise_) {
        return costliest(drawn, ring.counts().sent);
      }

      const ExecutionPlan small = ring_plan({ids.begin(), ids.begin() + draw_length()}, most_sent_);
      const AsynchronousRun rounds = first_rounds_of(small);
      if (rounds.is_broken()) {
        return broken_ring(small,
                           fmt::format("A ring of {} that was drawn sends only {}, so the "
                                       "adversary tries a smaller ring, made of its first {}.",
                                       grouped(size_), counted(ring.counts().sent, "message"),
                                       counted(small.network.size(), "id")));
      }
      if (rounds.model().quiescent()) {
        ExecutionPlan line =
            line_that_elects(small.network.ids, rounds.execution().leaders().at(0));
        if (ruling_) {
          return two_lines(*ruling_, line);
        }
        ruling_ = std::move(line);
        ids = fresh_ids(size_ + 1, to_size(size_));
      }
    }
  }

 private:
  AsynchronousRun tried(const ExecutionPlan& plan) {
    AsynchronousRun run(context_, plan, 0);
    run.follow(plan);
    return run;
  }

  // k has the weight 1/k.
  std::ptrdiff_t draw_length() {
    for (;;) {
      const std::uint64_t length = 1 + random_.below(size_);
      if (random_.below(length) == 0) {
        return static_cast<std::ptrdiff_t>(length);
      }
    }
  }

  // As many as the ring has processes. It is dead if it is quiet after them.
  AsynchronousRun first_rounds_of(const ExecutionPlan& plan) {
    AsynchronousRun run(context_, plan, 0);
    const Counts& counts = run.counts();
    const std::size_t length = plan.network.size();
    OldestSteps steps(run);
    for (std::size_t round = 0; round < length; ++round) {
      const std::uint64_t due = length + counts.sent;
      steps.take_while([&] { return counts.events < due && counts.sent < most_sent_; });
    }
    return run;
  }

  // The leader of a dead ring has heard of no more than the line that ends at it.
  ExecutionPlan line_that_elects(std::vector<RawId> ids, Position leader) {
    std::rotate(ids.begin(), ids.begin() + number(leader) + 1, ids.end());
    ExecutionPlan line = ring_plan(std::move(ids), 0);
    AsynchronousRun run(context_, line);
    OldestSteps(run, channel_into(Position{}, Port::left)).take_while([&] {
      return !run.counts().decisions.has_leader();
    });
    line.steps = run.steps();
    return line;
  }

  // One way, a ring sends as many under every schedule. So only the ring of the pasting matters.
  ProofResult costliest(ExecutionPlan plan, std::uint64_t drawn_sent) {
    const Costliest found = construct_costliest(
        context_.setup_of_parts(),
        {to_size(size_), {}, context_.question.seed, pasting_budget(drawn_sent)}, context_.limits);
    context_.limits.throw_if_stopped();
    const Construction& pasted = found.construction;
    context_.observe(pasted.outcome.observed);
    const std::vector<Leaf> leaves = pasted.tree.arrangement();
    const std::uint64_t pasted_sent = pasted.outcome.counts.sent;
    const ExecutionPlan other{
        {ids_of(leaves)}, coin_streams_of(leaves), {}, std::max(most_sent_, pasted_sent + 1)};
    if (pasted.found_fault() && tried(other).is_broken()) {
      return broken_ring(
          other,
          "The adversary also builds a ring by pasting lines together, and this is that ring.");
    }
    const bool is_pasted = pasted.holds() && pasted_sent > drawn_sent;
    plan = is_pasted ? other : plan;

    ProofResult result = explained(context_.show(plan));
    result.argument.steps.push_back(
        {fmt::format("A ring of {} has {} lines of each length, so a random one sends {} (1 + 1/2 "
                     "+ ... + 1/{}) messages on average, or {} if that is rounded down. Some ring "
                     "sends at least the average. Draw number {} sends {}.",
                     grouped(size_), grouped(size_), grouped(size_), grouped(size_),
                     grouped(promise_), draws_, grouped(drawn_sent)),
         {{0}}});
    result.argument.steps.push_back(closing_step(
        fmt::format(
            "{} {}, which sends {}.",
            is_pasted ? "Pasting lines together gives a costlier ring," : "That is the ring",
            ids_text(plan.network.ids), counted(result.shown->run.counts.sent, "message")),
        *result.shown));
    return result;
  }

  // The pasting need not go on for long with an algorithm that has not been seen to end.
  std::optional<std::uint64_t> pasting_budget(std::uint64_t drawn_sent) const {
    return drawn_sent < most_sent_ || context_.question.budget ? context_.question.budget
                                                               : 16 * most_sent_;
  }

  ProofResult broken_ring(const ExecutionPlan& plan, const std::string& origin) {
    ProofResult result = explained(context_.show_counterexample(plan));
    result.argument.steps.push_back(closing_step(origin, *result.shown));
    return result;
  }

  ProofResult two_lines(const ExecutionPlan& first, const ExecutionPlan& second) {
    const std::size_t middle = first.network.size();
    std::vector<RawId> ids = first.network.ids;
    ids.insert(ids.end(), second.network.ids.begin(), second.network.ids.end());
    ExecutionPlan plan = ring_plan(ids, 0);
    plan.steps = first.steps;
    append_shifted(plan.steps, second.steps, middle);

    ProofResult result = explained(context_.show_counterexample(plan));
    const Mark one{"the first line",
                   {{0, middle}},
                   Interval{0, first.steps.size()},
                   {static_cast<Edge>(ids.size() - 1)}};
    const Mark other{"the second line",
                     {{middle, ids.size()}},
                     Interval{first.steps.size(), plan.steps.size()},
                     {static_cast<Edge>(middle - 1)}};
    result.argument.steps.push_back(
        {fmt::format("That has happened here. The line {} elects a leader though nothing enters "
                     "it. The adversary puts it aside, begins again on fresh ids, and finds that "
                     "the line {} does so too.",
                     ids_text(first.network.ids), ids_text(second.network.ids)),
         {{first.steps.size(), {one}, "the first line runs"},
          {plan.steps.size(), {other}, "then the second"}}});
    result.argument.steps.push_back(closing_step(
        fmt::format("On a ring of {} that has both, neither can tell that the other is there.",
                    grouped(ids.size())),
        *result.shown));
    return result;
  }

  // With the steps that every ending has.
  ProofResult explained(ShownExecution shown) const {
    const std::uint64_t length = std::min<std::uint64_t>(shown.witness.ring.size(), 3);
    const Mark line{fmt::format("a line of {}", length), {{0, length}}};
    ProofResult result = bound_on_messages(
        std::move(shown), promise_,
        "an election that sends only to the right, and does not know the size of its ring,",
        "on a ring of " + grouped(size_));
    result.assumed = fmt::format("the algorithm claims rings of every size, with any ids up to {}",
                                 grouped(2 * size_));
    result.argument.steps = {
        {fmt::format(
             "Take some neighbours, such as {}, as a line into which nothing enters. Call the line "
             "live if its last process sends more than it would without the first. In a ring, each "
             "live line that ends at a process costs it one more message.",
             processes_text({0, length})),
         {{0, {line}}}},
        {"Of the k lines of k processes in a ring of k, at least one is live. If none were, the "
         "ring would fall silent before any news had gone all the way round. Then it would have no "
         "leader, or a line would elect one without knowing what else is on its ring.",
         {{0}}}};
    return result;
  }

  ProofContext& context_;
  std::uint64_t size_;
  std::uint64_t promise_;
  std::uint64_t most_sent_;
  Random random_;
  std::uint64_t draws_ = 0;
  std::optional<ExecutionPlan> ruling_;
};

}  // namespace

std::uint64_t one_way_promise(std::uint64_t size) {
  std::uint64_t whole = 0;
  double fractions = 0;
  for (std::uint64_t length = 1; length <= size; ++length) {
    whole += size / length;
    fractions += static_cast<double>(size % length) / static_cast<double>(length);
  }
  return whole + static_cast<std::uint64_t>(fractions);
}

ProofResult one_way_proof(ProofContext& context) {
  context.require_asynchronous_model();
  context.require_ids_up_to(2 * context.question.network.size());
  context.rule_out({Feature::left, Feature::size, Feature::weight, Feature::neighbour});
  return OneWayProof(context).run();
}

}  // namespace ringbound
