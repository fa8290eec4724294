#include "report/grade_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/commands/grade.hpp"
#include "batch/grade/table.hpp"
#include "report/assignment_report.hpp"
#include "report/batch_rows.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

std::string grades_table(const std::vector<Grade>& grades) {
  Table table("<<<<", {"file", "verdict", "messages", ""});
  for (const Grade& grade : grades) {
    const bool is_proved = grade.prove == name_of(Verdict::holds);
    table.add_row({hand_in_text(grade),
                   verdict_text(grade) +
                       (grade.failing_size == 0 ? "" : " at n = " + grouped(grade.failing_size)),
                   grade.growth.empty() ? "-" : grade.growth,
                   is_proved && grade.verdict == Verdict::holds && grade.note.empty()
                       ? "proved correct for every n"
                       : grade.note});
  }
  return table.text();
}

void describe_files(Report& report, const GradeAnswer& answer) {
  std::vector<std::string> left_out;
  for (const Grade& grade : answer.grades) {
    left_out.insert(left_out.end(), grade.other_files.begin(), grade.other_files.end());
  }
  constexpr std::size_t most_named = 5;
  report.json["left_out"] = left_out;
  if (!left_out.empty()) {
    const std::span named(left_out.data(), std::min(most_named, left_out.size()));
    report.line("also handed in, with no row of their own: {}{}",
                printable(fmt::format("{}", fmt::join(named, ", "))),
                left_out.size() > most_named
                    ? fmt::format(" and {} more", grouped(left_out.size() - most_named))
                    : "");
  }
  report.json["kept"] = answer.kept;
  for (const std::string& name : answer.kept) {
    report.line("a file that `grade` had not written was in the way, and is now {}",
                printable(name));
  }
  if (answer.folder) {
    report.json["folder"] = answer.folder->string();
  }
  report.describe_file("gradescope", answer.gradescope);
  if (answer.folder && answer.earlier_rows) {
    const std::string csv = *answer.folder / grades_csv_name;
    report.json["csv"] = csv;
    report.json["earlier_rows"] = *answer.earlier_rows;
    report.line("written: {}, and beside it a page for each file", printable(csv));
    if (*answer.earlier_rows > 0) {
      report.line("it keeps {} from earlier runs", counted(*answer.earlier_rows, "row"));
    }
  }
}

}  // namespace

std::string verdict_text(const JobOutcome& outcome) {
  return fmt::format("{}{}", name_of(outcome.verdict),
                     outcome.kind.empty() ? "" : " (" + outcome.kind + ")");
}

std::string hand_in_text(const Grade& grade) {
  if (!grade.student) {
    return printable(grade.file);
  }
  const auto& [name, number, is_late] = *grade.student;
  return printable(name + (number.empty() ? "" : " " + number) + (is_late ? " (late)" : ""));
}

Report report_of(const GradeAnswer& answer) {
  const auto& [grades, plan] = std::tie(answer.grades, answer.plan);
  const std::optional<Assignment>& assignment = answer.plan.assignment;
  Report report;
  report.error_is_partial = true;
  if (assignment) {
    report.text = points_table(grades, *assignment) + '\n';
    report.json["assignment"] = {{"title", assignment->title},
                                 {"max_points", points_json(assignment->most_points())}};
    report.json["covers"] = "the checks of the assignment";
  } else {
    report.text = grades_table(grades) + '\n';
    report.json["rules"] = rules_json(plan.setup.rules);
    report.json.update(model_json(plan.setup));
    report.json["covers"] = fmt::format(
        "every execution for n = {}, and the executions that the search tried for n = {}",
        fmt::join(plan.verified_sizes, ", "), fmt::join(plan.searched_sizes, ", "));
  }
  const Grade* decisive = &grades.front();
  for (const Grade& grade : grades) {
    Json row = columns_of(grade, plan);
    row["page"] = answer.folder && !grade.page.empty() ? Json(*answer.folder / grade.page) : Json();
    row["other_files"] = grade.other_files;
    row["reused"] = grade.is_reused;
    add_cause(row, grade);
    if (assignment) {
      row["checks"] = checks_json(grade, *assignment);
    } else if (!grade.counterexample.empty()) {
      row["counterexample"] = Json::parse(grade.counterexample);
    }
    report.json["submissions"].push_back(std::move(row));
    decisive = grade.outweighs(*decisive) ? &grade : decisive;
  }
  report.verdict = decisive->verdict;
  add_cause(report.json, {decisive->verdict, decisive->kind,
                          fmt::format("{}: {}", printable(decisive->file), decisive->message)});
  if (!report.checks_all_rules()) {
    report.describe_chosen_rules();
  }
  describe_files(report, answer);
  if (const auto reused = std::ranges::count(grades, true, &Grade::is_reused); reused > 0) {
    report.line("unchanged since the last run: {}", counted(reused, "file"));
  }
  if (const auto left = std::ranges::count(grades, "", &Grade::page); left > 0) {
    report.line("stopped with {} to go; the same command goes on from here", counted(left, "file"));
  }
  if (assignment && grades.size() == 1) {
    report.line("{}: {}", name_of(report.verdict),
                points_text(grades.front().points_in(*assignment), assignment->most_points()));
    return report;
  }
  report.line("{}: {} of {} passed", name_of(report.verdict),
              std::ranges::count(grades, Verdict::holds, &Grade::verdict),
              counted(grades.size(), "file"));
  return report;
}

}  // namespace ringbound
