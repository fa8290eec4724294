#include "adversary/worst/insertion.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>

namespace ringbound {
namespace {

// `places_in(position)` gives the new ids that follow that position.
template <class PlacesIn>
Ranks with_new_ids(const Ranks& ring, bool is_opposite, PlacesIn places_in) {
  const std::size_t size = ring.size();
  std::vector<std::uint32_t> moved_to(size + 1);
  std::vector<std::uint32_t> by_rank(size);
  std::array<std::uint32_t, 6> counts{};
  for (std::uint32_t position = 0; position < size; ++position) {
    moved_to[position + 1] = moved_to[position] + 1 + places_in(position).size();
    by_rank[ring[position]] = position;
    for (const Standing place : places_in(position)) {
      ++counts.at(number(place));
    }
  }
  Ranks grown(moved_to.back());
  std::uint32_t rank = 0;
  const auto rank_new_ids = [&](std::uint32_t position, Standing place) {
    const std::span<const Standing> places = places_in(position);
    for (std::size_t turn = 0; turn < places.size(); ++turn) {
      const std::size_t index = place <= Standing::below ? places.size() - 1 - turn : turn;
      if (places[index] == place) {
        grown[moved_to[position] + 1 + index] = rank++;
      }
    }
  };
  const auto rank_all_of = [&](Standing place) {
    for (std::size_t old = 0; old < size && counts.at(number(place)) > 0; ++old) {
      rank_new_ids(by_rank[is_opposite ? size - 1 - old : old], place);
    }
  };
  rank_all_of(Standing::lowest);
  rank_all_of(Standing::low);
  for (const std::uint32_t position : by_rank) {
    rank_new_ids(position, Standing::below);
    grown[moved_to[position]] = rank++;
    rank_new_ids(position, Standing::above);
  }
  rank_all_of(Standing::high);
  rank_all_of(Standing::highest);
  return grown;
}

// None if the ring would have more than `most` processes.
std::optional<Ranks> apply_rule(const InsertionRule& rule, Ranks ring, std::size_t most) {
  if (rule.turns_order_over) {
    for (std::uint32_t& rank : ring) {
      rank = ring.size() - 1 - rank;
    }
  }
  const auto places_in = [&](std::size_t position) -> std::span<const Standing> {
    const std::size_t next = position + 1 == ring.size() ? 0 : position + 1;
    return ring[position] < ring[next] ? rule.in_rise : rule.in_fall;
  };
  std::size_t size = ring.size();
  for (std::size_t position = 0; position < ring.size(); ++position) {
    size += places_in(position).size();
  }
  return size > most ? std::nullopt
                     : std::optional(with_new_ids(ring, rule.is_opposite, places_in));
}

Ranks monotone_ring(std::size_t size, bool rises) {
  Ranks ring(size);
  std::iota(ring.begin(), ring.end(), 0);
  if (!rises) {
    std::ranges::reverse(ring);
  }
  return ring;
}

Ranks stretched(const InsertionRule& rule, bool rises, std::size_t size) {
  const bool has_rises = rises != rule.turns_order_over;
  const std::size_t each = 1 + (has_rises ? rule.in_rise : rule.in_fall).size();
  const std::size_t last = 1 + (has_rises ? rule.in_fall : rule.in_rise).size();
  if (size < each + last) {
    return monotone_ring(size, rises);
  }
  return apply_rule(rule, monotone_ring(1 + (size - last) / each, rises), size).value();
}

}  // namespace

Ranks RingPlan::grown(std::size_t size) const {
  if (stretches_seed) {
    return stretched(rules.front(), seed.front() < seed.back(), size);
  }
  Ranks ring = seed.size() <= size ? seed : monotone_ring(size, true);
  while (true) {
    std::optional<Ranks> next = ring;
    for (const InsertionRule& rule : rules) {
      next = next ? apply_rule(rule, std::move(*next), size) : std::nullopt;
    }
    // Slower growth would take time that is quadratic in the size.
    if (!next || 5 * next->size() < 6 * ring.size()) {
      return ring;
    }
    ring = std::move(*next);
  }
}

Candidate RingPlan::ring(std::size_t size) const {
  const Ranks core = grown(size);
  const std::size_t extra = size - core.size();
  const std::vector<Standing> run(extra / core.size() + 1, padding);
  const auto places_in = [&](std::size_t position) {
    return std::span(run).first(extra * (position + 1) / core.size() -
                                extra * position / core.size());
  };
  Candidate candidate = candidate_of(extra == 0 ? core : with_new_ids(core, false, places_in));
  for (std::size_t index = 0; coin_streams.size() == size && index < size; ++index) {
    candidate.processes[index].coin_stream = coin_streams[index];
  }
  return candidate;
}

}  // namespace ringbound
