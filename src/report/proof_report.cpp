#include "report/adversary_report.hpp"
#include "report/counterexample.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

// Such as "224 messages".
std::string amount_text(NamedProof proof, std::uint64_t amount) {
  return proof == NamedProof::rounds
             ? "round " + grouped(amount)
             : counted(amount, proof == NamedProof::flp ? "fair lap" : "message");
}

void describe_shown(Report& report, const Setup& setup, const ShownExecution& shown,
                    Features observed) {
  RunResult run = shown.run;
  run.observed = observed;
  const std::string heading = report.text;
  describe_run(report, shown.witness.ring, run);
  report.json["ended"] = shown.has_ended;
  if (!shown.witness.script.steps.empty()) {
    // The counterexample's own lines tell the network and the run.
    report.text = heading;
    report.describe(observed);
    describe_counterexample(report, setup, shown.witness, observed);
  }
}

void describe_promise(Report& report, NamedProof proof, const ProofResult& result) {
  for (const auto& [key, amount] :
       {std::pair{"promise", result.promise}, {"forced", result.forced}}) {
    report.json[key] = amount ? count_json(*amount) : Json();
    if (amount) {
      report.line("{}: {}", key, amount_text(proof, *amount));
    }
  }
  if (!result.assumed.empty()) {
    report.json["assumed"] = result.assumed;
    report.line("assumed: {}", result.assumed);
  }
  if (const std::optional<NoVerdict>& no_verdict = result.no_verdict) {
    report.json["stopped_by"] = no_verdict->cause;
    report.json["reason"] = no_verdict->reason;
  }
}

}  // namespace

Report report_of(const AdversaryAnswer& answer, const AppliedProof& applied) {
  const auto& [question, result] = applied;
  Report report;
  report.describe(result.shown ? answer.setup.on(result.shown->witness.ring) : answer.setup);
  report.json["proof"] = name_of(question.proof);
  report.line("{} against the proof `{}`, n = {}", printable(answer.setup.name),
              name_of(question.proof), grouped(answer.size));
  if (result.shown) {
    describe_shown(report, answer.setup, *result.shown, result.observed);
  } else if (question.network.graph || question.proof == NamedProof::complete) {
    report.json["observed"] = observed_json(result.observed);
  } else {
    report.describe(result.observed);
  }
  if (question.proof == NamedProof::cover && !question.network.graph && question.copies == 2) {
    report.json["ending"] = "doubled-ring";
    report.json["bound"] = nullptr;
  }
  report.json["n"] = answer.size;
  report.json["runs"] = result.runs;
  report.json["covers"] = "the executions that the adversary built";
  describe_promise(report, question.proof, result);

  Conclusion conclusion = answer.conclusion;
  if (result.no_verdict && result.no_verdict->cause == "premise") {
    conclusion.reason = "a premise fails, so the proof promises nothing: " + conclusion.reason;
  }
  report.conclude(conclusion,
                  fmt::format("the adversary forced {}, where the proof promises at least {}; "
                              "`verify` says whether the algorithm is correct",
                              amount_text(question.proof, result.forced.value_or(0)),
                              grouped(result.promise.value_or(0))));
  return report;
}

}  // namespace ringbound
