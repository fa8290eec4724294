// What a trace says of itself, held against what its replay finds. All throw Illegal.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/execution.hpp"
#include "trace/trace.hpp"

namespace ringbound {

// Follows the claims on the proof: the open edge, the pastes, the bound and the active rounds.
class ProofClaims {
 public:
  explicit ProofClaims(const Trace& trace);

  // After each step. `crossed` is the edge of a delivery.
  void follow(const TraceEvent& event, std::optional<Edge> crossed, const Counts& counts);
  void finish() const;

  // The counts at the end of the open execution, once that is reached.
  const std::optional<Counts>& open_counts() const { return open_counts_; }

 private:
  void close_open_execution(const Counts& counts);

  const Trace& trace_;
  std::vector<std::uint64_t> opens_at_;  // For each edge, the first event that may cross it.
  std::optional<Counts> open_counts_;
  std::map<Round, std::uint64_t> sent_in_;  // For the rounds that the trace lists as active.
};

void require_counts(std::string_view key, const ClaimedCounts& claimed, const Counts& counts);

// That the verdict and the violation are those that were found. `has_ended` says that the trace
// goes as far as its verdict needs.
void require_verdict(const Trace& trace, const std::optional<Violation>& found, bool has_ended);

}  // namespace ringbound
