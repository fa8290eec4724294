#pragma once

#include "explorer/verify/witness.hpp"
#include "report/report.hpp"

namespace ringbound {

// Sets `counterexample`, and tells its events in a few lines.
void describe_counterexample(Report& report, const Setup& setup, const Witness& witness,
                             Features observed = Features::all());

}  // namespace ringbound
