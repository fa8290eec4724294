#include "cli/reports/grade_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/reports/batch_rows.hpp"
#include "cli/reports/text.hpp"

namespace ringbound {
namespace {

Json columns_of(const Grade& grade, const Assignment& assignment) {
  const auto text = [](const std::string& words) { return words.empty() ? Json() : Json(words); };
  const auto number_if = [](bool is_known, std::uint64_t value) {
    return is_known ? count_json(value) : Json();
  };
  const bool has_count = grade.largest_size != 0;
  return {{"file", grade.file},
          {"verdict", name_of(grade.verdict)},
          {"kind", text(grade.kind)},
          {"failing_n", number_if(grade.failing_size != 0, grade.failing_size)},
          {"message", text(grade.message)},
          {"verify", text(grade.verify)},
          {"prove", text(grade.prove)},
          {"worst", text(grade.worst)},
          {"n", number_if(has_count, grade.largest_size)},
          {"sent", number_if(has_count, grade.sent)},
          {"allowed", number_if(has_count && assignment.limits_messages(),
                                has_count ? assignment.allowed_at(grade.largest_size) : 0)},
          {"growth", text(grade.growth)},
          {"note", text(grade.note)},
          {"page", text(grade.page)}};
}

std::string grades_table(const std::vector<Grade>& grades) {
  Table table("<<<<", {"file", "verdict", "messages", ""});
  for (const Grade& grade : grades) {
    const bool is_proved = grade.prove == name_of(Verdict::holds);
    table.add_row({printable(grade.file),
                   verdict_text(grade) +
                       (grade.failing_size == 0 ? "" : " at n = " + grouped(grade.failing_size)),
                   grade.growth.empty() ? "-" : grade.growth,
                   is_proved && grade.verdict == Verdict::holds && grade.note.empty()
                       ? "proved correct for every n"
                       : grade.note});
  }
  return table.text();
}

void describe_files(Report& report, const std::vector<std::string>& left_out,
                    const FeedbackFolder& folder, bool has_csv) {
  constexpr std::size_t most_named = 5;
  report.json["left_out"] = left_out;
  if (!left_out.empty()) {
    const std::span named(left_out.data(), std::min(most_named, left_out.size()));
    report.line("not graded, since they are no algorithms of their own: {}{}",
                printable(fmt::format("{}", fmt::join(named, ", "))),
                left_out.size() > most_named
                    ? fmt::format(" and {} more", grouped(left_out.size() - most_named))
                    : "");
  }
  report.json["kept"] = folder.kept();
  for (const std::string& name : folder.kept()) {
    report.line("a file that `grade` had not written was in the way, and is now {}",
                printable(name));
  }
  report.json["folder"] = folder.path().string();
  if (has_csv) {
    const std::string csv = folder.path() / grades_csv_name;
    report.json["csv"] = csv;
    report.line("written: {}, and beside it a page for each file", printable(csv));
  }
}

}  // namespace

std::string verdict_text(const Grade& grade) {
  return fmt::format("{}{}", name_of(grade.verdict),
                     grade.kind.empty() ? "" : " (" + grade.kind + ")");
}

Report report_grades(const std::vector<Grade>& grades, const std::vector<std::string>& left_out,
                     const Assignment& assignment, const FeedbackFolder& folder, bool has_csv) {
  Report report;
  report.error_is_partial = true;
  report.text = grades_table(grades) + '\n';
  report.json["rules"] = rules_json(assignment.setup.rules);
  report.json.update(model_json(assignment.setup));
  report.json["covers"] = fmt::format(
      "every execution for n = {}, and the executions that the search tried for n = {}",
      fmt::join(assignment.verified_sizes, ", "), fmt::join(assignment.searched_sizes, ", "));
  const Grade* decisive = &grades.front();
  for (const Grade& grade : grades) {
    Json row = columns_of(grade, assignment);
    if (!grade.page.empty()) {
      row["page"] = (folder.path() / grade.page).string();
    }
    row["reused"] = grade.is_reused;
    add_cause(row, grade);
    report.json["submissions"].push_back(std::move(row));
    decisive = grade.outweighs(*decisive) ? &grade : decisive;
  }
  report.verdict = decisive->verdict;
  add_cause(report.json, {decisive->verdict, decisive->kind,
                          fmt::format("{}: {}", printable(decisive->file), decisive->message)});
  if (!report.checks_all_rules()) {
    report.describe_chosen_rules();
  }
  describe_files(report, left_out, folder, has_csv);
  if (const auto reused = std::ranges::count(grades, true, &Grade::is_reused); reused > 0) {
    report.line("unchanged since the last run: {}", counted(reused, "file"));
  }
  if (const auto left = std::ranges::count(grades, "", &Grade::page); left > 0) {
    report.line("stopped with {} to go; the same command goes on from here", counted(left, "file"));
  }
  report.line("{}: {} of {} passed", name_of(report.verdict),
              std::ranges::count(grades, Verdict::holds, &Grade::verdict),
              counted(grades.size(), "file"));
  return report;
}

std::string grades_csv(const std::vector<Grade>& grades, const Assignment& assignment) {
  std::vector<std::string> cells;
  const Json headings = columns_of({}, assignment);
  for (const auto& column : headings.items()) {
    cells.push_back(column.key());
  }
  std::string csv = fmt::format("{}\n", fmt::join(cells, ","));
  for (const Grade& grade : grades) {
    const Json row = columns_of(grade, assignment);
    std::transform(row.begin(), row.end(), cells.begin(), csv_cell);
    csv += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return csv;
}

}  // namespace ringbound
