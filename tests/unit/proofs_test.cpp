// Every proof is total: on a generated algorithm it ends in its promise, or in a counterexample
// that the reference checker confirms. RINGBOUND_SEEDS=20 tries twenty times as many.
#include "adversary/proofs/proofs.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <map>

#include "api/options/graph_option.hpp"
#include "comparison.hpp"
#include "generated_for_proofs.hpp"
#include "model/agreement.hpp"

namespace ringbound::test {
namespace {

std::int64_t seeds_for_a_proof(std::int64_t usually) {
  const char* factor = std::getenv("RINGBOUND_SEEDS");
  return usually * (factor != nullptr ? std::stoi(factor) : 1);
}

class AndTask final : public Task {
 public:
  const Definition& definition() const override { return definition_; }

  static bool holds(std::size_t size, const reference::Reader& read) {
    std::string least = read(0, "input", "");
    for (std::size_t position = 0; position < size; ++position) {
      least = std::min(least, read(position, "input", ""));
    }
    for (std::size_t position = 0; position < size; ++position) {
      if (read(position, "output", "") != least) {
        return false;
      }
    }
    return true;
  }

 private:
  std::vector<Call> call(TaskFunction /*function*/, Processes& processes,
                         std::span<const Row> rings) const override {
    CallMemo::Readings readings;
    const auto read = [&](std::size_t position, std::string_view what, std::string_view /*name*/) {
      const Aspect aspect = enumerator_named<Aspect>(what).value();
      const CallMemo::Reading reading{static_cast<std::uint32_t>(position), topic_of(aspect, "")};
      if (std::ranges::count(readings, reading) == 0) {
        readings.push_back(reading);
      }
      reference::Printer printer;
      write_aspect(processes.algorithm, processes.channels, processes.view(rings[0][position]),
                   aspect, printer);
      return printer.printed;
    };
    const bool is_true = holds(rings[0].size(), read);
    return {{std::make_shared<const CallMemo::Readings>(std::move(readings)), {is_true}}};
  }

  Definition definition_{"", {0, 1}, {TaskFunction::at_end}};
};

Setup for_agreement(Setup setup, Problem problem, Fault fault, std::uint16_t budget) {
  setup.rules.problem = problem;
  setup.task = task_of_agreement();
  setup.faults.of_each_kind[fault] = budget;
  setup.rules.checked = rules_that_apply(setup);
  return setup;
}

Network network_for_a_proof(const std::string& graph, std::size_t size, std::uint64_t seed = 0) {
  return {.ids = arrange_ids(size, IdOrder::increasing),
          .graph = graph.empty() ? nullptr : wired(*parse_graph(graph).draw(size, seed))};
}

// With the edges that no message takes too.
Network with_all_edges(Network network) {
  if (!network.graph || !network.graph->is_partly_listed) {
    return network;
  }
  Graph graph{network.size(), network.graph->edges, network.graph->ports};
  std::vector<std::size_t> next_port(graph.size);
  const auto free_port = [&](std::size_t at) {
    while (network.has_link(position_at(at), port_at(next_port[at]))) {
      ++next_port[at];
    }
    return port_at(next_port[at]++);
  };
  for (std::size_t high = 0; high < graph.size; ++high) {
    for (std::size_t low = 0; low < high; ++low) {
      if (const Graph::Ends ends{position_at(low), position_at(high)};
          std::ranges::count(graph.edges, ends) == 0) {
        graph.edges.push_back(ends);
        graph.ports.push_back({free_port(low), free_port(high)});
      }
    }
  }
  network.graph = wired(std::move(graph));
  return network;
}

// Counts how the proof ends: "promise", the kind of violation, or the cause of no verdict.
class ProofCampaign {
 public:
  void run(Setup setup, ProofQuestion question, std::int64_t seed) {
    CAPTURE(seed);
    setup.parameters["seed"].value = seed;
    question.seed = seed;
    question.spare_messages = 400;
    question.laps = 12;
    Limits limits;
    const ProofResult result = run_proof(setup, question, limits);
    ++total_;
    REQUIRE(name_of(result.stopped_by) == "none");
    const bool is_blamed = result.shown && result.shown->run.violation;
    const Features ruled_out = premises_of(question.proof);
    if (result.observed.overlap(ruled_out)) {
      CHECK((!is_blamed && !result.promise && result.no_verdict.value().cause == "premise"));
    }
    if (result.no_verdict) {
      CHECK(!is_blamed);
      ++endings_[result.no_verdict->cause];
    } else if (is_blamed) {
      confirm(setup, *result.shown);
      ++endings_[kind_of(result.shown->run.violation)];
    } else {
      CHECK(result.forced.value() >= result.promise.value());
      ++endings_["promise"];
    }
  }

  // All of `usual` must have come up, and nothing but those and `rare`.
  void check_endings(const std::set<std::string>& usual, const std::set<std::string>& rare = {}) {
    for (const auto& [ending, count] : endings_) {
      const std::string name = ending;
      CAPTURE(name);
      CHECK((usual.contains(name) || rare.contains(name)));
    }
    for (const std::string& ending : usual) {
      CAPTURE(ending);
      CHECK(endings_[ending] >= (ending == "promise" ? total_ / 4 : 1));
    }
  }

 private:
  static Features premises_of(NamedProof proof) {
    if (proof == NamedProof::one_way || proof == NamedProof::flp) {
      return {proof == NamedProof::flp ? Feature::coin : Feature::left};
    }
    const bool is_anonymous = proof == NamedProof::anonymous || proof == NamedProof::cover;
    return {is_anonymous ? Feature::id : Feature::neighbour, Feature::neighbour};
  }

  static void confirm(const Setup& setup, const ShownExecution& shown) {
    Witness witness = shown.witness;
    witness.ring = with_all_edges(witness.ring);
    reference::Problem problem = problem_on(witness.ring, setup, witness.in_rounds);
    if (dynamic_cast<const AndTask*>(setup.task.get()) != nullptr) {
      problem.at_end = AndTask::holds;
    }
    CheckedEvents events(problem);
    const WitnessRun run = run_witness(setup, witness, &events);
    CHECK(kind_of(run.violation) == kind_of(shown.run.violation));
    events.check_outcome(run.counts, run.violation);
  }

  std::map<std::string, int> endings_;
  int total_ = 0;
};

TEST_CASE("the one-way proof is total") {
  ProofCampaign campaign;
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(250); ++seed) {
    campaign.run(setup_of<GeneratedOneWay>(),
                 {NamedProof::one_way, network_for_a_proof("", 1 + seed % 7)}, seed);
  }
  campaign.check_endings({"promise", "two-leaders", "no-leader", "premise"},
                         {"property", "livelock"});
}

TEST_CASE("the anonymous proof is total") {
  Setup setup = setup_of<GeneratedGathering>();
  setup.task = std::make_shared<AndTask>();
  setup.rules.checked = rules_that_apply(setup);
  ProofCampaign campaign;
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(400); ++seed) {
    campaign.run(setup, {NamedProof::anonymous, network_for_a_proof("", 2 + seed % 6)}, seed);
  }
  campaign.check_endings({"promise", "at-end", "premise"}, {"livelock"});
}

TEST_CASE("the proof for complete graphs is total") {
  ProofCampaign campaign;
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(400); ++seed) {
    const bool is_any = seed % 3 == 0;
    campaign.run(setup_of<GeneratedWaves>(),
                 {NamedProof::complete,
                  network_for_a_proof("", is_any ? 2 + seed % 5 : 2 << seed / 3 % 3), is_any},
                 seed);
  }
  campaign.check_endings({"promise", "two-leaders", "no-leader", "premise"}, {"property"});
}

TEST_CASE("the dumbbell and the cover are total") {
  Setup anonymous = setup_of<GeneratedWaves>();
  anonymous.parameters["anonymous"].value = 1;
  ProofCampaign dumbbells;
  ProofCampaign covers;
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(300); ++seed) {
    const Network graph = network_for_a_proof("connected", 3 + seed % 2, seed);
    dumbbells.run(setup_of<GeneratedWaves>(), {NamedProof::dumbbell, graph}, seed);
    covers.run(anonymous,
               {.proof = NamedProof::cover, .network = graph, .copies = seed % 3 == 2 ? 3U : 2U},
               seed);
  }
  dumbbells.check_endings({"promise", "two-leaders", "no-leader", "premise"},
                          {"property", "livelock"});
  covers.check_endings({"two-leaders", "no-leader", "premise"},
                       {"property", "livelock", "endless"});
}

TEST_CASE("the two generals and the bound on rounds are total") {
  ProofCampaign generals;
  ProofCampaign rounds;
  const Setup setup = setup_of<GeneratedRounds>();
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(300); ++seed) {
    generals.run(
        for_agreement(setup, Problem::coordinated_attack, Fault::lose, FaultCounts::most_of_a_kind),
        {NamedProof::two_generals, network_for_a_proof("complete", 2)}, seed);
    const int stops = 1 + static_cast<int>(seed % 3);
    rounds.run(for_agreement(setup, Problem::consensus, Fault::stop, stops),
               {NamedProof::rounds, network_for_a_proof("complete", stops + 2 + seed % 2)}, seed);
  }
  generals.check_endings({"disagreement", "undecided"}, {"invalid", "deadline"});
  rounds.check_endings({"promise", "disagreement", "undecided"}, {"invalid"});
}

TEST_CASE("FLP is total") {
  ProofCampaign campaign;
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(300); ++seed) {
    campaign.run(for_agreement(setup_of<GeneratedVoting>(), Problem::consensus, Fault::stop, 1),
                 {NamedProof::flp, network_for_a_proof("complete", 2 + seed % 3)}, seed);
  }
  campaign.check_endings({"disagreement", "undecided", "premise"}, {"invalid", "livelock", "laps"});
}

TEST_CASE("verify agrees with the reference checker on agreement, with stops and losses") {
  Comparison comparison(20'000);
  for (std::int64_t seed = 0; seed < seeds_for_a_proof(120); ++seed) {
    CAPTURE(seed);
    const bool in_rounds = seed % 2 == 0;
    Setup setup =
        for_agreement(in_rounds ? setup_of<GeneratedRounds>() : setup_of<GeneratedVoting>(),
                      seed % 3 == 0 ? Problem::coordinated_attack : Problem::consensus,
                      seed % 8 < 5 ? Fault::stop : Fault::lose, seed % 5 == 0 ? 0 : 1);
    setup.parameters["seed"].value = seed;
    if (!Quirks(Random(seed)).has(Quirk::chatty)) {
      const std::size_t size = in_rounds && seed % 4 == 0 ? 3 : 2;
      comparison.check(setup, {{.size = size, .ids = arrange_ids(size, IdOrder::increasing)},
                               {.in_rounds = in_rounds}});
    }
  }
  comparison.check_seen(2, {"none", "disagreement", "undecided", "n = 3"});
}

}  // namespace
}  // namespace ringbound::test
