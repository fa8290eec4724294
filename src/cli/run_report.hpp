#pragma once

#include "cli/report.hpp"
#include "model/run.hpp"

namespace ringbound {

// Adds what one execution did: `ids`, `sent`, `leaders`, `rounds` and `observed`.
void describe_run(Report& report, const Ring& ring, const RunResult& result);

}  // namespace ringbound
