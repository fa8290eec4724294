#include "report/adversary_report.hpp"
#include "report/counterexample.hpp"
#include "report/text.hpp"

namespace ringbound {

Report report_of(const AdversaryAnswer& answer, const Doubling& doubling) {
  const Setup& setup = answer.setup;
  const std::size_t size = answer.size;
  const Witness& witness = doubling.witness;
  const bool is_doubled = witness.ring.size() > size;
  Report report;
  report.describe(setup);
  report.json["n"] = size;
  report.json["ids"] = ids_json(witness.ring.ids);
  report.json["ending"] = is_doubled ? "doubled-ring" : "anonymous-ring";
  report.json["bound"] = nullptr;
  report.json["covers"] = "the executions that the adversary built";
  report.line("{} on an anonymous ring of {}", printable(setup.name), grouped(size));
  report.describe(doubling.first.observed);
  if (answer.conclusion.violation) {
    describe_counterexample(report, setup, witness);
  }
  report.conclude(answer.conclusion, "none of the rules that were checked is broken");
  return report;
}

}  // namespace ringbound
