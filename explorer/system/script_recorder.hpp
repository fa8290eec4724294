#pragma once

#include "explorer/system/script.hpp"
#include "model/event.hpp"

namespace ringbound {

// Writes down an execution of the plain model as a script.
class ScriptRecorder final : public EventSink {
 public:
  explicit ScriptRecorder(const Ring& ring) : ring_(ring), in_flight_(ring) {
    in_flight_.index_by_number();
  }

  void record(const Event& event) override {
    const MessageNumber message =
        event.delivered != nullptr ? event.delivered->number : MessageNumber{};
    add(event.kind, event.process, message, event.effects.coins);
    for (const Send& send : event.sends) {
      in_flight_.add(ring_.channel_from(event.process, send.port));
    }
  }

  // The error must have its step.
  void end_with(const Error& error) {
    const FailedStep& step = *error.step;
    script.error = error;
    add(*enumerator_named<ActionKind>(step.action), Position{step.position},
        MessageNumber{step.handling ? step.handling->message : 0}, {});
  }

  Script script;

 private:
  struct Numbered {
    MessageNumber number;
  };

  void add(ActionKind kind, Position process, MessageNumber message,
           const std::vector<std::uint64_t>& coins) {
    const Action action =
        names_a_message(kind) ? in_flight_.delivery_of(message)->as(kind) : Action{kind, process};
    if (removes_a_message(kind)) {
      in_flight_.take(action);
    }
    script.steps.push_back({action, coins});
  }

  const Ring& ring_;
  MessageLog<Numbered> in_flight_;
};

}  // namespace ringbound
