// What one step does. Every engine steps through this class.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "model/action.hpp"
#include "model/choices.hpp"
#include "model/outbox.hpp"
#include "model/setup.hpp"
#include "model/task_data.hpp"
#include "support/error.hpp"
#include "support/platform.hpp"

namespace ringbound {

struct Process {
  Object state;
  RawId id = RawId::unset;
  // The id that it follows: its own if it is the leader, unset while it is undecided.
  RawId decision = RawId::unset;
  std::uint32_t coins_drawn = 0;  // No part of a configuration.
  bool started = false;
  bool has_timer = false;
  bool crashed = false;
  bool has_lost : 1 = false;     // False again once it follows.
  bool is_passive : 1 = false;   // It is no initiator, and no message has reached it yet.
  bool has_stopped : 1 = false;  // Then it has `crashed` too.
  SharedTaskData task = {};      // Null without an input or an output.

  bool is_leader() const { return decision == id; }
  bool has_decided_a_value() const { return task && task->is_final; }
  bool must_start() const { return !started && !is_passive; }
  Readiness readiness(Inbox inbox) const {
    return {!must_start(), inbox, has_timer, decision != RawId::unset, crashed};
  }
  void add_to(Tally& tally) const { tally.add(id, decision, has_lost); }
  void write_decision(abi::FieldWriter& writer) const {
    has_lost ? writer.text("lost") : writer.id(decision);
  }
  // By a crash or a stop.
  void end(ActionKind kind) {
    crashed = true;
    has_stopped = kind == ActionKind::stop;
    has_timer = false;
  }
};

// The action must run one.
constexpr Handler handler_of(ActionKind kind) {
  if (gives_a_message(kind)) {
    return Handler::receive;
  }
  if (kind == ActionKind::start || kind == ActionKind::tick) {
    return kind == ActionKind::start ? Handler::start : Handler::tick;
  }
  return Handler::timeout;
}

// A rule that one step breaks on its own. The text continues "process 3 (id 7) ...".
struct Breach {
  ViolationKind kind;
  std::string text;
};

// What a step did besides sending and changing its process.
struct Effects {
  bool decided = false;
  bool lost = false;
  bool woken = false;
  bool has_output = false;
  bool output_is_final = false;
  bool elects_in_vain = false;  // It has lost or follows another already, and that stays.
  std::vector<std::uint64_t> coins;
  std::vector<Round> alarms;
  std::optional<Breach> breach;

  bool has_any_decision() const { return decided || lost || output_is_final; }
};

// An alarm from here on is too far off: it is kept as this round, which no run reaches.
inline constexpr Round saturated_round = Round{1} << 63;

class Stepper final : public Outbox {
 public:
  static constexpr std::size_t most_coins_and_alarms = std::size_t{1} << 16;
  static constexpr std::size_t most_cost_names = 1024;

  // For processes of a ring that have no place in it, and so no weights and no neighbours.
  Stepper(const Setup& setup, std::size_t ring_size, Choices& choices)
      : setup_(setup), algorithm_(*setup.algorithm), ring_size_(ring_size), choices_(choices) {
    is_anonymous = setup.is_anonymous();
  }
  // The network must outlive it.
  Stepper(const Setup& setup, const Network& network, Choices& choices)
      : Stepper(setup, network.told_size != 0 ? to_size(network.told_size) : network.size(),
                choices) {
    network_ = &network;
    is_on_graph = sends_left_freely_ = network.is_graph();
  }

  Process fresh_process(RawId id, std::optional<std::int64_t> input = {}) const;
  Process fresh_process(const Ring& ring, Position position) const;
  // Only a caller that can fire them may let handlers set timers.
  void allow_timers() { allows_timers_ = true; }
  // For a caller whose links are not yet those of the network.
  void hide_links() { hides_links_ = true; }

  // Runs a handler on the process in place; for a message to a process that has
  // not started, `wake`, or else `start`, and then `receive`. Throws Error if the algorithm fails.
  [[gnu::always_inline]] void step(Process& process, Position position, abi::Call call) {
    begin_step(process, position);
    try {
      if (!process.started || call.handler == Handler::timeout) [[unlikely]] {
        prepare(call);
      }
      algorithm_.handle(call, process.state, *this);
    } catch (...) {
      rethrow_as_error();
    }
    if (has_effects_ && misuse_) [[unlikely]] {
      std::rethrow_exception(misuse_);
    }
  }

  // False for most steps, whose effects() are empty.
  bool has_effects() const { return has_effects_; }
  Position position() const { return position_; }
  const Effects& effects() const { return effects_; }
  // All that the steps so far have been seen to do.
  Features observed() const { return observed_; }
  const OwnCosts& own_costs() const { return own_costs_; }
  // Of the last step's sends, before their bodies are moved away.
  [[gnu::always_inline]] std::uint64_t bits_sent() {
    std::uint64_t bits = 0;
    for (const Send& send : sends()) {
      bits += algorithm_.message_bits(send.body, ring_size_);
    }
    return bits;
  }

  // Makes the steps synchronous.
  void set_round(Round round) { round_ = round; }
  const std::optional<Round>& current_round() const { return round_; }

  void note_port(Port port) override;
  void follow(RawId leader) override;
  void lose() override;
  void fail_requirement(std::string_view text, abi::SourceLocation location) override;
  void meet_rival(RawId rival) override;
  std::uint64_t size() override;
  std::int64_t weight(Port port) override;
  RawId neighbour(Port port) override;
  std::int64_t coin(std::int64_t sides) override;
  std::uint64_t round() override;
  void alarm(std::uint64_t round) override;
  void count(std::string_view name, std::int64_t amount) override;
  void read_own_id() override;
  std::int64_t input() override;
  void output(abi::AnyValue value, bool is_final) override;
  void set_timer(bool is_set) override;
  std::int64_t parameter(std::string_view name, std::int64_t fallback) override;
  bool less(RawId first, RawId second) override;
  // A symbol has no value: the step is given up with an Interruption, once `value` is observed.
  std::uint64_t value(RawId id) override;
  bool test_unknown(std::int64_t other) override { return choices_.test_unknown(other); }
  void refuse_unknown(std::string_view deed) override { misuse(std::string(deed)); }
  abi::Integer calculate(abi::Calculation asked) override;

 private:
  [[gnu::always_inline]] void begin_step(Process& process, Position position) {
    if (has_effects_) [[unlikely]] {
      clear_effects();
    }
    clear_sends();
    self = process.id;
    process_ = &process;
    position_ = position;
    if (is_on_graph) [[unlikely]] {
      degree = network_->degree(position);
    }
  }
  void prepare(abi::Call call);
  void change_decision_to(RawId leader);
  void check_link_is_known(Port port, Feature feature, std::string_view deed);
  void check_cost_name(std::string_view name);
  void clear_effects();
  Effects& add_effect();
  void observe(Feature feature, std::string_view deed);
  void breach(ViolationKind kind, std::string text);
  void make_room() override;
  [[noreturn]] void misuse(const std::string& message, ErrorKind kind = ErrorKind::exception);
  [[noreturn]] static void rethrow_as_error();

  const Setup& setup_;
  const Algorithm& algorithm_;
  std::size_t ring_size_;
  Choices& choices_;
  const Network* network_ = nullptr;
  Process* process_ = nullptr;
  Position position_{};
  bool has_effects_ = false;
  bool allows_timers_ = false;
  bool hides_links_ = false;
  Features observed_;
  std::optional<Round> round_;
  // Kept as well as thrown, in case the handler catches it.
  std::exception_ptr misuse_;
  Effects effects_;
  OwnCosts own_costs_;
};

}  // namespace ringbound
