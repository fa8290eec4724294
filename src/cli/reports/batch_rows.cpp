#include "cli/reports/batch_rows.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "trace/wording.hpp"

namespace ringbound {

void add_cause(Json& json, const JobOutcome& row) {
  if (row.verdict == Verdict::inconclusive) {
    json["stopped_by"] = row.kind;
  } else if (row.verdict != Verdict::holds) {
    json[row.verdict == Verdict::error ? "error" : "violation"] = {{"kind", row.kind},
                                                                   {"message", row.message}};
  }
}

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

}  // namespace ringbound
