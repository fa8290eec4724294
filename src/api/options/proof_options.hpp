#pragma once

#include <optional>

#include "adversary/proofs/proofs.hpp"
#include "api/options/algorithm_options.hpp"
#include "model/instances.hpp"

namespace ringbound {

// --proof, and the options that only some proofs take.
struct ProofOptions {
  void declare(Options& options);

  // Throws a usage error for an option that the proof cannot honour, or needs and lacks.
  void check(const AlgorithmOptions& algorithm, const Instances& instances) const;
  // With the task and the faults that the proof is about.
  AlgorithmOptions completed(AlgorithmOptions algorithm) const;
  ProofQuestion question_on(Instances instances, std::uint64_t seed, Limits& limits) const;

  NamedProof proof = NamedProof::pasting;
  std::optional<std::size_t> copies;
  std::optional<Round> deadline;
  std::optional<std::uint64_t> laps;
};

}  // namespace ringbound
