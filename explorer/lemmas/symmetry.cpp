#include "explorer/lemmas/symmetry.hpp"

#include "explorer/lemmas/ring_pipeline.hpp"
#include "explorer/lemmas/symmetric_graphs.hpp"
#include "model/instances.hpp"
#include "model/lemmas/class_comparison.hpp"
#include "model/lemmas/equivalence.hpp"
#include "model/lemmas/lemma_rules.hpp"

namespace ringbound {
namespace {

void note_elections(SymmetryRun& run, const RoundByRound& rounds) {
  for (const Position position : rounds.log().stepped()) {
    if (rounds.log().of(position).decided && rounds.execution().process(position).is_leader()) {
      const bool is_as_early = run.leaders > 0 && run.first_election == run.last_round;
      if (run.leaders++ == 0 || (is_as_early && position < run.first_leader)) {
        run.first_leader = position;
        run.first_election = run.last_round;
      }
      run.last_election = run.last_round;
    }
  }
}

SymmetryRun run_symmetric(RoundByRound&& rounds, const Classes& classes) {
  const Execution& execution = rounds.execution();
  ClassComparison comparison(execution, rounds.log(), classes);
  SymmetryRun run{execution.ring(), classes};
  while (!rounds.is_exhausted() && !run.violation) {
    run.last_round = rounds.next_round();
    const bool is_over = rounds.play(run.last_round);
    run.events = execution.counts().events;
    run.events_in_round_0 = run.last_round == 0 ? run.events : run.events_in_round_0;
    run.violation = rounds.broken_rule();
    if (run.violation || !is_over) {
      break;
    }
    note_elections(run, rounds);
    run.divergence = comparison.compare(run.last_round);
    if (run.divergence) {
      run.violation = run.divergence->violation;
    }
  }
  run.observed = execution.observed();
  run.repeats = rounds.repetition().has_value();
  run.stopped_by = rounds.stopped_by();
  return run;
}

std::shared_ptr<const WiredGraph> with_weights_listed(Graph graph) {
  while (graph.weights.size() < graph.edges.size()) {
    graph.weights.push_back(std::ssize(graph.weights) + 1);
  }
  return wired(std::move(graph));
}

struct SymmetryLemma {
  using Finding = SymmetryRun;

  std::optional<Ring> next_ring() const { return rings(); }

  SymmetryRun check(const Network& network, std::uint64_t /*index*/, EventSink* sink) const {
    return network.graph ? check_graph(network, sink) : check_classes(network, network, sink);
  }

  // Weights and a root tell processes apart only if the algorithm reads them. So it is first run as
  // if it read neither, and then again with what it was seen to read.
  SymmetryRun check_graph(const Network& given, EventSink* sink) const {
    Features read;
    while (true) {
      Network network = given;
      if (read.has(Feature::weight)) {
        network.graph = with_weights_listed(*given.graph);
      }
      if (given.inputs.empty()) {
        network.inputs = read.has(Feature::input) ? inputs_of_root(given.size(), Position{0})
                                                  : std::vector<std::int64_t>(given.size());
      }
      const Network seen = read.has(Feature::weight) ? network : without_weights(network);
      SymmetryRun run = check_classes(network, seen, sink);
      const auto is_news = [&](Feature feature) {
        return run.observed.has(feature) && !read.has(feature);
      };
      if (!is_news(Feature::weight) && !(is_news(Feature::input) && given.inputs.empty())) {
        // A trace that has weights is replayed with the classes that they give.
        const bool has_idle_weights = seen.graph != network.graph && sink != nullptr;
        return has_idle_weights ? check_classes(seen, seen, sink) : run;
      }
      read.add(run.observed);
    }
  }

  // Runs on `ring`, with the classes of `seen`.
  SymmetryRun check_classes(const Network& ring, const Network& seen, EventSink* sink) const {
    limits.reserve(ring.size() * RoundByRound::bytes_for_a_process);
    Classes classes;
    try {
      classes = equivalence_classes(seen, limits);
    } catch (const Interruption&) {
      return {.ring = ring, .stopped_by = limits.reason()};
    }
    Features observed;
    std::optional<Violation> failed_requirement;
    for (std::uint64_t attempt = 0;; ++attempt) {
      const LemmaOptions reseeded{options.seed + attempt, options.budget};
      const auto run_with = [&](const Setup& rules) {
        return run_symmetric(RoundByRound(rules, ring, reseeded, limits, sink), classes);
      };
      SymmetryRun run = run_with(failed_requirement ? past_requirements : past_wrong_elections);
      if (run.violation && run.violation->kind == ViolationKind::property && repeats_an_id(ring)) {
        failed_requirement = run.violation;
        run = run_with(past_requirements);
      }
      observed.add(run.observed);
      if (run.is_final() || !run.observed.has(Feature::coin) || attempt + 1 == symmetry_coin_runs) {
        run.observed = observed;
        run.failed_requirement = failed_requirement;
        return run;
      }
    }
  }

  void accept(SymmetryRun run) {
    result.observed.add(run.observed);
    if (!run.is_final()) {
      ++result.rings;
      result.symmetric += run.class_size() > 1 ? 1 : 0;
      result.several_leaders += run.leaders > 1 ? 1 : 0;
      result.no_leader += run.leaders == 0 ? 1 : 0;
      result.repeating += run.repeats ? 1 : 0;
      if (run.failed_requirement && result.failed_requirements++ == 0) {
        result.first_to_fail = run;
      }
    }
    if (run.is_final() || !result.shown) {
      result.shown = std::move(run);
    }
  }

  const Setup& setup;
  const RingSource& rings;
  const LemmaOptions& options;
  Limits& limits;
  Setup past_wrong_elections = with_lemma_rules(setup);
  Setup past_requirements = with_lemma_rules(setup, false);
  SymmetryResult result = {};
};

}  // namespace

SymmetryResult check_symmetry(const Setup& setup, const RingSource& rings,
                              const LemmaOptions& options, Limits& limits, EventSink* sink) {
  SymmetryLemma lemma{setup, rings, options, limits};
  RingPipeline(lemma, limits, sink).run();
  return std::move(lemma.result);
}

}  // namespace ringbound
