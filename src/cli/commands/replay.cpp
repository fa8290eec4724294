#include "trace/replay/replay.hpp"

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/reports/run_report.hpp"
#include "cli/reports/text.hpp"
#include "trace/reader.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

void describe_replay(Report& report, const Trace& trace, const ReplayResult& result) {
  const std::uint64_t events = result.run.counts.events;
  report.json["events"] = events;
  describe_run(report, trace.ring, result.run);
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

class ReplayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.positional("TRACE", path_, "A trace file");
    flags.text("--algorithm", "ALG", algorithm_,
               "The .cpp or .py file to run; a trace never loads one by itself");
    flags.text("--task", "FILE.py", task_, "The task's file, if the trace has one");
    loader_.declare_step_timeout(flags);
  }

  Report execute(Limits& limits) override {
    const Trace trace = read_trace(path_, limits, {.must_be_coherent = false});
    const Setup setup = load(trace, limits);
    ReplayResult result = replay(trace, setup, limits);
    if (algorithm_ && algorithm_ != trace.setup.name) {
      result.unchecked["algorithm.name"] = "--algorithm was run in its place";
    }
    if (task_ && task_ != trace.setup.task_name) {
      result.unchecked["task"] = "--task was run in its place";
    }
    Report report;
    report.describe(setup);
    report.line("replay of {} on a ring of {}", printable(setup.name), grouped(trace.ring.size()));
    describe_replay(report, trace, result);
    if (result.has_ended || result.run.loop || result.run.violation ||
        result.run.stopped_by != Stop::none) {
      report.conclude(result.run.violation, result.run.stopped_by,
                      trace.lemma
                          ? "the processes of each class act alike; the election is not judged"
                          : "this execution is " + report.correctness());
      if (result.divergence && result.run.violation) {
        report.json["violation"].update(divergence_json(*result.divergence));
      }
    } else {
      conclude_unfinished(report, trace);
    }
    return report;
  }

 private:
  Setup load(const Trace& trace, Limits& limits) const {
    constexpr std::size_t longest_name = 200;
    Setup setup = trace.setup;
    setup.name = algorithm_.value_or(printable(shortened(setup.name, longest_name)));
    if (!algorithm_ && names_a_file(setup.name)) {
      throw Error(ErrorKind::usage,
                  fmt::format("the trace is of '{}', and a trace never loads code; name the file "
                              "with --algorithm FILE",
                              setup.name));
    }
    if (setup.task_name.empty() == task_.has_value()) {
      throw Error(
          ErrorKind::usage,
          task_ ? "--task: the trace is of an election, and has no task"
                : fmt::format("the trace has the task '{}', and a trace never loads code; name "
                              "the file with --task FILE",
                              printable(shortened(setup.task_name, longest_name))));
    }
    setup.task_name = task_.value_or("");
    // A lemma check may have shown hidden state, which running a step twice would disturb.
    return loader_.complete(setup, limits, trace.lemma ? Repeats::never : Repeats::sampled);
  }

  AlgorithmFlags loader_;
  std::string path_;
  std::optional<std::string> algorithm_;
  std::optional<std::string> task_;
};

const bool replay_is_registered =
    register_command(100, {"replay", "Check a trace by running its algorithm again", "hs.json",
                           make_command<ReplayCommand>});

}  // namespace
}  // namespace ringbound
