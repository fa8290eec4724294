// The two statements on order equivalence (Frederickson and Lynch), for comparison-based
// algorithms:
//
// 1. Order-equivalent rings have similar executions, with equal states once ids are mapped.
// 2. In one ring, processes with order-equivalent k-neighbourhoods stay similar up to and including
//    active round k + 1.
//
// Processes are similar if they send on the same ports in the same rounds and decide in the same
// round, in the same way.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "model/lemmas/active_rounds.hpp"
#include "model/lemmas/divergence.hpp"
#include "model/lemmas/round_by_round.hpp"
#include "model/recording.hpp"

namespace ringbound {

// How the executions on one arrangement went.
struct OrderRun {
  std::vector<RawId> ids;  // The given or the dense values, or those on which a rule is broken.
  Features observed;
  ActiveRounds active_rounds;
  std::optional<Violation> fault;  // The election is wrong, which the statements allow.
  std::optional<Divergence> divergence;
  // The divergence, an extra rule, the user's own assertion, or a round without end.
  std::optional<Violation> violation;
  Stop stopped_by = Stop::none;
  Counts counts;
  std::vector<Position> leaders;
  // One of the order-equivalent rings: that of the divergence, if it has one.
  std::vector<RawId> other_ids;
  std::uint64_t other_events = 0;
  std::shared_ptr<const Recording> other;  // Null if there is no sink.

  bool is_final() const { return violation || stopped_by != Stop::none; }
};

struct OrderResult {
  std::uint64_t rings = 0;  // The arrangements on which both statements hold.
  std::uint64_t wrong_elections = 0;
  std::optional<OrderRun> first_wrong;
  Features observed;
  OrderRun shown;  // The run that ended the check or, if none did, the first.
};

inline constexpr std::size_t largest_ordered_ring = 13;

// Checks the ring `ids` or, if that is empty, each of the (size - 1)! arrangements. Each is run on
// dense, shifted, spaced and random values. The sink gets the execution on `shown.ids`.
OrderResult check_order(const Setup& setup, std::size_t size, const std::vector<RawId>& ids,
                        const LemmaOptions& options, Limits& limits, EventSink* sink = nullptr);

}  // namespace ringbound
