#include "batch/grade/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "batch/csv.hpp"
#include "support/input_file.hpp"
#include "support/output_file.hpp"

namespace ringbound {
namespace {

// The hidden copy stands in for a table that has been edited or moved. The first release kept none.
std::vector<Json> earlier_rows(const FeedbackFolder& folder) {
  std::error_code absent;
  const std::filesystem::path copy = folder.hidden(grades_csv_name);
  const bool needs_copy = !folder.own_digest(grades_csv_name) && exists(copy, absent);
  const std::filesystem::path table = needs_copy ? copy : folder.path() / grades_csv_name;
  std::vector<Json> rows =
      rows_in_csv(is_regular_file(table, absent) ? read_file(table, unlimited) : "", "failing_n");
  if (!needs_copy && !folder.own_digest(grades_csv_name)) {
    // Columns that the instructor has added stay in the file that is moved aside.
    for (Json& row : rows) {
      Json own = columns_of({}, {});
      for (const auto& [key, cell] : own.items()) {
        cell = row.value(key, "");
      }
      row = std::move(own);
    }
  }
  std::erase_if(rows, [](const Json& row) {
    return row.value("file", "").empty() || row.value("verdict", "").empty();
  });
  return rows;
}

// It is the same however the file's path was spelt.
std::string page_of(const Json& row) {
  const Json page = row.value("page", Json());
  return page.is_string() && !page.get<std::string>().empty()
             ? page.get<std::string>()
             : page_name_of(row["file"].get<std::string>());
}

// A student keeps one row, whatever the file is called this time.
std::string key_of(const Json& row) {
  const Json name = row.value("student", Json());
  const Json number = row.value("student_id", Json());
  return name.is_string() && !name.get<std::string>().empty()
             ? fmt::format("{}/{}", name.get<std::string>(),
                           number.is_string() ? number.get<std::string>() : "")
             : page_of(row);
}

// Such as 2_few_messages, which every spreadsheet and data frame keeps as it is.
std::string heading_of(const AssignedCheck& check, std::size_t index) {
  std::string heading = fmt::format("{}_", index + 1);
  for (const unsigned char letter : check.name) {
    if (letter >= 0x80 || std::isalnum(letter) != 0) {
      heading += static_cast<char>(std::tolower(letter));
    } else if (heading.back() != '_') {
      heading += '_';
    }
  }
  return heading.back() == '_' ? heading.substr(0, heading.size() - 1) : heading;
}

Json cells_of(const Grade& grade, const GradingPlan& plan) {
  Json cells = columns_of(grade, plan);
  for (std::size_t index = 0; index < grade.checks.size(); ++index) {
    const AssignedCheck& check = plan.assignment.value().checks[index];
    cells[heading_of(check, index)] = points_json(check.earned_by(grade.checks[index].verdict));
  }
  return cells;
}

// Of the files that now go with another, and of the folders that are no longer without work.
std::set<std::string> outdated_pages(const std::vector<Grade>& grades) {
  std::set<std::filesystem::path> paths;
  for (const Grade& grade : grades) {
    paths.insert(grade.other_files.begin(), grade.other_files.end());
    std::filesystem::path folder = full_path(grade.file).parent_path();
    while (paths.insert(folder).second) {
      folder = folder.parent_path();
    }
  }
  std::set<std::string> pages;
  std::ranges::transform(paths, std::inserter(pages, pages.end()), page_name_of);
  return pages;
}

}  // namespace

Json columns_of(const Grade& grade, const GradingPlan& plan) {
  const auto text = [](const std::string& words) { return words.empty() ? Json() : Json(words); };
  const auto number_if = [](bool is_known, std::uint64_t value) {
    return is_known ? count_json(value) : Json();
  };
  Json columns{{"file", grade.file}};
  if (grade.student) {
    columns.update({{"student", grade.student->name},
                    {"student_id", text(grade.student->number)},
                    {"late", grade.student->is_late}});
  }
  if (plan.assignment) {
    columns.update({{"points", points_json(grade.points_in(*plan.assignment))},
                    {"max_points", points_json(plan.assignment->most_points())},
                    {"needs_review", grade.needs_review()}});
  }
  columns.update({{"verdict", name_of(grade.verdict)},
                  {"kind", text(grade.kind)},
                  {"failing_n", number_if(grade.failing_size != 0, grade.failing_size)},
                  {"message", text(grade.message)}});
  if (!plan.assignment) {
    const bool has_count = grade.largest_size != 0;
    const std::optional<std::uint64_t> allowed =
        has_count && plan.limits_messages() ? plan.allowed_at(grade.largest_size) : std::nullopt;
    columns.update({{"verify", text(grade.verify)},
                    {"prove", text(grade.prove)},
                    {"worst", text(grade.worst)},
                    {"n", number_if(has_count, grade.largest_size)},
                    {"sent", number_if(has_count, grade.sent)},
                    {"allowed", number_if(allowed.has_value(), allowed.value_or(0))},
                    {"growth", text(grade.growth)}});
  }
  columns.update({{"note", text(grade.note)},
                  {"page", text(grade.page)},
                  {"other_files", text(fmt::to_string(fmt::join(grade.other_files, ", ")))}});
  return columns;
}

std::size_t update_table(FeedbackFolder& folder, const std::vector<Grade>& grades,
                         const GradingPlan& plan) {
  const std::set<std::string> outdated = outdated_pages(grades);
  std::vector<Json> fresh;
  std::vector<Json> rows;
  std::map<std::string, std::size_t> places;
  const auto put = [&](const Json& row) {
    const std::size_t place = places.emplace(key_of(row), rows.size()).first->second;
    rows.resize(places.size());
    rows[place] = row;
  };
  for (const Json& row : earlier_rows(folder)) {
    if (!outdated.contains(page_of(row))) {
      put(row);
    }
  }
  for (const Grade& grade : grades) {
    put(fresh.emplace_back(cells_of(grade, plan)));
  }
  const std::string csv = csv_of(rows.size() > fresh.size() ? rows : fresh);
  OutputFile copy(folder.hidden(grades_csv_name));
  copy.write(csv);
  copy.commit();
  folder.write(grades_csv_name, csv);
  return rows.size() - std::min(rows.size(), fresh.size());
}

}  // namespace ringbound
