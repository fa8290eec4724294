// The textbook's proofs, each as a construction that runs against a black box.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "explorer/verify/witness.hpp"
#include "model/argument.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {

// The first has a folder of its own.
enum class NamedProof : std::uint8_t {
  pasting,
  one_way,
  anonymous,
  complete,
  dumbbell,
  cover,
  two_generals,
  rounds,
  flp
};

constexpr auto enum_names(NamedProof) {
  return std::array{"pasting", "one-way",      "anonymous", "complete", "dumbbell",
                    "cover",   "two-generals", "rounds",    "flp"};
}

struct ProofQuestion {
  NamedProof proof = NamedProof::one_way;
  // What the proof begins with. For `complete` only its size counts.
  Network network = {};
  bool has_any_initiators = false;
  Features ruled_out = {};  // Premises besides the proof's own.
  std::size_t copies = 2;
  std::uint64_t laps = 100;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> budget = {};  // The steps of all runs together.
  // How far a run is followed beyond what its proof needs, in the hope of seeing its end.
  std::uint64_t spare_messages = 200'000;
};

// The execution that is reported, as the plain model has run it on the finished network.
struct ShownExecution {
  Witness witness;  // It has steps only if a rule is broken, and then only up to there.
  RunResult run;
  bool has_ended = false;
};

// Why a proof has come to no verdict.
struct NoVerdict {
  std::string cause;  // One word.
  std::string reason;
};

struct ProofResult {
  std::optional<ShownExecution> shown = {};
  Argument argument = {};
  std::optional<std::uint64_t> promise = {};
  std::optional<std::uint64_t> forced = {};
  std::string assumed = {};  // The premises that cannot be observed.
  std::optional<NoVerdict> no_verdict = {};

  Features observed = {};  // In all runs.
  std::uint64_t runs = 0;
  Stop stopped_by = Stop::none;
};

// The sink gets the shown execution. Throws Error if the algorithm fails in it, or if the proof
// cannot take the setup.
ProofResult run_proof(const Setup& setup, const ProofQuestion& question, Limits& limits,
                      EventSink* sink = nullptr);

// n H(n), rounded down.
std::uint64_t one_way_promise(std::uint64_t size);

}  // namespace ringbound
