// What every proof works with: its question, its premises, and the plain model that has the last
// word on what it has built.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adversary/proofs/proofs.hpp"
#include "support/platform.hpp"

namespace ringbound {

using Actions = std::vector<Action>;

// An execution on a finished network, as a proof describes it.
struct ExecutionPlan {
  Network network;
  std::vector<std::uint32_t> coin_streams = {};  // As SeededCoins takes them.
  Actions steps = {};
  // After the steps it goes on, oldest message first, until it ends or so many have been sent.
  std::uint64_t most_sent = 0;
  std::optional<std::size_t> loop = {};  // The step that would come again after the last.
  bool in_rounds = false;
  bool goes_past_violation = false;
};

class ProofContext {
 public:
  ProofContext(const Setup& asked, const ProofQuestion& given, Limits& allowed, EventSink* sink);

  // These come before the first run. The first three throw a usage error.
  void require_asynchronous_model() const;
  void require_ids_up_to(std::uint64_t largest) const;
  void require_rounds() const;
  // The algorithm must not be seen to do these. What the user has forbidden stays a violation.
  void rule_out(Features features);

  // Ends the proof with no promise and no blame.
  [[noreturn]] static void fail_premise(const std::string& reason);

  // These throw NoVerdict if a premise has failed, and Interruption if a limit is reached.
  void observe(Features observed);
  void count_step(Features observed);
  void count_run() { ++runs_; }

  // Runs the plan under all the rules, for the report and the trace.
  ShownExecution show(const ExecutionPlan& plan);
  // The same for one that must break a rule. Throws a `nondeterministic` error if it does not.
  ShownExecution show_counterexample(const ExecutionPlan& plan);
  // Adds it to the argument's other executions, and gives a view of its end.
  ArgumentView view_of_other(Argument& argument, const ExecutionPlan& plan, std::string name);

  // Without the rules that depend on the whole of the finished network.
  const Setup& setup_of_parts() const { return of_parts_; }
  // The messages after which a run is left, since it has sent far more than was promised.
  std::uint64_t far_beyond(std::uint64_t promise) const {
    return 8 * promise + question.spare_messages;
  }
  Features observed() const { return observed_; }
  std::uint64_t runs() const { return runs_; }

  const ProofQuestion& question;
  Limits& limits;

 private:
  Setup setup_;
  Setup of_parts_;
  Features forbidden_by_user_;
  EventSink* sink_;
  Features ruled_out_;
  Features observed_;
  std::uint64_t steps_ = 0;
  std::uint64_t runs_ = 0;
};

ProofResult one_way_proof(ProofContext& context);
ProofResult anonymous_proof(ProofContext& context);
ProofResult complete_proof(ProofContext& context);
ProofResult dumbbell_proof(ProofContext& context);
ProofResult cover_proof(ProofContext& context);
ProofResult two_generals_proof(ProofContext& context);
ProofResult rounds_proof(ProofContext& context);
ProofResult flp_proof(ProofContext& context);

}  // namespace ringbound
