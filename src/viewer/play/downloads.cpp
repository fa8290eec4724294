#include "viewer/play/downloads.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/machine.hpp"
#include "support/verdict.hpp"
#include "trace/reader.hpp"
#include "trace/writer.hpp"
#include "viewer/page.hpp"

namespace ringbound {

Json closing_json(const Branches::Entry& last, const ErrorJson& error_json) {
  Json closing = Json::object();
  if (last.error) {
    closing = {{"verdict", name_of(Verdict::error)}, {"error", error_json(*last.error)}};
  } else if (last.violation) {
    closing = {{"verdict", name_of(Verdict::violated)},
               {"violation", violation_json(*last.violation)}};
    if (last.violation->loop) {
      closing["loop"] = *last.violation->loop;
    }
  } else if (last.has_ended) {
    closing["verdict"] = name_of(Verdict::holds);
  }
  return closing;
}

std::string trace_text(const Branches& branches, TreeNode last, const ErrorJson& error_json) {
  return written_by([&](const std::string& path) {
    TraceWriter writer(path, branches.setup(), unlimited);
    ScriptedModel model(branches.setup(), branches.ring(), branches.seed(), &writer);
    for (const Script::Step& step : branches.steps_to(branches.before_failure(last))) {
      model.take(step);
    }
    Json closing = closing_json(branches[last], error_json);
    if (branches.ring().graph && branches.observed().has(Feature::weight)) {
      closing["reads_weights"] = true;
    }
    writer.finish(closing);
  });
}

std::string page_text(const std::string& trace, Limits& limits) {
  return written_by([&](const std::string& path) {
    std::istringstream input(trace);
    OutputFile file(path);
    write_page(read_trace(input, "the execution", limits), file, limits);
    file.commit();
  });
}

}  // namespace ringbound
