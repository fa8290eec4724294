#include "trace/replay/claims.hpp"

#include <algorithm>

#include "trace/replay/illegal.hpp"

namespace ringbound {
namespace {

void require_in_file(const Trace& trace, std::string_view key, std::uint64_t events) {
  if (events > trace.events.size() && !trace.truncated) {
    refute(trace.events.size(), "{} needs {} events, but the trace has only {}", key, events,
           trace.events.size());
  }
}

void require_same_violation(const Violation& claimed, const Violation& found) {
  const bool same_processes =
      claimed.processes.empty() || std::ranges::is_permutation(claimed.processes, found.processes);
  if (claimed.kind != found.kind || claimed.event.value_or(*found.event) != *found.event ||
      !same_processes) {
    refute(std::min(*found.event, claimed.event.value_or(unlimited)),
           "the trace's violation is not the one that the model finds, {} at event {}: {}",
           name_of(found.kind), *found.event, found.message);
  }
}

}  // namespace

ProofClaims::ProofClaims(const Trace& trace) : trace_(trace), opens_at_(trace.ring.size()) {
  for (const TracePaste& paste : trace.pastes) {
    opens_at_[number(paste.edge)] = paste.opens_at();
  }
  for (const TraceActiveRound& active : trace.active_rounds) {
    sent_in_[active.round] = 0;
  }
  if (trace.open && trace.open->events == 0) {
    close_open_execution({});
  }
}

void ProofClaims::follow(const TraceEvent& event, std::optional<Edge> crossed,
                         const Counts& counts) {
  if (trace_.open && event.round) {
    refute(event.index, "the trace has an open edge, but in rounds no message is held back");
  }
  if (crossed && trace_.open && !open_counts_ && crossed == trace_.open->edge) {
    refute(event.index, "event {} delivers across edge {}, which is open for the first {} events",
           event.index, number(*crossed), trace_.open->events);
  }
  if (crossed && event.index < opens_at_[number(*crossed)]) {
    refute(event.index, "event {} delivers across edge {}, which is pasted only at event {}",
           event.index, number(*crossed), opens_at_[number(*crossed)]);
  }
  if (trace_.open && counts.events == trace_.open->events) {
    close_open_execution(counts);
  }
  if (const auto active = sent_in_.find(event.round.value_or(unlimited));
      active != sent_in_.end()) {
    active->second += event.sends.size();
  }
}

void ProofClaims::close_open_execution(const Counts& counts) {
  open_counts_ = counts;
  require_counts("open", trace_.open->counts, counts);
  if (trace_.verdict == "holds" && counts.delivered < trace_.bound.value_or(0)) {
    refute(counts.events, "the open execution delivers {} messages, short of the bound of {}",
           counts.delivered, *trace_.bound);
  }
}

void ProofClaims::finish() const {
  if (trace_.open) {
    require_in_file(trace_, "`open`", trace_.open->events);
  }
  for (const TracePaste& paste : trace_.pastes) {
    require_in_file(trace_, "a paste", std::ranges::max(paste.stages));
  }
  for (const TraceActiveRound& active : trace_.active_rounds) {
    if (!trace_.truncated && active.sent != sent_in_.at(active.round)) {
      refute(trace_.events.size(), "active_rounds gives {} messages for round {}, but {} are sent",
             active.sent, active.round, sent_in_.at(active.round));
    }
  }
}

void require_counts(std::string_view key, const ClaimedCounts& claimed, const Counts& counts) {
  const auto require = [&](std::string_view name, auto said, std::uint64_t counted) {
    if (said.value_or(counted) != counted) {
      refute(counts.events, "{}.{} is {}, but the events give {}", key, name, *said, counted);
    }
  };
  require("events", claimed.events, counts.events);
  require("sent", claimed.sent, counts.sent);
  require("delivered", claimed.delivered, counts.delivered);
}

void require_verdict(const Trace& trace, const std::optional<Violation>& found, bool has_ended) {
  const std::uint64_t end = trace.events.size();
  const bool claims_violation = trace.violation || trace.verdict == "violated";
  if (found && trace.verdict == "holds") {
    refute(*found->event, "the trace says `holds`, but event {} is a violation ({}): {}",
           *found->event, name_of(found->kind), found->message);
  }
  if (found && trace.violation) {
    require_same_violation(*trace.violation, *found);
  }
  const std::uint64_t claimed_at = trace.violation ? trace.violation->event.value_or(end) : end;
  const bool was_cut_before = trace.truncated && !has_ended && claimed_at >= end;
  if (!found && claims_violation && !was_cut_before) {
    refute(std::min(claimed_at, end), "the trace claims a violation, but its events break no rule");
  }
  if (!has_ended && trace.verdict == "holds" && !trace.truncated) {
    refute(end, "the trace says `holds`, but it stops after {} events, before the execution ends",
           end);
  }
  if (has_ended && trace.failure && trace.failure->process) {
    refute(end, "the trace says that a step fails after its last event, but no step is left");
  }
}

}  // namespace ringbound
