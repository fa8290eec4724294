#include "adversary/synchronous/attack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "model/schedules/drive.hpp"
#include "model/schedules/rounds.hpp"

namespace ringbound {
namespace {

// Rounds that note each active round beside the smallest class that it has to serve.
class AuditedRounds : public ReachableRounds {
 public:
  AuditedRounds(const Setup& setup, const SymmetricRing& ring, Choices& choices, EventSink* sink)
      : ReachableRounds(setup, {ring.ids}, choices, sink), profile_(ring.profile) {}

  void step() {
    Rounds::step();
    if (round_is_over() && execution().counts().sent != sent_before_) {
      const std::uint64_t sent = execution().counts().sent;
      active_rounds.add(round(), take_smallest_class(), sent - std::exchange(sent_before_, sent),
                        execution().counts().events);
    }
  }

  // The size of the smallest class in the next active round.
  std::uint64_t smallest_class() const {
    return plateau_ < profile_.size() ? profile_[plateau_].smallest_class : 1;
  }

  ActiveRounds active_rounds;

 private:
  std::uint64_t take_smallest_class() {
    const std::uint64_t smallest = smallest_class();
    if (smallest > 1 && ++radii_taken_ == profile_[plateau_].radii) {
      ++plateau_;
      radii_taken_ = 0;
    }
    return smallest;
  }

  const Profile& profile_;
  std::size_t plateau_ = 0;
  std::uint64_t radii_taken_ = 0;
  std::uint64_t sent_before_ = 0;
};

// What no comparison-based algorithm can do: send less than a row asks, or end while one is owed.
std::optional<std::string> find_shortfall(const AuditedRounds& rounds, bool has_ended) {
  for (const ActiveRange& row : rounds.active_rounds.ranges()) {
    if (row.fewest_sent < row.smallest_class) {
      return fmt::format(
          "active round {}{} has {} of the {} messages that the smallest class of "
          "order-equivalent processes must send",
          row.index, row.count == 1 ? "" : " or a later one", row.fewest_sent, row.smallest_class);
    }
  }
  if (has_ended && rounds.smallest_class() > 1) {
    return fmt::format(
        "one process is elected though active round {} never comes, and so at "
        "least {} are order-equivalent to it",
        rounds.active_rounds.count() + 1, rounds.smallest_class() - 1);
  }
  return std::nullopt;
}

// Ample for n lg n, and yet a quadratic algorithm on a large ring is given up in good time.
std::uint64_t budget_in_rounds(std::uint64_t size) {
  return std::min(default_budget(size), 1'000'000'000 + 32 * size * std::bit_width(size));
}

}  // namespace

SynchronousAttack attack_in_rounds(const Setup& setup, const SymmetricRing& ring,
                                   std::uint64_t seed, std::optional<std::uint64_t> budget,
                                   Limits& limits, EventSink* sink) {
  const std::size_t size = ring.ids.size();
  limits.reserve(size * (sizeof(Process) + sizeof(Envelope)));
  SeededCoins coins(seed);
  AuditedRounds rounds(setup, ring, coins, sink);
  Execution& execution = rounds.execution();
  const Stop stop =
      rounds.ending(drive(rounds, size, budget.value_or(budget_in_rounds(size)), limits));
  if (stop == Stop::none) {
    execution.judge_end();
  }
  std::optional<std::uint64_t> bound;
  // The bound is for correct elections.
  if (only_compares_ids(execution.observed()) && !setup.rules.is_partial) {
    bound = bound_of(ring.profile);
    if (const auto shortfall = find_shortfall(rounds, stop == Stop::none)) {
      execution.report({.kind = ViolationKind::dissimilar,
                        .message = *shortfall + "; the algorithm keeps state outside its fields",
                        .event = execution.counts().events - 1});
    }
  }
  return {conclude(execution, stop, rounds.last_eventful_round()), std::move(rounds.active_rounds),
          bound};
}

}  // namespace ringbound
