#include "adversary/proofs/parts/run.hpp"

#include <algorithm>

#include "adversary/pasting/evidence.hpp"
#include "model/agreement.hpp"
#include "model/schedules/drive.hpp"
#include "support/number_text.hpp"

namespace ringbound {

template <class Model>
ProofRun<Model>::ProofRun(ProofContext& context, const Setup& setup, const ExecutionPlan& plan,
                          EventSink* sink, std::uint64_t most_kept)
    : context_(context),
      coins_(std::make_shared<SeededCoins>(context.question.seed, plan.coin_streams)),
      model_(setup, plan.network, *coins_, sink),
      most_kept_(most_kept) {
  context.count_run();
}

template <class Model>
void ProofRun<Model>::take(const Action& action) {
  if (!model_.allows(action)) {
    reject_as_unrepeatable();
  }
  try {
    model_.take(action);
  } catch (const Error& error) {
    context_.observe(execution().observed());
    if (error.kind != ErrorKind::exception) {
      throw;
    }
    failure_ = error;
  }
  if (script_.steps.size() < most_kept_) {
    script_.steps.push_back({action, runs_a_handler(action.kind) ? execution().last_effects().coins
                                                                 : std::vector<std::uint64_t>()});
  }
  context_.count_step(execution().observed());
}

template <class Model>
void ProofRun<Model>::follow(const ExecutionPlan& plan) {
  std::string key_before_loop;
  Counts before_loop;
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    if (failure_ || (is_broken() && !plan.goes_past_violation)) {
      return;
    }
    if (plan.loop == index) {
      key_before_loop = key();
      before_loop = counts();
    }
    take(plan.steps[index]);
  }
  if constexpr (std::is_same_v<Model, AsynchronousExecution>) {
    if (plan.loop && !is_broken() && key() == key_before_loop) {
      execution().report(model_.livelock_since(before_loop));
    }
    if (counts().sent < plan.most_sent && !is_broken()) {
      OldestSteps(*this).take_while([&] { return counts().sent < plan.most_sent; });
    }
  }
  judge_if_ended();
}

template <class Model>
void ProofRun<Model>::judge_if_ended() {
  if (!is_broken() && model_.quiescent()) {
    execution().judge_end();
  }
}

template <class Model>
void ProofRun<Model>::throw_if_failed() const {
  if (failure_) {
    throw Error(*failure_);
  }
}

template <class Model>
Actions ProofRun<Model>::steps() const {
  Actions actions(script_.steps.size());
  std::ranges::transform(script_.steps, actions.begin(), &Script::Step::action);
  return actions;
}

template <class Model>
std::string ProofRun<Model>::key() const {
  Key written(*execution().setup().algorithm);
  model_.write(written);
  return written.bytes();
}

template class ProofRun<AsynchronousExecution>;
template class ProofRun<Rounds>;

OldestSteps::OldestSteps(AsynchronousRun& run, std::optional<Channel> held)
    : run_(run), held_(held) {
  for (std::size_t index = 0; index < execution().processes().size(); ++index) {
    if (execution().processes()[index].must_start()) {
      due_.push(Action::start(position_at(index)));
    }
  }
  std::vector<std::pair<MessageNumber, Channel>> waiting;
  for (const Fifo<Envelope>& channel : model().in_flight().channels()) {
    for (std::size_t place = 0; place < channel.size(); ++place) {
      waiting.emplace_back(channel[place].number, channel[place].channel);
    }
  }
  std::ranges::sort(waiting);
  for (const auto& [message, channel] : waiting) {
    expect(channel);
  }
}

void OldestSteps::expect(Channel channel) {
  if (channel != held_) {
    due_.push(Action::deliver(channel));
  }
}

void OldestSteps::step() {
  const Action action = due_.pop();
  run_.take(action);
  for (const Send& send : run_.is_broken() ? std::span<const Send>() : execution().last_sends()) {
    expect(execution().wiring().channel_from(action.process, send.port));
  }
}

void OldestSteps::take_while(std::function<bool()> condition) {
  condition_ = std::move(condition);
  Limits& limits = run_.context().limits;
  drive(*this, execution().ring().size(), unlimited, limits);
  limits.throw_if_stopped();
  run_.judge_if_ended();
}

bool play_through(RunInRounds& run, Round last, const std::function<void(Round)>& cause_faults) {
  const Rounds& rounds = run.model();
  const auto all_have_decided = [&] {
    return std::ranges::none_of(run.execution().processes(), owes_a_decision);
  };
  const auto goes_on = [&] {
    return !run.is_broken() && !rounds.quiescent() && !rounds.saturated() &&
           rounds.next_round() <= last && !all_have_decided();
  };
  while (goes_on()) {
    const Round round = rounds.next_round();
    cause_faults(round);
    // After a fault there may be nothing left to do in that round.
    if (!goes_on() || rounds.next_round() != round) {
      continue;
    }
    const std::uint64_t longest =
        run.counts().events + default_budget(run.execution().ring().size());
    do {
      if (run.counts().events == longest) {
        throw NoVerdict{"endless", fmt::format("round {} does not come to an end", grouped(round))};
      }
      run.take(rounds.next_action());
    } while (!run.is_broken() && !rounds.round_is_over());
  }
  run.judge_if_ended();
  return all_have_decided();
}

void lose_all_in(RunInRounds& run, Channel channel) {
  const Action loss = Action::deliver(channel).as(ActionKind::lose);
  while (!run.is_broken() && run.model().waiting_in(channel) > 0) {
    if (!run.model().allows(loss)) {
      throw NoVerdict{"losses", fmt::format("an execution of the proof would lose more than {} "
                                            "messages, which is the most that the model counts",
                                            grouped(FaultCounts::most_of_a_kind))};
    }
    run.take(loss);
  }
}

std::optional<std::int64_t> decision_in(const Execution& execution) {
  for (const Process& process : execution.processes()) {
    if (!process.crashed && process.has_decided_a_value()) {
      return decided_integer(execution.setup(), process);
    }
  }
  return std::nullopt;
}

std::vector<std::uint32_t> coin_streams_by_id(const Network& network) {
  std::vector<std::uint32_t> streams(network.size());
  std::ranges::transform(network.ids, streams.begin(), number<RawId>);
  return streams;
}

void append_shifted(Actions& steps, const Actions& part, std::size_t shift) {
  for (Action action : part) {
    action.process = position_at(number(action.process) + shift);
    steps.push_back(action);
  }
}

std::vector<RawId> fresh_ids(std::uint64_t first, std::size_t count) {
  std::vector<RawId> ids(count);
  std::ranges::generate(ids, [&] { return RawId{first++}; });
  return ids;
}

}  // namespace ringbound
