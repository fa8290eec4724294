// The parts of the report of `verify`, which `merge` reads and writes too.
#pragma once

#include <string>
#include <vector>

#include "explorer/verify/coverage.hpp"
#include "explorer/verify/question.hpp"
#include "model/id_sets.hpp"
#include "report/report.hpp"

namespace ringbound {

// Sets the keys that say what was asked: `n`, `ids`, `channels`, `unoriented`, `schedule`, `shard`.
void describe_question(Report& report, const Question& question);

// Sets `states`, `rings`, `observed`, `cost` and, if the search is complete, `messages`.
void describe_coverage(Report& report, const Question& question, const Coverage& coverage,
                       const Cost& cost, const Coverage& asked_cost, bool is_complete);

// Sets `covers`, and `id_sets` where there are any. Returns what a verdict of `holds` says.
std::string describe_scope(Report& report, const Question& question, const Coverage& coverage,
                           const std::vector<IdSet>& id_sets, bool is_complete,
                           std::optional<std::uint64_t> depth = {});

std::string fewest_text(const Coverage& coverage);
std::string most_text(const Coverage& coverage);

}  // namespace ringbound
