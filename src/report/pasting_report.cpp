#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "model/pasting_bound.hpp"
#include "report/adversary_report.hpp"
#include "report/reports.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

Json counts_json(const Counts& counts) {
  return {{"events", counts.events}, {"sent", counts.sent}, {"delivered", counts.delivered}};
}

void describe_choice(Report& report, const LeafChoice& choice) {
  constexpr std::array ways{"the first half of each line gets the smaller ones",
                            "the first half of each line gets the larger ones",
                            "given to the two halves of each line in turn, smallest first",
                            "given to the two halves of each line in turn, largest first",
                            "shuffled"};
  if (!choice.sharing && !choice.is_searched) {
    report.json["sharing"] = "given";
    report.line("ids: as given, though a paste may swap its two halves");
    return;
  }
  if (choice.is_searched) {
    report.json["sharing"] = "searched";
    report.line("ids: placed as on the costliest ring that a search found");
  } else {
    report.json["sharing"] = name_of(*choice.sharing);
    report.line("ids: {} (the costliest of {} ways, tried on a ring of {})",
                ways.at(number(*choice.sharing)), ways.size(), grouped(choice.compared_at));
  }
  std::vector<std::string_view> sets;
  for (const IdSet set : choice.id_sets) {
    sets.push_back(name_of(set));
  }
  report.json["id_sets"] = sets;
  if (sets.size() > 1) {
    report.line("sets of ids tried, since the algorithm reads their values: {}",
                fmt::join(sets, ", "));
  }
}

void describe_levels(Report& report, std::span<const Level> levels) {
  Table table(">>>>>", {"line length", "pastes", "delivered", "quota", "sent"});
  Json& json = report.json["levels"] = Json::array();
  for (const Level& level : levels) {
    json.push_back({{"length", level.longest},
                    {"shortest", level.shortest},
                    {"pastes", level.pastes},
                    {"delivered", level.delivered},
                    {"quota", level.quota},
                    {"sent", level.sent}});
    const std::string from = level.shortest < level.longest ? grouped(level.shortest) + ".." : "";
    table.add_row({from + grouped(level.longest), grouped(level.pastes), grouped(level.delivered),
                   grouped(level.quota), grouped(level.sent)});
  }
  if (!levels.empty()) {
    report.line(
        "\na paste joins two lines of processes, and the proof asks it to deliver its quota:");
    report.line("{}", table.text());
  }
}

void describe_open_part(Report& report, const Attack& attack) {
  const Counts& open = attack.outcome.open;
  const std::size_t size = attack.ids.size();
  report.json["open"] = counts_json(open);
  report.json["open"]["edge"] = size - 1;
  report.json["bound"] = attack.bound ? Json(*attack.bound) : Json();
  const std::string forced =
      fmt::format("{} delivered ({} sent)", grouped(open.delivered), grouped(open.sent));
  if (!attack.bound) {
    report.line("forced {}: {}", attack.outcome.closed ? "with one edge open" : "so far", forced);
    return;
  }
  report.json["shortfall"] = attack.shortfall;
  report.line("forced with one edge open: {}; the proof promises T({}) = {}", forced, size,
              grouped(pasting_bound(size)));
}

// Sets the keys of the execution that is reported.
void describe_total(Report& report, std::string_view heading, const std::optional<Counts>& total,
                    std::span<const RawId> ids, std::span<const Position> leaders) {
  report.json["closed"] = total ? counts_json(*total) : Json();
  if (total && ids.size() > 1) {
    const double ratio = static_cast<double>(total->sent) / n_lg_n(ids.size());
    report.json["ratio"] = ratio;
    report.line("{}: {} sent, {:.2f} n lg n", heading, grouped(total->sent), ratio);
  } else if (total) {
    report.line("{}: {} sent", heading, grouped(total->sent));
  }
  describe_leaders(report, ids, leaders);
}

void describe_plain_run(Report& report, const Attack& attack, const PlainRun& plain) {
  const RunResult& run = plain.evaluation.result;
  report.json["pasted"] = {{"ids", ids_json(attack.ids)}, {"closed", report.json["closed"]}};
  report.json["order"] = name_of(plain.order);
  describe_total(report,
                 fmt::format("a plain run with --order {} costs more", name_of(plain.order)),
                 run.counts, ids_of(plain.evaluation.candidate.processes), run.leaders);
}

void describe_better_proof(Report& report, const AdversaryAnswer& answer, const Attack& attack) {
  const std::uint64_t promise = one_way_promise(answer.size);
  const bool applies = attack.bound && !answer.setup.is_anonymous() &&
                       !attack.outcome.observed.has(Feature::left) &&
                       answer.setup.max_id.value_or(unlimited) >= 2 * answer.size;
  report.json["other_proofs"] = Json::array();
  if (applies && promise > *attack.bound) {
    report.json["other_proofs"].push_back(
        {{"proof", name_of(NamedProof::one_way)}, {"promise", promise}});
    report.line("the algorithm sends only one way, so --proof one-way applies too, and promises {}",
                counted(promise, "message"));
  }
}

std::string what_holds(const Report& report, const PastedRing& pasted) {
  const Attack& attack = pasted.attack;
  std::string correct = "this execution is " + report.correctness();
  if (!attack.bound || !attack.outcome.closed) {
    return correct;
  }
  return fmt::format("the adversary forced {}, where the proof promises at least {}, and {}",
                     counted(pasted.reported().counts.sent, "message"), grouped(*attack.bound),
                     correct);
}

}  // namespace

void describe_smaller_failure(Report& report, std::optional<std::size_t> fails_at,
                              std::size_t size) {
  if (fails_at && *fails_at != size) {
    report.json["fails_at"] = *fails_at;
    report.line("the search also ran smaller rings, and the algorithm failed on one of {}",
                grouped(*fails_at));
  }
}

Report report_of(const AdversaryAnswer& answer, const PastedRing& pasted) {
  const Setup& setup = answer.setup;
  const Attack& result = pasted.attack;
  Report report;
  report.describe(setup);
  report.json["n"] = answer.size;
  report.line("{} against the pasting adversary, n = {}", printable(setup.name),
              grouped(answer.size));
  describe_choice(report, pasted.choice);
  report.line("ring{}: {}",
              result.ids.size() == answer.size ? "" : " of " + grouped(result.ids.size()),
              ids_text(result.ids));
  describe_levels(report, result.levels);
  describe_open_part(report, result);
  describe_total(report, "after closing the ring", result.outcome.closed, result.ids,
                 pasted.plain ? std::vector<Position>() : result.outcome.leaders);
  if (pasted.plain) {
    describe_plain_run(report, result, *pasted.plain);
  }
  report.json["ending"] = pasted.plain ? "plain-run" : name_of(result.ending);
  describe_smaller_failure(report, pasted.fails_at, answer.size);
  report.json["proof"] = name_of(NamedProof::pasting);
  report.json["promise"] = report.json["bound"];
  report.json["forced"] = result.outcome.closed ? Json(pasted.reported().counts.sent) : Json();
  describe_better_proof(report, answer, result);
  report.describe_loop(result.outcome.loop);
  report.describe(result.outcome.observed);
  report.json["covers"] = "the executions that the adversary built";
  report.conclude(answer.conclusion, what_holds(report, pasted));
  report.json["ids"] =
      ids_json(pasted.plain ? ids_of(pasted.plain->evaluation.candidate.processes) : result.ids);
  return report;
}

Report report_of(const AdversaryAnswer& answer) {
  return std::visit([&](const auto& proof) { return report_of(answer, proof); }, answer.proof);
}

}  // namespace ringbound
