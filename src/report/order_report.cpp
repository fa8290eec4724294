#include "api/commands/order.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

void describe_last_arrangement(Report& report, const OrderResult& result) {
  report.line("ring: {}", ids_text(result.shown.ids));
  if (const std::optional<Divergence>& found = result.shown.divergence) {
    report.line("order-equivalent {}: {} and {}", found->radius ? "neighbourhoods" : "rings",
                ids_text(found->stretches[0]), ids_text(found->stretches[1]));
  }
  report.line("arrangements that passed before it: {}", grouped(result.rings));
}

void describe_wrong_elections(Report& report, const OrderResult& result) {
  report.json["wrong_elections"] = result.wrong_elections;
  if (const std::optional<OrderRun>& first = result.first_wrong) {
    report.line("note: the election is wrong on {}; on {}, {}",
                counted(result.wrong_elections, "arrangement"), ids_text(first->ids),
                printable(first->fault->message));
  }
}

std::string order_scope(const Instances& instances) {
  return instances.ids.empty() ? "every arrangement of " + counted(instances.size, "id")
                               : "the given arrangement";
}

std::string order_coverage(const Instances& instances, const OrderResult& result) {
  if (result.shown.is_final()) {
    return "the first " + counted(result.rings, "arrangement");
  }
  return order_scope(instances) +
         (result.observed.has(Feature::value) ? ", for the values tried" : "") +
         (result.observed.has(Feature::coin) ? ", for the coins drawn" : "");
}

}  // namespace

Report report_of(const OrderAnswer& answer) {
  const auto& [setup, instances, result] = std::tie(answer.setup, answer.instances, answer.result);
  const OrderRun& run = result.shown;
  Report report;
  report.describe(setup);
  report.line("{} on {}, run with several sets of ids in that order", printable(setup.name),
              order_scope(instances));
  report.json["n"] = instances.size;
  report.json["ids"] = ids_json(run.ids);
  report.json["rings"] = result.rings;
  report.json["covers"] = order_coverage(instances, result);
  if (run.is_final()) {
    describe_last_arrangement(report, result);
  } else {
    report.line("arrangements: {}", grouped(result.rings));
  }
  describe_wrong_elections(report, result);
  report.describe(result.observed);
  report.conclude(answer.conclusion,
                  "order-equivalent rings and neighbourhoods act alike, as the lemma says, on " +
                      order_coverage(instances, result));
  return report;
}

}  // namespace ringbound
