// An election on a complete graph sends (n/2)(lg n - 1) + 2 messages (Korach, Moran and Zaks).
//
// Nobody knows who is behind a port, so the adversary wires each within the sender's own group
// while it can. A group is hungry if a message still waits then, and its sender has edges to all
// the others. So a hungry group that is made of two has used as many new edges as the smaller has
// members. A group that is not hungry is silent, and is put aside. Two of those with a leader, or
// enough with none, are a counterexample.
#include <algorithm>
#include <bit>

#include "adversary/proofs/parts/lazy_wiring.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

// The edges that a hungry group has used.
std::uint64_t edges_of_hungry(std::uint64_t size) {
  return size == 1 ? 0 : edges_of_hungry(size / 2) + edges_of_hungry(size - size / 2) + size / 2;
}

class CompleteProof {
 public:
  explicit CompleteProof(ProofContext& context)
      : context_(context),
        size_(context.question.network.size()),
        promise_(2 * edges_of_hungry(size_ / 2) + 2),
        most_sent_(context.far_beyond(promise_)),
        wiring_(context, size_, 5 * size_ / 2) {}

  ProofResult run() {
    try {
      const Group first = hungry_group(size_ / 2);
      const Group second = hungry_group(size_ / 2);
      Group all = first;
      all.add(second);
      if (all.members.size() < size_) {
        all.add(wiring_.start_process());
      }
      wiring_.settle(all, most_sent_);
      return with_halves(std::move(all), first, second);
    } catch (const EarlyEnd& end) {
      return ended_early(end);
    }
  }

 private:
  struct EarlyEnd {
    enum class Kind { broken_or_restless, ruling, idle };

    Kind kind;
    std::vector<Group> groups;
  };

  Group hungry_group(std::uint64_t size) {
    for (;;) {
      Group group = size == 1 ? wiring_.start_process() : hungry_group(size / 2);
      if (size > 1) {
        group.add(hungry_group(size - size / 2));
        wiring_.settle(group, most_sent_);
      }
      if (group.is_broken || group.sent >= most_sent_) {
        throw EarlyEnd{EarlyEnd::Kind::broken_or_restless, {std::move(group)}};
      }
      if (wiring_.is_hungry(group)) {
        return group;
      }
      put_aside(std::move(group));
    }
  }

  void put_aside(Group silent) {
    if (silent.leaders > 0) {
      ruling_.push_back(std::move(silent));
      if (ruling_.size() == 2) {
        throw EarlyEnd{EarlyEnd::Kind::ruling, ruling_};
      }
      return;
    }
    idle_members_ += silent.members.size();
    idle_.push_back(std::move(silent));
    if (idle_members_ >= size_ || context_.question.has_any_initiators) {
      // The sizes are powers of two, so the largest groups have exactly n members.
      std::ranges::stable_sort(idle_, std::greater(),
                               [](const Group& one) { return one.members.size(); });
      while (idle_members_ > size_) {
        idle_members_ -= idle_.back().members.size();
        idle_.pop_back();
      }
      throw EarlyEnd{EarlyEnd::Kind::idle, idle_};
    }
  }

  static Mark mark_of(std::string name, const Group& before, const Group& group) {
    return {std::move(name),
            {{before.members.size(), before.members.size() + group.members.size()}},
            Interval{before.steps.size(), before.steps.size() + group.steps.size()}};
  }

  ProofResult with_halves(Group all, const Group& first, const Group& second) {
    ProofResult result = explained(context_.show(wiring_.finish(std::move(all))));
    const std::uint64_t half = size_ / 2;
    result.argument.steps.push_back(
        {fmt::format("By induction a hungry group of {} has used at least {}, each for a message, "
                     "and one more message waits. Here the two groups have used {} and {} edges, "
                     "and sent {} and {} messages.",
                     grouped(half), counted(edges_of_hungry(half), "edge"), grouped(first.edges),
                     grouped(second.edges), grouped(first.sent), grouped(second.sent)),
         {{first.steps.size() + second.steps.size(),
           {mark_of("the first group", {}, first), mark_of("the second group", first, second)}}}});
    result.argument.steps.push_back(
        closing_step(fmt::format("Last, the adversary wires the two groups to each other. In all "
                                 "the algorithm sends {}.",
                                 counted(result.shown->run.counts.sent, "message")),
                     *result.shown));
    return result;
  }

  ProofResult ended_early(const EarlyEnd& end) {
    Group all;
    for (const Group& group : end.groups) {
      all.add(group);
    }
    const Group& first = end.groups.front();
    const Mark mark = mark_of("the first group", {}, first);
    ExecutionPlan plan = wiring_.finish(all);
    if (end.kind == EarlyEnd::Kind::idle && all.members.size() < size_) {
      plan.network.passive.assign(size_, true);
      std::fill_n(plan.network.passive.begin(), all.members.size(), false);
    }
    const bool is_restless = end.kind == EarlyEnd::Kind::broken_or_restless && !all.is_broken;
    ProofResult result =
        explained(is_restless ? context_.show(plan) : context_.show_counterexample(plan));
    std::vector<ArgumentStep>& steps = result.argument.steps;
    if (end.kind == EarlyEnd::Kind::ruling) {
      steps.push_back(
          {fmt::format("But here a group of {} elects a leader and falls silent, though it has "
                       "heard from nobody else. The adversary puts it aside and goes on with fresh "
                       "ids, until a group of {} does the same.",
                       grouped(first.members.size()), grouped(end.groups[1].members.size())),
           {{first.steps.size(), {mark}, "the first group runs"},
            {all.steps.size(),
             {mark_of("the second group", first, end.groups[1])},
             "then the second"}}});
      steps.push_back(closing_step(
          "On a graph that has both, neither can tell that the other is there.", *result.shown));
    } else if (end.kind == EarlyEnd::Kind::idle) {
      steps.push_back(
          {fmt::format("But here a group of {} falls silent with no leader. {}",
                       grouped(first.members.size()),
                       all.members.size() < size_
                           ? "If its members are the only initiators, nobody else ever starts."
                           : fmt::format("The adversary puts it aside and goes on with fresh ids, "
                                         "until {} such groups fill the graph.",
                                         grouped(end.groups.size()))),
           {{first.steps.size(), {mark}}}});
      steps.push_back(closing_step("No message is left that could change that.", *result.shown));
    } else {
      steps.push_back(closing_step(
          fmt::format("Here the induction ends early: a group of {} {}.",
                      grouped(first.members.size()),
                      is_restless ? "sends " + counted(all.sent, "message") + " by itself"
                                  : "goes wrong by itself"),
          *result.shown));
      steps.back().views[0].marks = {mark};
    }
    return result;
  }

  ProofResult explained(ShownExecution shown) const {
    ProofResult result = bound_on_messages(std::move(shown), promise_,
                                           "an election in which nobody knows who is behind a port",
                                           "on the complete graph of " + grouped(size_));
    result.assumed =
        fmt::format("the algorithm claims every numbering of the ports, with any ids up to {}",
                    grouped(5 * size_ / 2));
    result.argument.steps = {
        {"A process cannot tell its unused ports apart. So the adversary decides where a port "
         "leads only when a message is sent on it. It keeps the processes in groups, and leads "
         "each new edge to another member of the sender's group for as long as there is one.",
         {{0}}},
        {"A group is hungry if a message still waits when nothing more can be done within it. Its "
         "sender then has edges to all the other members. So a hungry group that is made of two "
         "groups of k has used at least k new edges.",
         {{0}}}};
    return result;
  }

  ProofContext& context_;
  std::size_t size_;
  std::uint64_t promise_;
  std::uint64_t most_sent_;
  LazyWiring wiring_;
  std::vector<Group> ruling_;
  std::vector<Group> idle_;
  std::uint64_t idle_members_ = 0;
};

}  // namespace

ProofResult complete_proof(ProofContext& context) {
  const std::size_t size = context.question.network.size();
  context.require_asynchronous_model();
  context.require_ids_up_to(5 * size / 2);
  context.rule_out({Feature::weight, Feature::neighbour, Feature::input});
  if (!std::has_single_bit(size) && !context.question.has_any_initiators) {
    ProofContext::fail_premise(
        fmt::format("{} is no power of two, so silent groups need not add up to the whole graph; "
                    "take n = {}, or give --initiators any",
                    grouped(size), std::bit_floor(size)));
  }
  return CompleteProof(context).run();
}

}  // namespace ringbound
