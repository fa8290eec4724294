#include "api/answer.hpp"

#include "api/options/parse.hpp"
#include "plugin/load.hpp"
#include "trace/error_json.hpp"
#include "trace/writer.hpp"

namespace ringbound {

Verdict Conclusion::verdict() const {
  if (error || violation) {
    return error ? Verdict::error : Verdict::violated;
  }
  return stopped_by != Stop::none || is_unsettled ? Verdict::inconclusive : Verdict::holds;
}

Json Conclusion::keys() const {
  Json json = Json::object();
  if (error) {
    json["error"] = error_json(*error);
  } else if (violation) {
    json["violation"] = violation_json(*violation);
    json["violation"].update(divergence ? divergence_json(*divergence) : Json::object());
  } else if (stopped_by != Stop::none) {
    json["stopped_by"] = name_of(stopped_by);
  }
  if (const auto first = violation && violation->loop ? violation->loop : loop) {
    json["loop"] = *first;
  }
  return json;
}

void TraceOptions::declare(Options& options) {
  options.text("--trace", "FILE", path, "Write the execution as a JSON trace");
  options.parsed("--trace-limit", "SIZE", byte_limit, parse_bytes,
                 "Cut the trace at this size (default: 1G)");
}

void TraceOptions::record(Answer& answer, const Limits& limits, const Work& work) const {
  const Setup& setup = answer.setup;
  refuse_if(!path && byte_limit, "--trace-limit cuts the trace, so it needs --trace");
  std::optional<TraceWriter> writer;
  if (path) {
    refuse_if(std::filesystem::path(setup.name).has_extension() &&
                  is_same_file(*path, file_of(setup.name)),
              "--trace would overwrite the algorithm's file");
    refuse_if(setup.task && is_same_file(*path, setup.task_name),
              "--trace would overwrite the task's file");
    writer.emplace(*path, setup, byte_limit.value_or(std::uint64_t{1} << 30));
    answer.trace.emplace();
  }
  Json closing = Json::object();
  const auto finish = [&](const Conclusion& conclusion) {
    closing["verdict"] = name_of(conclusion.verdict());
    closing.update(conclusion.keys());
    writer->finish(closing, conclusion.argument);
    answer.trace = {writer->path().string(), writer->events(), writer->truncated()};
  };
  try {
    answer.conclusion = work(writer ? &*writer : nullptr, closing);
  } catch (const Error& error) {
    if (writer && writer->has_begun() && error.step) {
      finish({.error = error});
    }
    throw;
  }
  if (answer.conclusion.verdict() == Verdict::holds) {
    check_parameters_are_read(setup);
    check_cost_is_counted(setup);
  }
  if (writer && writer->has_begun() && limits.reason() != Stop::signal) {
    finish(answer.conclusion);
  }
}

}  // namespace ringbound
