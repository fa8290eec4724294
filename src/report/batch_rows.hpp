// What the rows of `sweep` and of `grade` have in common.
#pragma once

#include "batch/job.hpp"

namespace ringbound {

// Under the key that the report of any other command would use.
void add_cause(Json& json, const JobOutcome& row);

}  // namespace ringbound
