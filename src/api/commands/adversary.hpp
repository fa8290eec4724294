#pragma once

#include <variant>

#include "adversary/pasting/choice.hpp"
#include "adversary/pasting/evidence.hpp"
#include "adversary/synchronous/attack.hpp"
#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "api/options/proof_options.hpp"

namespace ringbound {

struct AdversaryRequest {
  static constexpr CommandInfo info{"adversary",
                                    "Run a lower-bound or impossibility proof against an algorithm",
                                    "hs -n 1024 --trace hs.json"};
  void declare(Options& options);

  AlgorithmOptions algorithm;
  Instances instances;
  ProofOptions proof;
  bool in_rounds = false;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
  TraceOptions trace;
};

struct PastedRing {
  LeafChoice choice;
  std::optional<std::size_t> fails_at;  // The size of a ring on which the search saw a failure.
  Attack attack;
  std::optional<PlainRun> plain;  // If there is one, it is the execution that is reported.

  const RunResult& reported() const { return plain ? plain->evaluation.result : attack.outcome; }
};

struct RingInRounds {
  SymmetricRing ring;
  SynchronousAttack attack;
};

struct AppliedProof {
  ProofQuestion question;
  ProofResult result;
};

struct AdversaryAnswer : Answer {
  std::size_t size = 0;
  std::variant<PastedRing, RingInRounds, AppliedProof> proof = {};
};

AdversaryAnswer answer(const AdversaryRequest& request, Limits& limits);

}  // namespace ringbound
