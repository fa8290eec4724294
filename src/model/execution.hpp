#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "model/agreement.hpp"
#include "model/event.hpp"
#include "model/invariant_watch.hpp"
#include "model/stepper.hpp"
#include "support/fifo.hpp"

namespace ringbound {

// The running totals of an execution.
struct Counts {
  std::uint64_t events = 0;
  std::uint64_t sent = 0;
  std::uint64_t delivered = 0;
  std::uint64_t coins = 0;
  Tally decisions;           // Of the processes that have decided, and not stopped.
  std::uint64_t passed = 0;  // Through a crashed process. They are neither sent nor delivered.
  std::int64_t gained = 0;   // By duplicates, less the messages that were lost or vanished.
  std::uint64_t faults = 0;

  std::uint64_t in_flight() const { return sent + gained - delivered; }
  MessageNumber next_message() const { return MessageNumber{sent + passed}; }
};

// The processes of one network, stepped in place and judged by the rules. It holds no messages: for
// each send, `post(channel)` returns the Envelope& to put it in, and a schedule decides what is
// delivered when.
class Execution {
 public:
  // The setup, the choices and the sink must outlive it.
  Execution(const Setup& setup, Ring ring, Choices& choices, EventSink* sink = nullptr);

  template <class Post>
  void start(Position position, Post&& post) {
    step(ActionKind::start, position, {Handler::start}, nullptr, post);
  }

  // The envelope is not used once `post` has been called.
  template <class Post>
  [[gnu::always_inline]] void deliver(const Envelope& envelope, Post&& post) {
    ++counts_.delivered;
    step(ActionKind::deliver, receiver_of(envelope.channel),
         {Handler::receive, port_of(envelope.channel), &envelope.body}, &envelope, post);
  }

  // Delivers from 1 to `most` of the oldest messages, of a queue that every message has gone into.
  void deliver_oldest(Fifo<Envelope>& in_flight, std::uint64_t most, const Limits& limits);

  // On a large ring most of a step's time is the wait for its process to come from memory. It
  // must be inlined, or GCC drops the call as one that has no effect.
  [[gnu::always_inline]] void prefetch_for(const Fifo<Envelope>& queue) const {
    constexpr std::size_t lead = 8;
    if (queue.size() > lead) {
      const Process& receiver = process(receiver_of(queue[lead].channel));
      wiring_.prefetch(queue[lead].channel);
      __builtin_prefetch(&receiver.state);
      __builtin_prefetch(&receiver.started);
    }
  }

  template <class Post>
  void tick(Position position, Post&& post) {
    step(ActionKind::tick, position, {Handler::tick}, nullptr, post);
  }

  // A timeout, a fault or a pass.
  void take_unusual(ActionKind kind, Position position, const Envelope* message,
                    const std::function<Envelope&(Channel)>& post);
  // For a message to a process that has stopped, which the caller has dropped.
  void note_vanished(MessageNumber message) {
    --counts_.gained;
    clock_.note_vanished(message);
  }
  void allow_timers() { stepper_.allow_timers(); }

  // Call it after each step, if the rule is checked, with the process of the action.
  void judge_invariant(Position acted,
                       const std::function<InvariantWatch::Incoming(Position)>& incoming);

  // Applies the rules on how an execution ends. Call it when no step is left.
  void judge_end();
  // Reports a process that has decided no value, if there is one. `when` begins the sentence.
  void judge_all_decided(const std::string& when);
  // Keeps the violation, unless there is an earlier one. Steps may go on after either.
  void report(Violation violation);
  const std::optional<Violation>& violation() const { return violation_; }

  // Where `livelock` is not checked: the events from this one on come again for ever, and break no
  // rule. Such an execution has no end to judge.
  void note_loop(std::uint64_t event) { loop_ = event; }
  std::optional<std::uint64_t> loop() const { return loop_; }

  // Where the next step would fail.
  FailedStep failed_step(ActionKind kind, Position position, const Envelope* delivered) const;

  const Setup& setup() const { return setup_; }
  const Ring& ring() const { return ring_; }
  const Wiring& wiring() const { return wiring_; }
  const Counts& counts() const { return counts_; }
  std::span<const Process> processes() const { return processes_; }
  const Process& process(Position position) const { return processes_[number(position)]; }
  // "process 1 (id 4)"
  std::string name_process(Position position) const;
  // Visits those of the process's neighbours that its last step may have sent a message to.
  template <class Visit>
  void visit_reached(Position position, Visit visit) {
    if (!ring_.is_graph()) {
      visit(wiring_.neighbour(position, Port::left));
      visit(wiring_.neighbour(position, Port::right));
      return;
    }
    for (const Send& send : stepper_.sends()) {
      visit(wiring_.neighbour(stepper_.position(), send.port));
    }
  }
  Position last_to_step() const { return stepper_.position(); }
  // The last handler's. Their bodies have been moved away.
  std::span<const Send> last_sends() { return stepper_.sends(); }
  // Without one that has stopped.
  std::vector<Position> leaders() const;
  // For each process, or for none if none has an output.
  std::vector<SharedTaskData> outputs() const;
  Features observed() const { return stepper_.observed(); }
  const Effects& last_effects() const { return stepper_.effects(); }
  // Time and bits slow a step down, so they stay 0 unless the setup's cost is that one, or this is
  // called before the first step.
  void measure_every_cost() { measures_ = measures_bits_ = true; }
  Costs costs() const;
  std::uint64_t cost() const { return costs()[setup_.cost]; }
  void set_round(Round round) {
    stepper_.set_round(round);
    clock_.set_round(round);
  }

 protected:
  // For executions that rewire their processes or take steps back.
  void hide_links() { stepper_.hide_links(); }
  std::vector<Process> processes_;
  Wiring wiring_;
  Counts counts_;
  std::optional<Violation> violation_;

 private:
  template <class Post>
  [[gnu::always_inline]] void step(ActionKind kind, Position position, abi::Call call,
                                   const Envelope* delivered, Post& post) {
    try {
      stepper_.step(processes_[number(position)], position, call);
    } catch (Error& error) {
      error.step = failed_step(kind, position, delivered);
      throw;
    }
    finish_step(kind, position, delivered, post);
  }

  template <class Post>
  [[gnu::always_inline]] void finish_step(ActionKind kind, Position position,
                                          const Envelope* delivered, const Post& post) {
    if (stepper_.has_effects() || sink_ != nullptr) [[unlikely]] {
      attend_to(kind, position, delivered);
    }
    if (measures_) {
      note_time(kind, kind == ActionKind::start, delivered);
      bits_ += measures_bits_ ? stepper_.bits_sent() : 0;
    }
    for (Send& send : stepper_.sends()) {
      const Channel channel = wiring_.channel_from(position, send.port);
      post(channel).fill(counts_.next_message(), channel, std::move(send.body));
      ++counts_.sent;
    }
    if (!rules_.allow_messages(counts_.sent)) [[unlikely]] {
      report_excess(position);
    }
    ++counts_.events;
  }

  // A delivery has already been counted.
  [[gnu::always_inline]] void note_time(ActionKind kind, bool could_start,
                                        const Envelope* message) {
    clock_.note(kind, could_start, message != nullptr ? message->number : MessageNumber{},
                number(counts_.next_message()),
                counts_.in_flight() + (kind == ActionKind::deliver ? 1 : 0));
  }

  void count_usual_steps(const Fifo<Envelope>& in_flight);
  void attend_to(ActionKind kind, Position position, const Envelope* delivered);
  void judge_effects(Position position);
  void judge_end_by_task();
  void judge_decided_value(Position position);
  void recount_decisions();
  void report_excess(Position position);

  const Setup& setup_;
  Specification rules_;
  std::shared_ptr<const Network> shared_ring_;  // The stepper of a copy refers to it too.
  const Network& ring_;
  Choices& choices_;
  EventSink* sink_;
  Stepper stepper_;
  bool measures_bits_;
  bool measures_;
  Clock clock_;
  Agreement agreement_;
  InvariantWatch invariant_;
  std::uint64_t bits_ = 0;
  std::optional<std::uint64_t> loop_;
};

}  // namespace ringbound
