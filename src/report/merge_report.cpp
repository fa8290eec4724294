#include "api/commands/merge.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"
#include "report/verify_report.hpp"

namespace ringbound {

Report report_of(const MergeAnswer& answer) {
  const MergedShards& merged = answer.merged;
  const auto& [decisive, subject, counterexample] = answer.decisive;
  Report report{.json = subject};
  report.json["shards"] = answer.shards;
  report.line("{} of n = {}", counted(answer.shards, "shard"), merged.question.size);
  describe_coverage(report, merged.question, merged.coverage, Cost(subject["cost"]["name"]),
                    merged.asked_cost, decisive.holds());
  std::string holds;
  if (decisive.violation) {
    report.json["counterexample"] = counterexample;
    report.line("the counterexample is that of {}", printable(decisive.name));
  } else {
    holds = describe_scope(report, merged.question, merged.coverage, decisive.holds());
  }
  report.conclude({decisive.violation, decisive.stopped_by}, holds);
  return report;
}

}  // namespace ringbound
