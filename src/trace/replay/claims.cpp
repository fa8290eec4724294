#include "trace/replay/claims.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ringbound {
namespace {

void require_same_violation(const Violation& claimed, const Violation& found,
                            Unchecked& unchecked) {
  const bool same_processes =
      claimed.processes.empty() || std::ranges::is_permutation(claimed.processes, found.processes);
  if (claimed.kind != found.kind || claimed.event.value_or(*found.event) != *found.event ||
      !same_processes) {
    refute(std::min(*found.event, claimed.event.value_or(unlimited)),
           "the trace's violation is not the one that the model finds, {} at event {}: {}",
           name_of(found.kind), *found.event, found.message);
  }
  if (!claimed.message.empty() && quoted_json(claimed.message) != quoted_json(found.message)) {
    unchecked["violation.message"] = "its words differ from those of this report";
  }
}

void require_handled_message(const Trace& trace, Player& player, Unchecked& unchecked) {
  if (!trace.failure->handling) {
    return;
  }
  const Execution& execution = player.execution();
  // `order` may have met the error with other values of the ids.
  if (trace.truncated || (trace.lemma && execution.observed().has(Feature::value))) {
    unchecked["error.handling"] = "the step that failed may not follow the trace's last event";
    return;
  }
  const Envelope* message = player.deliverable(*trace.failure->handling);
  if (message == nullptr || receiver_of(message->channel) != trace.failure->process) {
    refute(trace.events.size(), "the failed step does not get message {}, which cannot come next",
           number(*trace.failure->handling));
  }
  const FailedStep step =
      execution.failed_step(ActionKind::deliver, *trace.failure->process, message);
  require_same(trace.header->at("error").at("handling"), handling_json(*step.handling),
               "error.handling", trace.events.size());
}

// Returns whether the step fails again. Refutes the trace if it would have to.
bool fails_again(const Trace& trace, Player& player) {
  const std::uint64_t end = trace.events.size();
  const std::optional<Position> process = trace.failure->process;
  if (!process || trace.truncated || trace.failure->kind != name_of(ErrorKind::exception)) {
    return false;
  }
  const bool has_ended = player.quiescent();
  const bool is_next = trace.failure->event.value_or(end) == end;
  // `order` may have met the error with other values of the ids.
  const bool may_be_another_ring =
      trace.in_rounds && player.execution().observed().has(Feature::value);
  const NextStep next =
      has_ended ? NextStep::succeeds : player.try_step_of(*process, trace.failure->handling);
  if (next == NextStep::throws && is_next) {
    return true;
  }
  if (may_be_another_ring || (next == NextStep::unknown && is_next)) {
    return false;
  }
  if (has_ended) {
    refute(end, "the trace says that a step fails after its last event, but no step is left");
  }
  refute(end, "the trace says that process {} fails in event {}, but it does not", number(*process),
         trace.failure->event.value_or(end));
}

}  // namespace

void require_counts(const Trace& trace, const std::string& key, const Counts& counts) {
  const Json found{
      {"events", counts.events}, {"sent", counts.sent}, {"delivered", counts.delivered}};
  require_same(*trace.header, {{key, found}}, "", counts.events);
}

void require_verdict(const Trace& trace, const std::optional<Violation>& found, bool has_ended,
                     Unchecked& unchecked) {
  const std::uint64_t end = trace.events.size();
  if (found && trace.verdict == "holds") {
    refute(*found->event, "the trace says `holds`, but event {} is a violation ({}): {}",
           *found->event, name_of(found->kind), found->message);
  }
  if (found && trace.violation) {
    require_same_violation(*trace.violation, *found, unchecked);
  }
  if (!found && (trace.violation || trace.verdict == "violated")) {
    const std::uint64_t claimed_at = trace.violation ? trace.violation->event.value_or(end) : end;
    if (!trace.truncated || has_ended || claimed_at < end) {
      refute(std::min(claimed_at, end),
             "the trace claims a violation, but its events break no rule");
    }
    if (trace.violation) {
      unchecked["violation"] = past_the_cut;
    }
  }
  // The `holds` of a lower bound needs no end, once its promise has been forced.
  if (!has_ended && trace.verdict == "holds" && !trace.truncated && trace.stopped_by != "promise") {
    refute(end, "the trace says `holds`, but it stops after {} events, before the execution ends",
           end);
  }
  if (trace.violation && trace.verdict.value_or("violated") != "violated") {
    refute(end, "the trace says `{}`, but it has a violation", *trace.verdict);
  }
  if (trace.verdict && trace.truncated && !found) {
    unchecked["verdict"] = past_the_cut;
  }
}

void require_cause_of_end(const Trace& trace, Player& player, Unchecked& unchecked) {
  if (trace.truncated && player.quiescent()) {
    refute(trace.events.size(), "the trace says that events were left out, but no step is left");
  }
  const bool is_out_of_reach = trace.stopped_by == name_of(Stop::round) && player.saturated();
  if (trace.stopped_by && !is_out_of_reach) {
    unchecked["stopped_by"] = "the limits of the command that wrote the trace are not in it";
  }
  if (trace.failure) {
    require_handled_message(trace, player, unchecked);
  }
  const bool fails = trace.failure && fails_again(trace, player);
  if (trace.failure && trace.verdict.value_or("error") != "error") {
    refute(trace.events.size(), "the trace says `{}`, but it has an error", *trace.verdict);
  }
  if (trace.failure && !fails) {
    unchecked["error"] = "the step that failed cannot be taken again from what the trace holds";
  } else if (fails && !trace.failure->message.empty()) {
    unchecked["error.message"] = "the step fails again, but the words are not compared";
  }
  if ((trace.verdict == "inconclusive" && !is_out_of_reach) ||
      (trace.verdict == "error" && !fails)) {
    unchecked["verdict"] = "it tells how the command that wrote the trace ended";
  }
}

}  // namespace ringbound
