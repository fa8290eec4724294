#include "trace/gaps.hpp"

#include <algorithm>

#include "trace/selection.hpp"

namespace ringbound {
namespace {

// A cut trace lists only the pastes before the cut. Any other edge is open until it is crossed.
void add_unlisted_gaps(std::vector<Gap>& gaps, const Trace& trace, Limits& limits) {
  std::vector<bool> is_listed(trace.ring.size());
  for (const Gap& gap : gaps) {
    is_listed[number(gap.edge)] = true;
  }
  const auto add = [&](Edge edge, std::uint64_t until) {
    if (!is_listed[number(edge)]) {
      is_listed[number(edge)] = true;
      gaps.push_back({edge, until});
    }
  };
  visit_range(trace, {}, limits, [&](const TraceEvent& event, const auto& message) {
    if (message) {
      add(trace.ring.edge_of(message->channel), event.index);
    }
    return true;
  });
  for (std::uint32_t edge = 0; edge < is_listed.size(); ++edge) {
    add(Edge{edge}, unlimited);
  }
}

}  // namespace

std::vector<Gap> gaps_of(const Trace& trace, Limits& limits) {
  std::vector<Gap> gaps;
  for (const TracePaste& paste : trace.pastes) {
    gaps.push_back({paste.edge, paste.opens_at(), paste.first, paste.length});
  }
  if (trace.open) {
    gaps.push_back({trace.open->edge, trace.open->events, {}, trace.ring.size(), "ring closed"});
  }
  if (trace.open && trace.truncated) {
    add_unlisted_gaps(gaps, trace, limits);
  }
  std::ranges::stable_sort(gaps, {}, &Gap::until);
  return gaps;
}

}  // namespace ringbound
