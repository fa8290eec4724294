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
#include <optional>
#include <string_view>
#include <vector>

#include "explorer/lemmas/difference.hpp"
#include "explorer/lemmas/watched_rounds.hpp"
#include "model/active_rounds.hpp"

namespace ringbound {

struct Stretch {
  std::vector<RawId> ids;  // The whole ring, or the neighbourhood of the process.
  Position process{};
};

struct Dissimilarity {
  Round round = 0;
  std::optional<std::uint64_t> radius;  // Set for the second statement.
  Stretch first;
  Stretch second;
  std::optional<Difference> difference;  // Set if only their fields differ.
  Cause cause = Cause::hidden_state;
};

// How the executions on one arrangement went.
struct OrderRun {
  std::vector<RawId> ids;
  Features observed;
  ActiveRounds active_rounds;
  std::optional<Violation> fault;  // The election is wrong, which the statements allow.
  std::optional<Dissimilarity> dissimilarity;
  // The dissimilarity, an extra rule, the user's own assertion, or a round without end.
  std::optional<Violation> violation;
  Stop stopped_by = Stop::none;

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
// dense, shifted, spaced and random values. The sink gets a run on the given or the dense ones.
OrderResult check_order(const Setup& setup, std::size_t size, const std::vector<RawId>& ids,
                        const LemmaOptions& options, Limits& limits, EventSink* sink = nullptr);

}  // namespace ringbound
