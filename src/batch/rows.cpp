#include "batch/rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "trace/wording.hpp"

namespace ringbound {
namespace {

// A spreadsheet runs a cell that begins like a formula, even in quotes.
std::string csv_text(std::string_view text) {
  std::string cell = printable(text);
  const std::size_t first = cell.find_first_not_of(' ');
  if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != cell.npos) {
    cell.insert(0, "'");
  }
  if (cell.find_first_of("\",;") == std::string::npos) {
    return cell;
  }
  std::string quoted = "\"";
  for (const char letter : cell) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

std::string csv_cell(const Json& value) {
  if (value.is_string()) {
    return csv_text(value.get<std::string>());
  }
  if (value.is_number_float()) {
    return fmt::format("{:.4f}", value.get<double>());
  }
  return value.is_null() ? "" : dump(value);
}

}  // namespace

Json flat_row(const Sweep& sweep, const Series& series, std::size_t index) {
  const SweepRow& row = series.rows[index];
  return {{"algorithm", series.algorithm},   {"n", row.size},
          {"verdict", name_of(row.verdict)}, {"proof_bound", sweep.bounds[index]},
          {"bound", or_null(row.bound)},     {"forced", or_null(row.forced)},
          {"sent", or_null(row.sent)},       {"ratio", or_null(row.ratio())}};
}

Json further_columns(const Sweep& sweep, const SweepRow& row) {
  Json columns = Json::object();
  if (!sweep.cost.is_messages()) {
    columns["cost"] = or_null(row.cost);
  }
  if (sweep.trials) {
    columns["mean"] = row.average ? Json(row.average->mean) : Json();
    columns["mean_error"] = row.average ? or_null(row.average->error) : Json();
  }
  return columns;
}

std::string sweep_csv(const Sweep& sweep) {
  std::string csv = "algorithm,n,verdict,proof_bound,bound,forced,sent,ratio,kind,message";
  const Json further = further_columns(sweep, {});
  for (const auto& column : further.items()) {
    csv += ',' + column.key();
  }
  csv += '\n';
  for (const Series& series : sweep.series) {
    for (std::size_t index = 0; index < series.rows.size(); ++index) {
      for (const Json& value : flat_row(sweep, series, index)) {
        csv += csv_cell(value) + ',';
      }
      csv += series.rows[index].kind + ',' + csv_text(series.rows[index].message);
      for (const Json& value : further_columns(sweep, series.rows[index])) {
        csv += ',' + csv_cell(value);
      }
      csv += '\n';
    }
  }
  return csv;
}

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
