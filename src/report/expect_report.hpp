#pragma once

#include "api/commands/expect.hpp"
#include "report/report.hpp"

namespace ringbound {

Report report_of(const ExpectAnswer& answer, const SolvedOdds& solved);
Report report_of(const ExpectAnswer& answer, const SampledOdds& sampled);

// Sets `cost.distribution`, and adds a table of its first rows.
void describe_distribution(Report& report, const Cost& cost, const Distribution& distribution);

}  // namespace ringbound
