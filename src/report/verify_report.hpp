// The parts of the report of `verify`, which `merge` reads and writes too.
#pragma once

#include <string>
#include <vector>

#include "explorer/verify/coverage.hpp"
#include "explorer/verify/question.hpp"
#include "report/report.hpp"

namespace ringbound {

// These set the keys that say what was asked. The second adds `unoriented`, `schedule` and `shard`.
void describe_instances(Report& report, const Instances& instances);
void describe_question(Report& report, const Question& question);

// Sets `states`, `rings`, `observed`, `cost` and, if the search is complete, `messages`.
void describe_coverage(Report& report, const Question& question, const Coverage& coverage,
                       const Cost& cost, const Coverage& asked_cost, bool is_complete);

// Sets `covers`, and `id_sets` where there are any. Returns what a verdict of `holds` says.
std::string describe_scope(Report& report, const Question& question, const Coverage& coverage,
                           bool is_complete, std::optional<std::uint64_t> depth = {});

std::string fewest_text(const Coverage& coverage);
std::string most_text(const Coverage& coverage);

}  // namespace ringbound
