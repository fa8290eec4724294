#include "api/commands/replay.hpp"

#include <fmt/format.h>

#include "model/agreement.hpp"
#include "plugin/task/python_task.hpp"
#include "trace/reader.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

std::string name_to_show(const std::string& name) {
  constexpr std::size_t longest = 200;
  return printable(shortened(name, longest));
}

}  // namespace

void ReplayRequest::declare(Options& options) {
  options.argument("TRACE", "trace", path, "A trace file");
  options.text("--algorithm", "ALG", algorithm,
               "The .cpp or .py file to run; a trace never loads one by itself");
  options.text("--task", "FILE.py", task, "The task's file, if the trace has one");
  loader.declare_step_timeout(options);
}

Setup setup_of(const Trace& trace, const std::string& algorithm, const std::string& task) {
  if (task.empty() && is_packaged_task(trace.setup.task_name)) {
    return setup_of(trace, algorithm, trace.setup.task_name);
  }
  Setup setup = trace.setup;
  refuse_if(setup.task_name.empty() && !task.empty(),
            "--task: the trace is of an election, and has no task");
  setup.name = algorithm;
  if (built_in_task_named(setup.task_name) && task.empty()) {
    return setup;
  }
  refuse_if(!setup.task_name.empty() && task.empty(),
            fmt::format("the trace has the task '{}', and a trace never loads code; name the file "
                        "with --task FILE",
                        name_to_show(setup.task_name)));
  setup.rules.deadline = built_in_task_named(task) ? setup.rules.deadline : std::nullopt;
  setup.task_name = task;
  return setup;
}

ReplayAnswer answer(const ReplayRequest& request, Limits& limits) {
  const auto trace =
      std::make_shared<const Trace>(read_trace(request.path, limits, {.must_be_coherent = false}));
  const std::string name = request.algorithm.value_or(name_to_show(trace->setup.name));
  refuse_if(
      !request.algorithm && names_a_file(name),
      fmt::format(
          "the trace is of '{}', and a trace never loads code; name the file with --algorithm FILE",
          name));
  // A lemma check may have shown hidden state, which running a step twice would disturb.
  const Setup setup =
      request.loader.complete(setup_of(*trace, name, request.task.value_or("")), limits,
                              {.repeats = trace->lemma ? Repeats::never : Repeats::sampled});
  ReplayResult result = replay(*trace, setup, limits);
  if (request.algorithm && request.algorithm != trace->setup.name) {
    result.unchecked["algorithm.name"] = "--algorithm was run in its place";
  }
  if (request.task && request.task != trace->setup.task_name) {
    result.unchecked["task"] = "--task was run in its place";
  }
  const RunResult& run = result.run;
  const Conclusion conclusion{.violation = run.violation,
                              .stopped_by = run.stopped_by,
                              .loop = run.loop,
                              .divergence = result.divergence,
                              .is_unsettled = !result.has_ended && !run.loop && !run.violation &&
                                              run.stopped_by == Stop::none};
  return {{setup, conclusion}, trace, std::move(result)};
}

}  // namespace ringbound
