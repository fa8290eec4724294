#include "api/commands/replay.hpp"
#include "report/reports.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

void describe_replay(Report& report, const Setup& setup, const Trace& trace,
                     const ReplayResult& result) {
  const std::uint64_t events = result.run.counts.events;
  report.json["events"] = events;
  describe_run(report, as_observed(trace.ring, setup, result.run.observed), result.run);
  if (result.open) {
    report.json["open"] = {{"edge", number(trace.open->edge)},
                           {"events", result.open->events},
                           {"sent", result.open->sent},
                           {"delivered", result.open->delivered}};
    report.line("with one edge open: {} delivered in {}, none across edge {}",
                counted(result.open->delivered, "message"), counted(result.open->events, "event"),
                number(trace.open->edge));
  }
  if (result.run.stopped_by == Stop::none) {
    report.json["legal"] = result.is_legal();
    if (result.is_legal()) {
      report.line("the trace is legal: running the algorithm again gives the same {}",
                  counted(events, "event"));
    }
  }
  if (result.loop_draws_coins) {
    report.json["loop_draws_coins"] = true;
  }
  if (result.run.stopped_by == Stop::none && result.is_legal()) {
    if (result.rests_on_another_ring) {
      report.json["rests_on_another_ring"] = true;
    }
    report.json["unchecked"] = result.unchecked;
    for (const auto& [key, reason] : result.unchecked) {
      report.line("unchecked: `{}` ({})", key, reason);
    }
  }
}

// For a legal trace that ends before its execution does.
void conclude_unfinished(Report& report, const Trace& trace) {
  std::string cause = "unfinished";
  std::string explanation = "the trace ends before the execution does";
  if (trace.truncated) {
    cause = "truncated";
    explanation = "the trace was cut at --trace-limit";
  } else if (trace.failure) {
    cause = "error";
    explanation = "the trace ends before a step that failed: " + printable(trace.failure->message);
  } else if (trace.stopped_by) {
    cause = *trace.stopped_by;
    explanation =
        fmt::format("the command that wrote the trace was stopped ({})", printable(cause));
  }
  report.verdict = Verdict::inconclusive;
  report.json["stopped_by"] = cause;
  report.line("inconclusive: {}", explanation);
}

}  // namespace

Report report_of(const ReplayAnswer& answer) {
  const Trace& trace = *answer.replayed;
  Report report;
  report.describe(answer.setup);
  report.line("replay of {} on a {} of {}", printable(answer.setup.name), trace.ring.noun(),
              grouped(trace.ring.size()));
  describe_replay(report, answer.setup, trace, answer.result);
  if (answer.conclusion.is_unsettled) {
    conclude_unfinished(report, trace);
  } else {
    report.conclude(answer.conclusion,
                    trace.lemma
                        ? "the processes of each class act alike; the election is not judged"
                        : "this execution is " + report.correctness());
  }
  return report;
}

}  // namespace ringbound
