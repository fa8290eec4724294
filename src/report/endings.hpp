#pragma once

#include "model/violation.hpp"
#include "report/report.hpp"

namespace ringbound {

// How the processes are left: the keys `last_fields` and `waiting`, and a line for each.
void describe_endings(Report& report, const Violation& violation);

}  // namespace ringbound
