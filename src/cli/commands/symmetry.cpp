#include "explorer/lemmas/symmetry.hpp"

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/flags/trace_flags.hpp"
#include "cli/reports/text.hpp"
#include "explorer/lemmas/symmetric_rings.hpp"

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

class SymmetryCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    algorithm_.declare(flags);
    algorithm_.note_search();
    ring_.declare(flags, largest_ring, RepeatedIds::allowed);
    flags.toggle("--unoriented", unoriented_,
                 "Also swap left and right at some processes, which adds mirror symmetries");
    declare_seed(flags, options_.seed);
    declare_budget(flags, options_.budget);
    trace_.declare(flags);
  }

  Report execute(Limits& limits) override {
    const RingSource rings = chosen_rings();
    const Setup setup = algorithm_.load(limits, Repeats::never);
    return trace_.record(setup, limits, [&](EventSink* sink, Json& closing) {
      closing["lemma"] = "symmetry";
      const SymmetryResult result = check_symmetry(setup, rings, options_, limits, sink);
      Report report = describe(setup, result);
      if (result.shown) {
        closing["classes"] = Json::array({{{"from_round", 0}, {"of", result.shown->classes}}});
        algorithm_.require_parameters_read(report);
      }
      return report;
    });
  }

 private:
  RingSource chosen_rings() const {
    const std::size_t size = ring_.size();
    const Orientation orientation = unoriented_ ? Orientation::unoriented : Orientation::oriented;
    if (ring_.ids.empty()) {
      return std::bind_front(&SymmetricRings::next, SymmetricRings(size, orientation));
    }
    return std::bind_front(&PortChoices::next, PortChoices(ring_.ids, orientation));
  }

  Report describe(const Setup& setup, const SymmetryResult& result) const {
    Report report;
    report.describe(setup);
    report.line("{} on {}", printable(setup.name), scope());
    report.json["n"] = ring_.size();
    report.json["rings"] = result.rings;
    report.json["several_leaders"] = result.several_leaders;
    report.json["no_leader"] = result.no_leader;
    report.json["repeating"] = result.repeating;
    report.json["covers"] = coverage(result);
    if (!result.shown) {
      report.conclude(std::nullopt, Stop::none, "a ring of 1 has no symmetry to keep");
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
    report.conclude(
        run.violation, run.stopped_by,
        "equivalent processes stay in equal states, as the lemma says, on " + coverage(result));
    if (run.divergence) {
      report.json["violation"].update(divergence_json(*run.divergence));
    }
    return report;
  }

  std::string scope() const {
    if (ring_.ids.empty()) {
      return fmt::format("every {} ring of {} that has a symmetry",
                         unoriented_ ? "unoriented" : "oriented", grouped(ring_.size()));
    }
    return unoriented_ ? "the given ring, with its ports swapped in every way" : "the given ring";
  }

  std::string coverage(const SymmetryResult& result) const {
    if (result.shown && result.shown->is_final()) {
      return "the first " + counted(result.rings, "ring");
    }
    std::string text = scope();
    if (ring_.ids.empty() && result.observed.has(Feature::value)) {
      text += ", with ids that count up from 1";
    }
    if (result.observed.has(Feature::coin)) {
      text += fmt::format(", for {} seeds of the coins", symmetry_coin_runs);
    }
    return text;
  }

  AlgorithmFlags algorithm_{ViolationKind::asymmetry};
  RingFlags ring_;
  TraceFlags trace_;
  bool unoriented_ = false;
  LemmaOptions options_;
};

const bool symmetry_is_registered =
    register_command(70, {"symmetry", "Check that equivalent processes stay in equal states",
                          "hs -n 6 --unoriented", make_command<SymmetryCommand>});

}  // namespace
}  // namespace ringbound
