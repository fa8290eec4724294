#include "api/commands/symmetry.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

std::uint64_t class_count(const SymmetryRun& run) {
  return std::ranges::max(run.classes) + 1;
}

// Such as "all 6 are elected in round 1".
std::string consequence_text(const SymmetryRun& run) {
  const std::size_t size = run.ring.size();
  std::string text = "no process is elected";
  if (run.leaders != 0) {
    text = run.leaders == 1      ? "one process is"
           : run.leaders == size ? fmt::format("all {} are", grouped(size))
                                 : fmt::format("{} of {} are", grouped(run.leaders), grouped(size));
    text += run.first_election == run.last_election
                ? fmt::format(" elected in round {}", grouped(run.last_election))
                : fmt::format(" elected in rounds {} to {}", grouped(run.first_election),
                              grouped(run.last_election));
  }
  if (run.repeats) {
    return text + ", and the execution repeats for ever";
  }
  return run.leaders != 0
             ? text
             : fmt::format("{}, and all is quiet after round {}", text, grouped(run.last_round));
}

void describe_symmetric_ring(Report& report, const SymmetryRun& run) {
  report.json["ids"] = ids_json(run.ring.ids);
  report.json["ring"] = ring_json(run.ring);
  report.json["classes"] = run.classes;
  std::vector<RawId> swapped;
  for (std::size_t index = 0; index < run.ring.size(); ++index) {
    if (run.ring.is_swapped(position_at(index))) {
      swapped.push_back(RawId{index});
    }
  }
  report.line("ring: {}{} ({} of {})", ids_text(run.ring.ids),
              swapped.empty() ? "" : ", with ports swapped at " + ids_text(swapped),
              counted(class_count(run), "class"),
              counted(run.ring.size() / class_count(run), "equivalent process"));
}

void describe_consequences(Report& report, const SymmetryResult& result) {
  const SymmetryRun& run = *result.shown;
  report.json["consequence"] = {
      {"text", consequence_text(run)},
      {"leaders", run.leaders},
      {"round", count_json(run.leaders != 0 ? run.last_election : run.last_round)},
      {"repeats", run.repeats}};
  report.line("on this ring, {}", consequence_text(run));
  if (result.rings > 1) {
    report.line(
        "of all {}, {} have several leaders and {} have none; on {} the execution never ends",
        counted(result.rings, "ring"), grouped(result.several_leaders), grouped(result.no_leader),
        grouped(result.repeating));
  }
}

void describe_failed_requirements(Report& report, const SymmetryResult& result) {
  report.json["failed_requirements"] = result.failed_requirements;
  if (const std::optional<SymmetryRun>& first = result.first_to_fail) {
    report.line(
        "note: a `require` fails on {} with repeated ids. That is no violation, since it may "
        "assume distinct ids. On {}, {}",
        counted(result.failed_requirements, "ring"), ids_text(first->ring.ids),
        printable(first->failed_requirement->message));
  }
}

std::string symmetry_scope(const Instances& instances) {
  if (instances.ids.empty()) {
    return fmt::format("every {} ring of {} that has a symmetry",
                       instances.unoriented ? "unoriented" : "oriented", grouped(instances.size));
  }
  return instances.unoriented ? "the given ring, with its ports swapped in every way"
                              : "the given ring";
}

std::string symmetry_coverage(const Instances& instances, const SymmetryResult& result) {
  if (result.shown && result.shown->is_final()) {
    return "the first " + counted(result.rings, "ring");
  }
  std::string text = symmetry_scope(instances);
  if (instances.ids.empty() && result.observed.has(Feature::value)) {
    text += ", with ids that count up from 1";
  }
  if (result.observed.has(Feature::coin)) {
    text += fmt::format(", for {} seeds of the coins", symmetry_coin_runs);
  }
  return text;
}

}  // namespace

Report report_of(const SymmetryAnswer& answer) {
  const auto& [setup, instances, result] = std::tie(answer.setup, answer.instances, answer.result);
  Report report;
  report.describe(setup);
  report.line("{} on {}", printable(setup.name), symmetry_scope(instances));
  report.json["n"] = instances.size;
  report.json["rings"] = result.rings;
  report.json["several_leaders"] = result.several_leaders;
  report.json["no_leader"] = result.no_leader;
  report.json["repeating"] = result.repeating;
  report.json["covers"] = symmetry_coverage(instances, result);
  if (!result.shown) {
    report.conclude(answer.conclusion, "a ring of 1 has no symmetry to keep");
    return report;
  }
  const SymmetryRun& run = *result.shown;
  if (!run.classes.empty()) {
    describe_symmetric_ring(report, run);
  }
  if (run.is_final()) {
    report.line("rings that passed before it: {}", grouped(result.rings));
  } else {
    describe_consequences(report, result);
  }
  describe_failed_requirements(report, result);
  report.describe(result.observed);
  report.conclude(answer.conclusion,
                  "equivalent processes stay in equal states, as the lemma says, on " +
                      symmetry_coverage(instances, result));
  return report;
}

}  // namespace ringbound
