#include "cli/reports/doubling_report.hpp"

#include "cli/reports/counterexample.hpp"
#include "cli/reports/text.hpp"

namespace ringbound {

Report report_doubling(const Setup& setup, std::size_t size, Doubling doubling, EventSink* sink) {
  Witness& witness = doubling.witness;
  const WitnessRun run = run_witness(setup, witness, sink);
  const bool is_doubled = witness.ring.size() > size;
  Report report;
  report.describe(setup);
  report.json["n"] = size;
  report.json["ids"] = ids_json(witness.ring.ids);
  report.json["ending"] = is_doubled ? "doubled-ring" : "anonymous-ring";
  report.json["bound"] = nullptr;
  report.json["covers"] = "the executions that the adversary built";
  report.line("{} on an anonymous ring of {}", printable(setup.name), grouped(size));
  if (is_doubled) {
    report.line(
        "it never reads n, so processes i and i + {} of a ring of {} can both act as process i "
        "did, with the same coins",
        grouped(size), grouped(2 * size));
  }
  report.describe(doubling.first.observed);
  if (run.violation) {
    witness.script.steps.resize(run.counts.events);
    describe_counterexample(report, setup, witness);
  }
  report.conclude(run.violation, doubling.first.stopped_by,
                  "none of the rules that were checked is broken");
  return report;
}

}  // namespace ringbound
