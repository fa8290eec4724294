#include <fmt/ranges.h>

#include "api/commands/symmetry.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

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
              counted(run.class_count(), "class"), counted(run.class_size(), "equivalent process"));
}

// Such as "{0,3} {1,2}".
std::string classes_text(const SymmetryRun& run) {
  constexpr std::size_t longest = 200;
  std::vector<std::vector<std::string>> members(run.class_count());
  for (std::size_t index = 0; index < run.classes.size(); ++index) {
    members[run.classes[index]].push_back(run.ring.graph->name(position_at(index)));
  }
  std::string text;
  for (const std::vector<std::string>& names : members) {
    text += fmt::format("{}{{{}}}", text.empty() ? "" : " ", fmt::join(names, ","));
  }
  return printable(shortened(text, longest));
}

void describe_symmetric_graph(Report& report, const SymmetryAnswer& answer) {
  const SymmetryRun& run = *answer.result.shown;
  const Network network = as_observed(run.ring, answer.setup, run.observed);
  const Network& told =
      answer.instances.inputs.empty() && !answer.instances.root_choice ? network : run.ring;
  report.describe_graph(told, run.observed);
  report.json["ids"] = ids_json(told.ids);
  report.json["ring"] = ring_json(told);
  report.json["classes"] = run.classes;
  report.json["class_size"] = run.class_size();
  report.line("ids: {}{}", ids_text(told.ids), ring_details_text(told));
  report.line("{} of {}: {}", counted(run.class_count(), "class"),
              counted(run.class_size(), "equivalent process"), classes_text(run));
  const bool is_possible = run.class_size() == 1 && answer.result.symmetric == 0;
  report.json["election_possible"] = is_possible;
  if (is_possible) {
    report.line(
        "an anonymous election is possible here: the graph looks different from every process{}",
        answer.instances.ports ? "" : ". That is with the listed ports; --ports any tries all");
  } else if (run.class_size() > 1) {
    report.line(
        "no anonymous election is possible here without coins: the number of leaders is a multiple "
        "of {}",
        grouped(run.class_size()));
  } else {
    report.line("no anonymous election is possible without coins on {} of the others",
                grouped(answer.result.symmetric));
  }
}

// What one execution of the check runs on.
std::string network_noun(const SymmetryResult& result) {
  return result.shown && result.shown->ring.graph ? "network" : "ring";
}

void describe_consequences(Report& report, const SymmetryResult& result) {
  const SymmetryRun& run = *result.shown;
  report.json["consequence"] = {
      {"text", consequence_text(run)},
      {"leaders", run.leaders},
      {"round", count_json(run.leaders != 0 ? run.last_election : run.last_round)},
      {"repeats", run.repeats}};
  report.line("on this {}, {}", run.ring.noun(), consequence_text(run));
  if (result.rings > 1) {
    report.line(
        "of all {}, {} have several leaders and {} have none; on {} the execution never ends",
        counted(result.rings, network_noun(result)), grouped(result.several_leaders),
        grouped(result.no_leader), grouped(result.repeating));
  }
}

void describe_failed_requirements(Report& report, const SymmetryResult& result) {
  report.json["failed_requirements"] = result.failed_requirements;
  if (const std::optional<SymmetryRun>& first = result.first_to_fail) {
    report.line(
        "note: a `require` fails on {} with repeated ids. That is no violation, since it may "
        "assume distinct ids. On {}, {}",
        counted(result.failed_requirements, network_noun(result)), ids_text(first->ring.ids),
        printable(first->failed_requirement->message));
  }
}

std::string symmetry_scope(const Instances& instances) {
  if (instances.graphs) {
    const bool has_any_ports = instances.ports == Openness::any;
    return fmt::format(
        "{}, with {}",
        instances.graphs->is_class
            ? fmt::format("the given graphs of {}{}", grouped(instances.size),
                          has_any_ports ? "" : " that have a symmetry")
            : "the given graph",
        has_any_ports ? "every numbering of the ports that has a symmetry" : "the listed ports");
  }
  if (instances.ids.empty()) {
    return fmt::format("every {} ring of {} that has a symmetry",
                       instances.unoriented ? "unoriented" : "oriented", grouped(instances.size));
  }
  return instances.unoriented ? "the given ring, with its ports swapped in every way"
                              : "the given ring";
}

std::string symmetry_coverage(const Instances& instances, const SymmetryResult& result) {
  if (result.shown && result.shown->is_final()) {
    return "the first " + counted(result.rings, network_noun(result));
  }
  std::string text = symmetry_scope(instances);
  if (!instances.graphs && instances.ids.empty() && result.observed.has(Feature::value)) {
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
    run.ring.graph ? describe_symmetric_graph(report, answer)
                   : describe_symmetric_ring(report, run);
  }
  if (run.is_final()) {
    report.line("{}s that passed before it: {}", network_noun(result), grouped(result.rings));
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
