#pragma once

#include <span>
#include <vector>

#include <ringbound/abi/interface.hpp>

namespace ringbound {

using abi::Send;

// A host that keeps the sends of one step.
class Outbox : public abi::Host {
 public:
  static constexpr std::size_t most_sends = std::size_t{1} << 20;

  Outbox() = default;
  // The copy has no sends: its pointers must not lead into the original.
  Outbox(const Outbox& other) : Outbox() { stand_in_for(other); }
  Outbox& operator=(const Outbox&) = delete;

  // The caller may move the bodies away.
  std::span<Send> sends() { return {slots_.data(), next_send_}; }
  void clear_sends() { next_send_ = slots_.data(); }

 protected:
  ~Outbox() = default;
  void stand_in_for(const abi::Host& other) {
    is_anonymous = other.is_anonymous;
    is_on_graph = other.is_on_graph;
    degree = other.degree;
  }

  // Throws a handler-limit error past `most_sends`, unless that is only a few for each port.
  void make_room() override;

 private:
  std::vector<Send> slots_;
};

// Passes all but the sends on to another host. The base of hosts that wrap an algorithm.
class ForwardingHost : public Outbox {
 public:
  explicit ForwardingHost(abi::Host& outer) : outer_(outer) {
    self = outer.self;
    stand_in_for(outer);
  }
  virtual ~ForwardingHost() = default;

  void note_port(Port port) override { outer_.note_port(port); }
  void follow(abi::RawId leader) override { outer_.follow(leader); }
  void lose() override { outer_.lose(); }
  void fail_requirement(std::string_view text, abi::SourceLocation location) override {
    outer_.fail_requirement(text, location);
  }
  void meet_rival(abi::RawId rival) override { outer_.meet_rival(rival); }
  std::uint64_t size() override { return outer_.size(); }
  std::int64_t weight(Port port) override { return outer_.weight(port); }
  abi::RawId neighbour(Port port) override { return outer_.neighbour(port); }
  std::int64_t coin(std::int64_t sides) override { return outer_.coin(sides); }
  std::uint64_t round() override { return outer_.round(); }
  void alarm(std::uint64_t round) override { outer_.alarm(round); }
  void count(std::string_view name, std::int64_t amount) override { outer_.count(name, amount); }
  void read_own_id() override { outer_.read_own_id(); }
  std::int64_t input() override { return outer_.input(); }
  void output(abi::AnyValue value, bool is_final) override { outer_.output(value, is_final); }
  void set_timer(bool is_set) override { outer_.set_timer(is_set); }
  std::int64_t parameter(std::string_view name, std::int64_t fallback) override {
    return outer_.parameter(name, fallback);
  }
  bool less(abi::RawId first, abi::RawId second) override { return outer_.less(first, second); }
  std::uint64_t value(abi::RawId id) override { return outer_.value(id); }
  bool test_unknown(std::int64_t other) override { return outer_.test_unknown(other); }
  void refuse_unknown(std::string_view deed) override { outer_.refuse_unknown(deed); }
  abi::Integer calculate(abi::Calculation asked) override { return outer_.calculate(asked); }

 private:
  abi::Host& outer_;
};

}  // namespace ringbound
