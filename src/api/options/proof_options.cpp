#include "api/options/proof_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/options/graph_option.hpp"
#include "api/options/instance_options.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

using NamedProofs = EnumSet<NamedProof>;

constexpr NamedProofs proofs_on_agreement{NamedProof::two_generals, NamedProof::rounds,
                                          NamedProof::flp};
constexpr std::uint64_t most_edges_of_a_cover = 5'000'000;

void check_is_for(NamedProofs takers, NamedProof proof, std::string_view flag, bool is_given) {
  std::vector<std::string_view> names;
  for (const NamedProof taker : enumerators<NamedProof>()) {
    if (takers.has(taker)) {
      names.push_back(name_of(taker));
    }
  }
  refuse_if(is_given && !takers.has(proof),
            fmt::format("{} does not go with the proof `{}`; it is for --proof {}", flag,
                        name_of(proof), fmt::join(names, " or ")));
}

std::string_view task_of_proof(NamedProof proof) {
  return name_of(proof == NamedProof::two_generals ? Problem::coordinated_attack
                                                   : Problem::consensus);
}

}  // namespace

void ProofOptions::declare(Options& options) {
  options.choice<NamedProof>("--proof", proof,
                             "The proof to run against the algorithm (default: pasting)");
  options.integer("--copies", copies, 2, largest_ring,
                  "For --proof cover: the copies of the graph (default: 2)");
  options.integer("--deadline", deadline, 0, largest_id,
                  "For --proof two-generals: the round by which both must have decided");
  options.integer("--laps", laps, 1, 1'000'000,
                  "For --proof flp: the fair laps with no decision to build (default: 100)");
}

void ProofOptions::check(const AlgorithmOptions& algorithm, const Instances& instances) const {
  using enum NamedProof;
  const Setup& settings = algorithm.settings;
  const auto only_for = [&](NamedProofs takers, std::string_view flag, bool is_given) {
    check_is_for(takers, proof, flag, is_given);
  };
  only_for({cover}, "--copies", copies.has_value());
  only_for({two_generals}, "--deadline", deadline.has_value());
  only_for({flp}, "--laps", laps.has_value());
  refuse_if(proof == pasting && instances.graphs,
            "--graph: the pasting adversary is about rings; on a graph, use worst, or --proof "
            "complete, dumbbell or cover");
  only_for({complete, dumbbell, cover, rounds, flp}, "--graph", instances.graphs != nullptr);
  only_for(proofs_on_agreement, "--ranks", instances.has_ranks);
  only_for(proofs_on_agreement.with({pasting}), "--ids", !instances.ids.empty());
  only_for(proofs_on_agreement.with({anonymous}), "--task", !settings.task_name.empty());
  only_for({rounds, flp}, "--faults", !algorithm.named_faults.empty());
  only_for({complete}, "--initiators", instances.chooses_initiators());
  only_for({pasting, one_way}, "--learn-min", settings.learn_min);
  only_for({pasting}, "--only", settings.rules.is_partial);
  refuse_if(!instances.initiators.empty(),
            "--initiators: the proof chooses who starts, so it takes only `any`");
  refuse_if(!algorithm.named_faults.is_within({Fault::stop}),
            "--faults: this proof is about stops alone, as in stop=1");
  refuse_if(proof == rounds && algorithm.named_faults.empty(),
            "--proof rounds needs the number of processes that may stop, as in --faults stop=2");
  refuse_if(proof == flp && !algorithm.named_faults.empty() &&
                settings.faults.of_each_kind[Fault::stop] != 1,
            "--faults: --proof flp is about one stop");
  refuse_if(proof == dumbbell && !instances.graphs,
            "--proof dumbbell needs a graph to copy, as in --graph grid:3x3");
  refuse_if(instances.graphs && proof != dumbbell && proof != cover &&
                instances.graphs->text != "complete",
            fmt::format("--graph: --proof {} runs on the complete graph; give its size with -n",
                        name_of(proof)));
  refuse_if(instances.graphs && instances.graphs->is_class,
            "--graph: a proof takes one graph, not a class of them");
  refuse_if(
      proofs_on_agreement.has(proof) && !settings.task_name.empty() &&
          settings.task_name != task_of_proof(proof),
      fmt::format("--task: --proof {} is about the task {}", name_of(proof), task_of_proof(proof)));
}

AlgorithmOptions ProofOptions::completed(AlgorithmOptions algorithm) const {
  Setup& settings = algorithm.settings;
  if (proofs_on_agreement.has(proof)) {
    settings.task_name = task_of_proof(proof);
  }
  if (proof == NamedProof::two_generals) {
    settings.faults.of_each_kind[Fault::lose] = FaultCounts::most_of_a_kind;
    settings.rules.deadline = deadline;
  } else if (proof == NamedProof::flp) {
    settings.faults.of_each_kind[Fault::stop] = 1;
  }
  return algorithm;
}

ProofQuestion ProofOptions::question_on(Instances instances, std::uint64_t seed,
                                        Limits& limits) const {
  if (proof == NamedProof::two_generals && instances.size == 0) {
    instances.size = 2;
  }
  instances = with_size_within(std::move(instances), limits);
  const std::size_t size = instances.size;
  refuse_if(proof == NamedProof::two_generals && size != 2,
            "-n: --proof two-generals has two processes");
  refuse_if(size < 2 && (proof == NamedProof::complete || proofs_on_agreement.has(proof)),
            fmt::format("-n: --proof {} needs two processes or more", name_of(proof)));

  ProofQuestion question{
      .proof = proof,
      .network = {instances.ids.empty() ? arrange_ids(size, IdOrder::increasing) : instances.ids},
      .has_any_initiators = instances.has_any_initiators,
      .seed = seed};
  question.copies = copies.value_or(question.copies);
  question.laps = laps.value_or(question.laps);
  if (proofs_on_agreement.has(proof)) {
    question.network.graph = wired(*parse_graph("complete").draw(size, seed));
  } else if (instances.graphs && proof != NamedProof::complete) {
    question.network.graph = wired(*instances.graphs->draw(size, seed));
  }
  refuse_if(
      copies && std::uint64_t{*copies} * question.network.edge_count() > most_edges_of_a_cover,
      fmt::format("--copies: a cover may have up to {} edges", grouped(most_edges_of_a_cover)));
  return question;
}

}  // namespace ringbound
