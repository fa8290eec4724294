#include "trace/replay/player.hpp"

#include "model/asynchronous_execution.hpp"
#include "model/schedules/rounds.hpp"
#include "trace/replay/false_claim.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

template <class Model, class... Options>
std::string key_of(const Model& model, Options... options) {
  Key key(*model.execution().setup().algorithm);
  model.write(key, options...);
  return key.bytes();
}

class AsynchronousPlayer final : public Player {
 public:
  AsynchronousPlayer(const Setup& setup, const Ring& ring, Choices& choices, EventSink& sink)
      : model_(setup, ring, choices, &sink) {
    model_.index_messages_by_number();
  }

  std::optional<Edge> play(const TraceEvent& event) override {
    if (event.kind == ActionKind::tick || execution().setup().is_synchronous()) {
      refute(event.index, "event {} has no round, but `tick` runs only in rounds", event.index);
    }
    const Action action = action_in(event);
    model_.take(action);
    if (names_a_message(action.kind)) {
      return execution().ring().edge_of(action.channel());
    }
    return std::nullopt;
  }

  // A trace need not say which of the process's actions failed, so each is tried on a copy.
  NextStep try_step_of(Position position, std::optional<MessageNumber> message) override {
    NextStep outcome = NextStep::succeeds;
    std::vector<Action> actions = model_.actions_of(position, false);
    std::ranges::copy(model_.actions_of(position, true), std::back_inserter(actions));
    for (const Action& action : actions) {
      const Envelope* delivered = model_.delivered_by(action);
      if (!runs_a_handler(action.kind) || (message && delivered != deliverable(*message))) {
        continue;
      }
      const abi::Call call{handler_of(action.kind), action.port,
                           delivered != nullptr ? &delivered->body : nullptr};
      RecordedCoins no_coins;
      Stepper stepper(execution().setup(), execution().ring(), no_coins);
      stepper.allow_timers();
      Process copy = execution().process(position);
      try {
        stepper.step(copy, position, call);
      } catch (const Error& error) {
        if (error.kind == ErrorKind::exception) {
          return NextStep::throws;
        }
        outcome = NextStep::unknown;
      }
      outcome = stepper.observed().has(Feature::coin) ? NextStep::unknown : outcome;
    }
    return outcome;
  }

  const Envelope* deliverable(MessageNumber message) const override {
    const std::optional<Action> delivery = model_.in_flight().delivery_of(message);
    return delivery &&
                   (model_.allows(*delivery) || model_.allows(delivery->as(ActionKind::duplicate)))
               ? model_.delivered_by(*delivery)
               : nullptr;
  }

  bool quiescent() const override { return model_.quiescent(); }
  Execution& execution() override { return model_.execution(); }
  void mark() override { mark_ = key_of(model_); }
  bool is_at_mark() const override { return mark_ == key_of(model_); }
  const AsynchronousExecution* asynchronous() const override { return &model_; }

 private:
  Action action_in(const TraceEvent& event) const {
    if (!names_a_message(event.kind)) {
      const Action action{event.kind, event.process};
      if (!model_.allows(action)) {
        refute(event.index, "event {} {} process {}, {}", event.index,
               event.kind == ActionKind::start   ? "starts"
               : event.kind == ActionKind::crash ? "crashes"
               : event.kind == ActionKind::stop  ? "stops"
                                                 : "fires the timer of",
               number(event.process), why_not(action));
      }
      return action;
    }
    const std::optional<Action> delivery = model_.in_flight().delivery_of(event.message);
    const bool is_there = delivery && delivery->process == event.process;
    if (!is_there || !model_.allows(delivery->as(event.kind))) {
      refute(event.index, "event {} {} message {} to process {}, {}", event.index,
             verb_for_message(event.kind), number(event.message), number(event.process),
             is_there ? why_not(delivery->as(event.kind)) : "but it is not on its way there");
    }
    return delivery->as(event.kind);
  }

  std::string why_not(const Action& action) const {
    const Execution& execution = model_.execution();
    const Process& process = execution.process(action.process);
    const std::optional<Fault> fault = fault_spent_by(action.kind);
    if (fault && !execution.setup().faults.allows(*fault, model_.ring_readiness().spent)) {
      return "but the budget of such faults is spent";
    }
    if (action.kind != ActionKind::lose && process.crashed != (action.kind == ActionKind::pass)) {
      return process.crashed ? "which has crashed" : "which has not crashed";
    }
    if (action.kind == ActionKind::start && !process.must_start()) {
      return process.started ? "which has started already" : "which is no initiator";
    }
    if (gives_a_message(action.kind) && process.must_start() && !execution.setup().can_be_woken()) {
      return "which has not started";
    }
    if (action.place > 0 && execution.ring().channels == Channels::fifo) {
      return fmt::format("ahead of message {} on a FIFO channel",
                         number(model_.in_flight()[action.channel()][0].number));
    }
    return "but the model does not allow that now";
  }

  AsynchronousExecution model_;
  std::string mark_;
};

class RoundsPlayer final : public Player {
 public:
  RoundsPlayer(const Setup& setup, const Ring& ring, Choices& choices, EventSink& sink)
      : model_(setup, ring, choices, &sink) {}

  // But for faults, there is only one step to take. The sink finds out whether it is the trace's.
  std::optional<Edge> play(const TraceEvent& event) override {
    if (model_.quiescent() || model_.saturated()) {
      refute(event.index, "event {} comes after the execution has ended", event.index);
    }
    if (!fault_spent_by(event.kind)) {
      model_.step();
      return std::nullopt;
    }
    const std::optional<Action> fault = event.kind == ActionKind::lose
                                            ? model_.loss_of(event.message)
                                            : Action{event.kind, event.process};
    if (!fault || !model_.allows(*fault)) {
      refute(event.index, "event {} is a fault ({}) that the model does not allow now", event.index,
             name_of(event.kind));
    }
    model_.take(*fault);
    return std::nullopt;
  }

  bool step_on() override {
    if (model_.quiescent() || model_.saturated()) {
      return false;
    }
    try {
      model_.step();
    } catch (const Error& error) {
      failure_ = error;
    }
    return !failure_;
  }

  const Envelope* deliverable(MessageNumber message) const override {
    const Envelope* next = model_.delivered_by({});
    return next != nullptr && next->number == message ? next : nullptr;
  }

  NextStep try_step_of(Position position, std::optional<MessageNumber> /*message*/) override {
    step_on();
    if (failure_ && failure_->kind == ErrorKind::exception &&
        failure_->step->position == number(position)) {
      return NextStep::throws;
    }
    const bool is_unknown = execution().observed().has(Feature::coin) ||
                            (failure_ && failure_->kind != ErrorKind::exception);
    return is_unknown ? NextStep::unknown : NextStep::succeeds;
  }

  bool quiescent() const override { return model_.quiescent(); }
  Execution& execution() override { return model_.execution(); }
  bool saturated() const override { return model_.saturated(); }
  bool round_is_over() const override { return model_.round_is_over(); }
  std::optional<Round> last_eventful_round() const override { return model_.last_eventful_round(); }

  // The algorithm may first read the round after the mark.
  void mark() override { marks_ = {key_of(model_, false), key_of(model_, true)}; }
  bool is_at_mark() const override {
    const bool reads_round = model_.execution().observed().has(Feature::round);
    return key_of(model_, reads_round) == marks_.at(reads_round ? 1 : 0);
  }

 private:
  Rounds model_;
  std::array<std::string, 2> marks_;
  std::optional<Error> failure_;
};

}  // namespace

std::unique_ptr<Player> make_player(bool in_rounds, const Setup& setup, const Ring& ring,
                                    Choices& choices, EventSink& sink) {
  if (in_rounds) {
    return std::make_unique<RoundsPlayer>(setup, ring, choices, sink);
  }
  return std::make_unique<AsynchronousPlayer>(setup, ring, choices, sink);
}

}  // namespace ringbound
