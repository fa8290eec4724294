#include "api/commands/worst.hpp"
#include "report/adversary_report.hpp"
#include "report/reports.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

std::string amount_of(const Cost& cost, std::uint64_t value) {
  if (cost.is_time()) {
    return "time " + grouped(value);
  }
  if (cost.kind() == Cost::Kind::counted) {
    return fmt::format("{} of `{}`", grouped(value), printable(cost.name()));
  }
  return counted(value, cost.is_messages() ? "message" : "bit");
}

std::string what_holds(const Report& report, const Setup& setup, const WorstCase& answer) {
  const std::string amount = amount_of(setup.cost, answer.worst.cost);
  if (answer.certainty == Certainty::exact) {
    return fmt::format("every execution is {}, and the worst case is {}", report.correctness(),
                       amount);
  }
  return fmt::format("every execution that was tried is {}, and the worst case is at least {}",
                     report.correctness(), amount);
}

}  // namespace

Report report_of(const WorstAnswer& whole) {
  const auto& [setup, options, answer] = std::tie(whole.setup, whole.options, whole.found);
  const Worst& worst = answer.worst;
  const bool is_exact = answer.certainty == Certainty::exact;
  const bool has_ended = !worst.result.violation && worst.result.stopped_by == Stop::none;
  Report report;
  report.describe(setup);
  const std::string_view noun = options.graphs ? "graph" : "ring";
  const std::string varied = options.graphs ? "network" : "ring";
  report.line("the costliest execution of {} on a {} of {}{}", printable(setup.name), noun,
              grouped(options.size), is_exact ? "" : " that the search found");
  if (is_exact) {
    report.line("tried: every {}schedule, as `verify` does",
                options.ids.empty() || options.graphs ? varied + " and " : "");
  } else {
    report.line(
        "the search began with an execution that sends {}, and tried {} to the {} and the "
        "schedule",
        counted(worst.first_sent, "message"), counted(worst.iterations, "small change"), varied);
  }
  if (!worst.ring.ids.empty() && worst.ring.size() != options.size) {
    report.json["ring_size"] = worst.ring.size();
    report.line("the search has found this on a {} of {}", noun, grouped(worst.ring.size()));
  }
  describe_run(report, as_observed(worst.ring, setup, worst.result.observed), worst.result);
  if (worst.behaviour.timing_matters) {
    report.line("the cost depends on the schedule as well as the {}; --trace keeps both", varied);
  }
  if (answer.certainty == Certainty::unbounded) {
    report.line("no execution is the costliest: `verify` shows that the cost has no bound");
  }
  describe_smaller_failure(report, worst.behaviour.fails_at, options.size);
  if (has_ended) {
    report.json["cost"] = {{"name", setup.cost.name()}, {"value", count_json(worst.cost)}};
  }
  if (worst.forced) {
    report.json["forced"] = worst.forced->delivered;
    report.json["bound"] = worst.forced->bound ? Json(*worst.forced->bound) : Json();
  }
  report.json["n"] = options.size;
  report.json["exact"] = is_exact;
  report.json["unbounded"] = answer.certainty == Certainty::unbounded;
  report.json["out_of_time"] = worst.is_out_of_time;
  report.json["first_sent"] = worst.first_sent;
  report.json["iterations"] = worst.iterations;
  report.json["schedule_matters"] = worst.behaviour.timing_matters;
  report.json["covers"] = is_exact ? "every execution" : "the executions that the search tried";
  report.conclude(whole.conclusion, what_holds(report, setup, answer));
  return report;
}

}  // namespace ringbound
