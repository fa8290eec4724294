#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/commands/verify.hpp"
#include "explorer/verify/ring_patterns.hpp"
#include "report/counterexample.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"
#include "report/verify_report.hpp"

namespace ringbound {
namespace {

Report report_on(const Setup& setup, const Question& question, const Verification& result,
                 bool is_verbose) {
  const bool is_complete = !result.violation && !result.error && result.stopped_by == Stop::none;
  Report report;
  // Of many graphs, the last has the most edges.
  const std::size_t edges = result.has_fault() ? result.witness->ring.edge_count()
                            : question.graphs
                                ? question.graphs->every(question.size).back()->edges.size()
                                : question.size;
  report.describe(question.graphs
                      ? setup.on_network_of(
                            result.has_fault() ? result.witness->ring.size() : question.size, edges)
                      : setup.on_ring_of(question.size));
  describe_question(report, question);
  if (result.early_timers > 0) {
    report.json["timers"]["early"] = result.early_timers;
  }
  if (const std::vector<std::int64_t> inputs = inputs_to_try(setup, question); !inputs.empty()) {
    report.json["inputs_tried"] = inputs_json(inputs);
  }
  report.json["engine"] = result.engine;
  report.json["reductions"] = result.reductions;
  report.line("{}, n = {}", printable(setup.name), question.size);
  if (is_verbose) {
    report.line("engine: {}; reductions: {}{}", result.engine,
                result.reductions.empty() ? "none" : "", fmt::join(result.reductions, ", "));
  }
  describe_coverage(report, question, result.coverage, setup.cost, result.asked_cost, is_complete);
  std::string holds;
  if (result.violation || result.error) {
    report.json["covers"] = "the counterexample";
    if (result.witness->ring.size() < question.size) {
      report.line("it fails on a smaller {} too, which is easier to follow",
                  result.witness->ring.noun());
    }
    describe_counterexample(report, result.setup_of_witness.value_or(setup), *result.witness,
                            result.coverage.observed);
  } else {
    holds = describe_scope(report, question, result.coverage, is_complete, result.depth);
  }
  report.describe_growth(result.grows);
  if (!result.why_undecided.empty()) {
    report.json["reason"] = result.why_undecided;
    report.line("reason: {}", result.why_undecided);
  }
  report.conclude(conclusion_of(question, result), holds);
  return report;
}

std::vector<std::string> row_for(const Setup& setup, const Question& question,
                                 const Verification& result, const Report& report) {
  const bool holds = report.verdict == Verdict::holds;
  return {std::to_string(question.size),
          std::string(result.violation ? name_of(result.violation->kind) : name_of(report.verdict)),
          grouped(result.coverage.states.str()),
          holds && !setup.cost.is_time() ? fewest_text(result.asked_cost) : "",
          holds ? most_text(result.asked_cost) : ""};
}

}  // namespace

Report report_of(const VerifyAnswer& answer) {
  const Setup& setup = answer.setup;
  Table table("><>>>",
              {"n", "verdict", "states", "fewest",
               setup.cost.is_messages() ? "most" : "most " + printable(setup.cost.name())});
  Json rows = Json::array();
  Report shown;
  for (const auto& [question, result] : answer.sizes) {
    Report report = report_on(setup, question, result, answer.is_verbose);
    table.add_row(row_for(setup, question, result, report));
    rows.push_back(report.json);
    rows.back()["verdict"] = name_of(report.verdict);
    if (rows.size() == answer.decisive + 1) {
      shown = std::move(report);
    }
  }
  if (answer.is_range) {
    shown.json["sizes"] = std::move(rows);
    shown.text = table.text() + '\n' + shown.text;
  }
  if (answer.fingerprint) {
    shown.json["fingerprint"] = *answer.fingerprint;
  }
  return shown;
}

}  // namespace ringbound
