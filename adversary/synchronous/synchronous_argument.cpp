#include "adversary/synchronous/synchronous_argument.hpp"

#include <fmt/format.h>

#include "model/lemmas/order_steps.hpp"
#include "model/phrases.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_plateaus_told = 3;

// The active rounds in which no process is alone in its class, joined where the smallest class
// keeps its size.
std::vector<ActiveRange> plateaus_of(const ActiveRounds& active_rounds) {
  std::vector<ActiveRange> plateaus;
  for (const ActiveRange& range : active_rounds.ranges()) {
    if (!plateaus.empty() && plateaus.back().smallest_class == range.smallest_class) {
      plateaus.back().extend(range);
    } else if (range.smallest_class > 1) {
      plateaus.push_back(range);
    }
  }
  return plateaus;
}

ArgumentStep plateau_step(const ActiveRange& plateau, std::uint64_t first_event, std::size_t size) {
  const bool is_one = plateau.count == 1;
  const std::uint64_t last = plateau.index + plateau.count - 1;
  const std::string name = is_one ? fmt::format("active round {}", last)
                                  : fmt::format("active rounds {} to {}", plateau.index, last);
  const std::string radii =
      is_one ? fmt::format("{}", last - 1) : fmt::format("{} to {}", plateau.index - 1, last - 1);
  return {
      fmt::format(
          "For k = {} the smallest class has {} members. So {} must come, with at least "
          "{}{}. The algorithm sends {}.",
          radii, grouped(plateau.smallest_class), name, counted(plateau.smallest_class, "message"),
          is_one ? "" : " each, or " + grouped(plateau.count * plateau.smallest_class) + " in all",
          grouped(plateau.sent)),
      {{plateau.events, {{name, {{0, size}}, Interval{first_event, plateau.events}}}}}};
}

std::string synchronous_claim(const SymmetricRing& ring, const SynchronousAttack& attack) {
  const std::string bound = fmt::format(
      "an election that only compares ids sends at least {} on this ring of {}, even in rounds",
      counted(bound_of(ring.profile), "message"), grouped(ring.ids.size()));
  if (attack.bound) {
    return fmt::format("The lower bound: {}. This algorithm sends {}.", bound,
                       grouped(attack.run.counts.sent));
  }
  const Features observed = attack.run.observed;
  return fmt::format("The proof says that {}. That lower bound does not apply here, since {}.",
                     bound,
                     observed.has(Feature::value)  ? "this algorithm reads the values of ids"
                     : observed.has(Feature::coin) ? "this algorithm draws coins"
                                                   : "--only leaves rules of an election out");
}

}  // namespace

Argument synchronous_argument(const SymmetricRing& ring, const SynchronousAttack& attack) {
  const RunResult& run = attack.run;
  Argument argument{synchronous_claim(ring, attack)};
  if (const std::optional<Twins> twins = example_of_twins(ring.ids)) {
    argument.steps.push_back(neighbourhoods_step(ring.ids, *twins));
  }
  argument.steps.push_back(
      {"Processes with order-equivalent k-neighbourhoods form a class, and a round is active if a "
       "message is sent in it. If ids are only compared, a class acts alike up to active round "
       "k + 1. So while every class has two members, no process can be the only leader: that round "
       "must come, and whoever sends in it has a whole class that sends too.",
       {{0}}});
  std::string sum = "The proof promises nothing for this execution.";
  if (attack.bound) {
    const std::vector<ActiveRange> plateaus = plateaus_of(attack.active_rounds);
    for (std::size_t index = 0; index < std::min(plateaus.size(), most_plateaus_told); ++index) {
      argument.steps.push_back(plateau_step(
          plateaus[index], index == 0 ? 0 : plateaus[index - 1].events, ring.ids.size()));
    }
    std::uint64_t radii = 0;
    for (const Plateau& plateau : ring.profile) {
      radii += plateau.radii;
    }
    sum = fmt::format(
        "From k = {} on some process is alone in its class, and the proof asks for no "
        "more. The sizes of the smallest classes before that add up to {}.",
        grouped(radii), grouped(*attack.bound));
  }
  argument.steps.push_back(final_step(
      fmt::format("{} In all the algorithm sends {}.", sum, counted(run.counts.sent, "message")),
      {run.counts.events, run.violation, run.stopped_by, run.leaders}, ring.ids));
  return argument;
}

}  // namespace ringbound
