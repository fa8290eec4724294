// What the rows of `sweep` and of `grade` have in common.
#pragma once

#include <string>
#include <string_view>

#include "batch/job.hpp"

namespace ringbound {

// Under the key that the report of any other command would use.
void add_cause(Json& json, const JobOutcome& row);

std::string csv_text(std::string_view text);
std::string csv_cell(const Json& value);

}  // namespace ringbound
