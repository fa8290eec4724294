// What a scheduler can choose, and when it may. In rounds it chooses only faults: see Rounds.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "model/action_kind.hpp"
#include "model/ring.hpp"
#include "model/setup.hpp"

namespace ringbound {

struct Action {
  ActionKind kind = ActionKind::start;
  Position process{};
  // If it names a message: the port, and the message's place in that channel as MessageLog counts.
  Port port = Port::left;
  std::size_t place = 0;

  static Action start(Position process) { return {ActionKind::start, process}; }
  static Action deliver(Channel channel, std::size_t place = 0) {
    return {ActionKind::deliver, receiver_of(channel), port_of(channel), place};
  }
  Action as(ActionKind other) const { return {other, process, port, place}; }

  Channel channel() const { return channel_into(process, port); }
  bool operator==(const Action&) const = default;
};

// The messages on their way to a process, and the number of channels that they are in.
struct Inbox {
  std::size_t messages = 0;
  std::size_t channels = 0;

  void add_channel(std::size_t length) {
    messages += length;
    channels += length > 0 ? 1 : 0;
  }
};

// All that matters of a process to which actions it has.
struct Readiness {
  // Or it is no initiator. To a scheduler that is the same: all that it can do is to receive.
  bool started = false;
  Inbox inbox = {};
  bool has_timer = false;
  bool has_decided = false;
  bool crashed = false;
};

// All that matters of the rest of the ring.
struct RingReadiness {
  bool is_quiet = true;  // All initiators have started, and no message is in flight.
  bool has_timer = false;
  std::size_t alive = 0;
  FaultCounts spent = {};

  void add(const Readiness& process) {
    is_quiet = is_quiet && (process.started || process.crashed) && process.inbox.messages == 0;
    has_timer = has_timer || process.has_timer;
    alive += process.crashed ? 0 : 1;
  }
  bool has_ended() const { return is_quiet && !has_timer; }
  // `can_go_on()` says whether any action but a fault is enabled.
  template <class CanGoOn>
  bool breaks_deadlock_rule(const Specification& rules, CanGoOn can_go_on) const {
    return rules.checks(ViolationKind::deadlock) && !has_ended() && !can_go_on();
  }
};

// Which actions are enabled in the asynchronous model. An action is if its process offers it, the
// ring allows it, and its sends fit.
class EnabledActions {
 public:
  EnabledActions(const Setup& setup, Channels channels)
      : can_be_woken_(setup.can_be_woken()),
        within_reach_(channels == Channels::fifo ? 1 : SIZE_MAX),
        budget_(setup.faults),
        capacity_(setup.capacity) {}

  static bool can_start(const Readiness& process) { return !process.started && !process.crashed; }
  bool can_receive(bool started) const { return started || can_be_woken_; }

  // For an action that names a message, it is offered at each place before this one, in a channel
  // in which so many are `waiting`. For any other, this is 1 if it is offered.
  std::size_t offered(ActionKind kind, const Readiness& process, std::size_t waiting = 0) const {
    if (const std::optional<Fault> fault = fault_spent_by(kind); fault && !budget_.allows(*fault)) {
      return 0;
    }
    switch (kind) {
      case ActionKind::start:
        return can_start(process) ? 1 : 0;
      case ActionKind::deliver:
      case ActionKind::duplicate:
        return can_receive(process.started) && !process.crashed ? std::min(waiting, within_reach_)
                                                                : 0;
      case ActionKind::pass:
        return process.crashed ? std::min(waiting, within_reach_) : 0;
      case ActionKind::timeout:
      case ActionKind::early:
        return process.has_timer ? 1 : 0;
      case ActionKind::lose:
        return waiting;
      case ActionKind::crash:
        return process.has_decided || process.crashed ? 0 : 1;
      case ActionKind::stop:
        return process.crashed ? 0 : 1;
      case ActionKind::tick:
        break;
    }
    return 0;
  }

  // A fault cannot be spent once the execution has ended, and a ring needs one process.
  bool allows(ActionKind kind, const RingReadiness& ring) const {
    const std::optional<Fault> fault = fault_spent_by(kind);
    if (!fault) {
      return kind != ActionKind::timeout || ring.is_quiet;
    }
    return budget_.allows(*fault, ring.spent) && !ring.has_ended() &&
           (kind != ActionKind::early || !ring.is_quiet) &&
           (!ends_a_process(kind) || ring.alive > 1);
  }

  // Whether the action can send so many into a channel in which so many wait. With coins, `sent` is
  // the most that it can send.
  bool fits(const Action& action, Channel channel, std::size_t waiting, std::size_t sent) const {
    const bool makes_room = removes_a_message(action.kind) && action.channel() == channel;
    return waiting - (makes_room ? 1 : 0) + sent <= capacity_;
  }

  // With no timer, fault or capacity, these two give all the actions of a process: the deliveries,
  // channel by channel, and then the start.
  std::size_t count(const Readiness& process) const {
    const bool receives = offered(ActionKind::deliver, process, 1) > 0;
    const std::size_t reached =
        within_reach_ == 1 ? process.inbox.channels : process.inbox.messages;
    return (receives ? reached : 0) + offered(ActionKind::start, process);
  }
  // `ports` are those that have a message, and `waiting_at(port)` says how many.
  template <class WaitingAt>
  Action at(std::size_t index, Position position, const Readiness& process,
            std::span<const Port> ports, WaitingAt waiting_at) const {
    if (index + offered(ActionKind::start, process) >= count(process) && can_start(process)) {
      return Action::start(position);
    }
    std::size_t channel = within_reach_ == 1 ? std::exchange(index, 0) : 0;
    while (index >= waiting_at(ports[channel])) {
      index -= waiting_at(ports[channel++]);
    }
    return Action::deliver(channel_into(position, ports[channel]), index);
  }

 private:
  bool can_be_woken_;
  std::size_t within_reach_;
  FaultBudget budget_;
  std::uint64_t capacity_;
};

}  // namespace ringbound
