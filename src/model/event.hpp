#pragma once

#include <optional>
#include <span>

#include "model/action.hpp"
#include "model/stepper.hpp"

namespace ringbound {

struct Envelope {
  Object body;
  MessageNumber number{};
  Channel channel{};

  // Quicker than an assignment, which would move the body twice.
  void fill(MessageNumber new_number, Channel new_channel, Object&& new_body) {
    number = new_number;
    channel = new_channel;
    body = std::move(new_body);
  }
};

// One step of an execution. It refers to the execution's own data, so it lasts only for the call.
struct Event {
  ActionKind kind;
  Position process;
  const Envelope* delivered;  // Null unless the kind names a message.
  std::optional<Round> round;
  std::span<const Send> sends;
  MessageNumber first_send;  // The other sends follow in order.
  const Effects& effects;
  const Process& after;
  bool is_on_graph = false;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  // Called once, before the first event.
  virtual void begin(const Ring& /*ring*/) {}
  virtual void record(const Event& event) = 0;
  // Whether it has begun to drop events.
  virtual bool truncated() const { return false; }
};

}  // namespace ringbound
