// Tables for a spreadsheet.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "trace/json.hpp"

namespace ringbound {

// The keys of the rows are the columns, in the order of their first use. There must be a row.
std::string csv_of(const std::vector<Json>& rows);

// The rows under the first line that has this heading, with each cell as text. A spreadsheet may
// have saved the table, with semicolons or tabs, and `Failing n` stands for `failing_n`.
std::vector<Json> rows_in_csv(std::string_view text, const std::string& heading);

}  // namespace ringbound
