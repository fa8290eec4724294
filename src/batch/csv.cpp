#include "batch/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>

#include "trace/wording.hpp"

namespace ringbound {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::string csv_cell(const Json& value) {
  if (value.is_number_float()) {
    return fmt::format("{:.4f}", value.get<double>());
  }
  if (!value.is_string()) {
    return value.is_null() ? "" : dump(value);
  }
  std::string cell = printable(value.get<std::string>());
  // A spreadsheet runs a cell that begins like a formula, even in quotes.
  const std::size_t first = cell.find_first_not_of(' ');
  if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != cell.npos) {
    cell.insert(0, "'");
  }
  return cell.find_first_of("\",;") == std::string::npos
             ? cell
             : '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::vector<std::vector<std::string>> cells_in(std::string_view text, char separator) {
  std::vector<std::vector<std::string>> lines{{""}};
  bool is_quoted = false;
  char last = 0;
  for (const char letter : text) {
    if (letter == '"') {
      is_quoted = !is_quoted;
      lines.back().back().append(is_quoted && last == '"' ? 1 : 0, letter);
    } else if (!is_quoted && (letter == '\n' || letter == '\r')) {
      lines.push_back({""});
    } else if (!is_quoted && letter == separator) {
      lines.back().emplace_back();
    } else {
      lines.back().back() += letter;
    }
    last = letter;
  }
  return lines;
}

}  // namespace

std::string csv_of(const std::vector<Json>& rows) {
  Json columns = Json::object();
  for (const Json& row : rows) {
    columns.update(row);
  }
  std::string csv;
  for (const auto& column : columns.items()) {
    csv += column.key() + ',';
  }
  csv.back() = '\n';
  for (const Json& row : rows) {
    for (const auto& column : columns.items()) {
      csv += csv_cell(row.value(column.key(), Json())) + ',';
    }
    csv.back() = '\n';
  }
  // Without the mark, Excel does not read it as UTF-8.
  const bool is_ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
  return is_ascii ? csv : std::string(byte_order_mark) + csv;
}

std::vector<Json> rows_in_csv(std::string_view text, const std::string& heading) {
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::vector<Json> rows;
  for (const char separator : {',', ';', '\t'}) {
    std::vector<std::string> columns;
    for (const std::vector<std::string>& line : cells_in(text, separator)) {
      if (std::ranges::find(columns, heading) == columns.end()) {
        columns.clear();
        std::ranges::transform(line, std::back_inserter(columns), [](const std::string& cell) {
          return boost::replace_all_copy(boost::to_lower_copy(boost::trim_copy(cell)), " ", "_");
        });
      } else if (line.size() > 1) {
        Json& row = rows.emplace_back();
        for (std::size_t index = 0; index < columns.size(); ++index) {
          row[columns[index]] = index < line.size() ? boost::trim_copy(line[index]) : "";
        }
      }
    }
  }
  return rows;
}

}  // namespace ringbound
