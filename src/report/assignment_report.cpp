#include "report/assignment_report.hpp"

#include <fmt/format.h>

#include <set>

#include "batch/rows.hpp"
#include "report/batch_rows.hpp"
#include "report/grade_report.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

constexpr const char* review_note = "for the instructor to look at";

std::string share_text(double earned, double most) {
  return fmt::format("{} of {}", dump(points_json(earned)), dump(points_json(most)));
}

std::string checks_text(const Grade& grade, const Assignment& assignment) {
  std::string failures;
  std::set<std::string> told;
  Table table("<><<", {"check", "points", "verdict", ""});
  for (std::size_t index = 0; index < grade.checks.size(); ++index) {
    const AssignedCheck& check = assignment.checks[index];
    const CheckResult& result = grade.checks[index];
    table.add_row({printable(check.name), share_text(check.earned_by(result.verdict), check.points),
                   verdict_text(result),
                   result.verdict == Verdict::inconclusive ? review_note : ""});
    if (result.verdict != Verdict::holds && told.insert(result.text).second) {
      failures += fmt::format("== {}\n{}{}\n", printable(check.name), result.text,
                              result.text.ends_with('\n') ? "" : "\n");
    }
  }
  return fmt::format("{}{}: {}{}{}\n{}", failures, printable(assignment.title),
                     printable(grade.file), grade.note.empty() ? "" : "; ", grade.note,
                     table.text());
}

}  // namespace

Json checks_json(const Grade& grade, const Assignment& assignment) {
  Json checks = Json::array();
  for (std::size_t index = 0; index < grade.checks.size(); ++index) {
    const AssignedCheck& check = assignment.checks[index];
    const CheckResult& result = grade.checks[index];
    Json json{{"name", check.name},
              {"verdict", name_of(result.verdict)},
              {"points", points_json(check.earned_by(result.verdict))},
              {"max_points", points_json(check.points)},
              {"needs_review", result.verdict == Verdict::inconclusive}};
    add_cause(json, result);
    if (!result.counterexample.empty()) {
      json["counterexample"] = Json::parse(result.counterexample);
    }
    checks.push_back(std::move(json));
  }
  return checks;
}

std::string points_table(const std::vector<Grade>& grades, const Assignment& assignment) {
  if (grades.size() == 1) {
    return checks_text(grades.front(), assignment);
  }
  Table table("<><<", {"hand-in", "points", "verdict", ""});
  for (const Grade& grade : grades) {
    const std::string review = grade.needs_review() ? review_note : "";
    table.add_row({hand_in_text(grade),
                   share_text(grade.points_in(assignment), assignment.most_points()),
                   verdict_text(grade),
                   review + (review.empty() || grade.note.empty() ? "" : ": ") + grade.note});
  }
  return table.text();
}

Report report_of(const Assignment& assignment) {
  Report report{.json = {{"title", assignment.title},
                         {"description", assignment.description},
                         {"starter", or_null(assignment.starter)},
                         {"max_points", points_json(assignment.most_points())},
                         {"files", assignment.files}}};
  Table table("<><", {"check", "points", "request"});
  for (const auto& [name, points, request, seconds] : assignment.checks) {
    report.json["checks"].push_back({{"name", name},
                                     {"points", points_json(points)},
                                     {"seconds", or_null(seconds)},
                                     {"request", request}});
    table.add_row({printable(name), dump(points_json(points)), fields_text(dump(request))});
  }
  report.line("{}\n{}", printable(assignment.title), table.text());
  report.line("holds: no mistake was found in its {}, which give up to {} points",
              counted(assignment.checks.size(), "check"),
              dump(points_json(assignment.most_points())));
  return report;
}

}  // namespace ringbound
