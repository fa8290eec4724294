// Executions of the plain model in which a proof picks the steps.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "adversary/proofs/parts/context.hpp"
#include "model/asynchronous_execution.hpp"
#include "model/schedules/rounds.hpp"

namespace ringbound {

// The model is AsynchronousExecution or Rounds. A copy goes on by itself.
template <class Model>
class ProofRun {
 public:
  // Only the plan's network and coins count here. It remembers so many steps.
  ProofRun(ProofContext& context, const ExecutionPlan& plan, std::uint64_t most_kept = unlimited)
      : ProofRun(context, context.setup_of_parts(), plan, nullptr, most_kept) {}
  ProofRun(ProofContext& context, const Setup& setup, const ExecutionPlan& plan, EventSink* sink,
           std::uint64_t most_kept);

  // The action must be enabled. A handler's failure is kept, and ends the run.
  void take(const Action& action);
  // Takes the plan's steps, goes on as far as it says, and judges the end if that is reached.
  void follow(const ExecutionPlan& plan);
  void judge_if_ended();

  // Whether a rule is broken, or a handler has failed.
  bool is_broken() const { return failure_ || execution().violation(); }
  bool has_failed() const { return failure_.has_value(); }
  void throw_if_failed() const;

  const Script& script() const { return script_; }
  Actions steps() const;
  void forget_steps() { script_.steps.clear(); }
  // For a livelock: the step that would come again after the last.
  std::optional<std::size_t> loop() const {
    return execution().violation() ? execution().violation()->loop : std::nullopt;
  }

  ProofContext& context() const { return context_; }
  const Model& model() const { return model_; }
  Execution& execution() { return model_.execution(); }
  const Execution& execution() const { return model_.execution(); }
  const Counts& counts() const { return execution().counts(); }
  std::string key() const;

 private:
  ProofContext& context_;
  std::shared_ptr<SeededCoins> coins_;
  Model model_;
  std::uint64_t most_kept_;
  Script script_;
  std::optional<Error> failure_;
};

using AsynchronousRun = ProofRun<AsynchronousExecution>;
using RunInRounds = ProofRun<Rounds>;

// Starts those that have not started, and then always delivers the oldest message. It has the form
// that drive() takes.
class OldestSteps {
 public:
  // Nothing is delivered from the `held` channel.
  explicit OldestSteps(AsynchronousRun& run, std::optional<Channel> held = {});

  // While the condition is true, and there is a step, and nothing is broken. Also looks for a
  // livelock, and judges the end if it is reached.
  void take_while(std::function<bool()> condition);

  Execution& execution() { return run_.execution(); }
  const AsynchronousExecution& model() const { return run_.model(); }
  bool quiescent() const { return due_.empty() || run_.is_broken() || !condition_(); }
  void step();
  void write(Key& key) const { model().write(key); }

 private:
  void expect(Channel channel);

  AsynchronousRun& run_;
  std::optional<Channel> held_;
  Fifo<Action> due_;
  std::function<bool()> condition_ = [] { return true; };
};

// Plays up to the end of round `last`, unless all have decided before, or the run has ended or is
// broken. `cause_faults` is called before each round, with its number. Returns whether all have
// decided.
bool play_through(RunInRounds& run, Round last, const std::function<void(Round)>& cause_faults);

// Loses all that has been sent into the channel for the next round.
void lose_all_in(RunInRounds& run, Channel channel);

// The value of the first process that has decided and not stopped.
std::optional<std::int64_t> decision_in(const Execution& execution);

// Each process keeps its coins, in whatever network it is put.
std::vector<std::uint32_t> coin_streams_by_id(const Network& network);

// The same steps, of processes that stand so many positions further on.
void append_shifted(Actions& steps, const Actions& part, std::size_t shift);

// The ids from `first` on.
std::vector<RawId> fresh_ids(std::uint64_t first, std::size_t count);

// For a test that is true at `low` and false at `high`: an index from `low` on at which it is true,
// and false at the next.
template <class Index, class Test>
Index bisect(std::type_identity_t<Index> low, Index high, Test test) {
  while (high - low > 1) {
    const Index middle = low + (high - low) / 2;
    (test(middle) ? low : high) = middle;
  }
  return low;
}

}  // namespace ringbound
