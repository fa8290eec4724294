#include "batch/grade/gradescope.hpp"

#include <fmt/format.h>

#include "trace/wording.hpp"

namespace ringbound {

Json gradescope_results(const Grade& grade, const Assignment& assignment) {
  Json tests = Json::array();
  for (std::size_t index = 0; index < assignment.checks.size(); ++index) {
    const AssignedCheck& check = assignment.checks[index];
    const CheckResult& result = grade.checks[index];
    Json test{{"name", check.name},
              {"number", std::to_string(index + 1)},
              {"score", points_json(check.earned_by(result.verdict))},
              {"max_score", points_json(check.points)},
              {"status", result.verdict == Verdict::holds ? "passed" : "failed"},
              {"output", result.text}};
    if (result.verdict == Verdict::inconclusive) {
      test["output"] =
          "This check is inconclusive, so your instructor needs to look at it.\n" + result.text;
      test["tags"] = Json::array({"needs review"});
    }
    tests.push_back(std::move(test));
  }
  const double points = grade.points_in(assignment);
  // A student's own words are in the outputs, and must not be read as HTML.
  return {{"score", points_json(points)},
          {"output", fmt::format("{}: {}{}{}", printable(grade.file),
                                 points_text(points, assignment.most_points()),
                                 grade.note.empty() ? "" : "; ", grade.note)},
          {"output_format", "text"},
          {"test_output_format", "text"},
          {"test_name_format", "text"},
          {"extra_data", {{"needs_review", grade.needs_review()}}},
          {"tests", std::move(tests)}};
}

}  // namespace ringbound
