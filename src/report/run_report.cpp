#include "report/run_report.hpp"

#include "api/commands/run.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

void describe_outputs(Report& report, const std::vector<SharedTaskData>& outputs) {
  constexpr std::size_t most_told = 32;
  std::string told;
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const bool has_one = outputs[index] && outputs[index]->output;
    report.json["outputs"].push_back(has_one ? fields_json(*outputs[index]->output) : Json());
    if (index < most_told) {
      told += (index == 0 ? "" : ", ") + (has_one ? value_text(*outputs[index]->output) : "none");
    }
  }
  if (!outputs.empty()) {
    report.line("outputs: {}{}", told, outputs.size() > most_told ? ", ..." : "");
  }
}

void describe_chosen_cost(Report& report, const Cost& cost, const Costs& costs) {
  report.json["cost"] = {{"name", cost.name()}, {"value", count_json(costs[cost])}};
  for (const auto& [name, total] : costs.own) {
    report.json["counted"][name] = count_json(total);
    report.line("counted `{}`: {}", printable(name), grouped(total));
  }
}

}  // namespace

void describe_leaders(Report& report, std::span<const RawId> ids,
                      std::span<const Position> leaders) {
  report.json["leaders"] = positions_json(leaders);
  if (leaders.size() == 1) {
    const auto leader = number(leaders.front());
    report.line("leader: process {} (id {})", leader, number(ids[leader]));
  }
}

void describe_run(Report& report, const Ring& ring, const RunResult& result) {
  report.json["n"] = ring.size();
  report.json["ids"] = ids_json(ring.ids);
  report.json["sent"] = count_json(result.counts.sent);
  report.json["delivered"] = count_json(result.counts.delivered);
  report.describe_graph(ring, result.observed);
  report.line("{}: {}{}", ring.graph ? "ids" : "ring", ids_text(ring.ids), ring_details_text(ring));
  Json details =
      ring_json({.swapped = ring.swapped, .inputs = ring.inputs, .passive = ring.passive});
  details.erase("ids");
  details.erase("channels");
  report.json.update(details);
  describe_outputs(report, result.outputs);
  report.line("messages sent: {}", grouped(result.counts.sent));
  if (result.rounds) {
    report.json["rounds"] = count_json(*result.rounds);
    report.line("last round with a delivery or a decision: {}", grouped(*result.rounds));
  }
  report.describe_loop(result.loop);
  describe_leaders(report, ring.ids, result.leaders);
  report.describe(result.observed);
}

void describe_costs(Report& report, std::uint64_t messages, std::uint64_t time,
                    std::optional<std::uint64_t> bits) {
  report.json["costs"] = {{"messages", count_json(messages)},
                          {"time", count_json(time)},
                          {"bits", bits ? count_json(*bits) : Json(nullptr)}};
  report.line("costs: {}, time {}, {}", counted(messages, "message"), grouped(time),
              bits ? counted(*bits, "bit") : "bits not recorded");
}

Report report_of(const RunAnswer& answer) {
  const auto& [setup, ring, result] = std::tie(answer.setup, answer.ring, answer.result);
  Report report;
  report.describe(setup);
  report.line("{} on a {} of {}", printable(setup.name), ring.noun(), grouped(ring.size()));
  describe_run(report, as_observed(ring, setup, result.observed), result);
  describe_costs(report, result.costs.messages, result.costs.time, result.costs.bits);
  describe_chosen_cost(report, setup.cost, result.costs);
  report.json["covers"] = "this one execution";
  if (!result.violation && result.stopped_by != Stop::none) {
    report.json["depth"] = count_json(result.counts.events);
    report.json["covers"] = fmt::format("only the first {} of this one execution",
                                        counted(result.counts.events, "event"));
    report.line("covers: {}", report.json["covers"].get<std::string>());
  }
  report.describe_growth(result.grows);
  report.conclude(answer.conclusion, "this execution is " + report.correctness());
  return report;
}

}  // namespace ringbound
