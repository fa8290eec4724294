#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>

#include <ringbound/abi/interface.hpp>
#include <ringbound/fields.hpp>
#include <ringbound/id.hpp>

namespace ringbound {

namespace abi {

[[noreturn, gnu::cold]] inline void reject_port(const Host& host, Port port) {
  throw std::invalid_argument(
      host.is_on_graph ? "send() on port " + std::to_string(port_number(port)) +
                             ", but this process has the degree " + std::to_string(host.degree)
                       : "send() on a port that is neither left nor right");
}

}  // namespace abi

// The ports of one process, in rising order.
class Ports {
 public:
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Port;
    using difference_type = std::ptrdiff_t;
    using pointer = const Port*;
    using reference = Port;

    Port operator*() const { return port_at(number); }
    Iterator& operator++() { return *this = {number + 1}; }
    Iterator operator++(int) { return {number++}; }
    bool operator==(const Iterator&) const = default;

    std::size_t number = 0;
  };

  explicit Ports(std::size_t degree) : degree_(degree) {}

  static Iterator begin() { return {0}; }
  Iterator end() const { return {degree_}; }
  std::size_t size() const { return degree_; }
  Port operator[](std::size_t number) const { return port_at(number); }

 private:
  std::size_t degree_;
};

// All that a process can know and do during one step.
template <class Message>
class Node {
 public:
  explicit Node(abi::Host& host) : host_(host) {}

  Id id() const {
    if (host_.is_anonymous) [[unlikely]] {
      host_.read_own_id();
    }
    return IdAccess::from(host_.self);
  }

  // The message is copied now. It arrives on the neighbour's port that faces this process.
  void send(Port port, const Message& message) {
    if (port_number(port) >= host_.degree) [[unlikely]] {
      abi::reject_port(host_, port);
    }
    host_.send(port, message);
  }

  // This process is the leader. A decision may be repeated, but never changed.
  void elect() { host_.follow(host_.self); }

  // This process knows that it is not the leader. It may still follow().
  void lose() { host_.lose(); }

  // This process has learnt the leader's id. Following its own id is the same as elect().
  void follow(Id leader) { host_.follow(IdAccess::raw(leader)); }

  // The same, with the number that value() gave for the leader's id.
  template <std::integral Number>
  requires(!std::same_as<Number, bool>) void follow(Number leader) {
    host_.follow_number(static_cast<std::uint64_t>(leader));
  }

  // An assertion: if it can be false, the verdict is the violation `property`.
  void require(bool condition, std::string_view text, const char* file = __builtin_FILE(),
               unsigned line = __builtin_LINE()) {
    if (!condition) {
      host_.fail_requirement(text, {file, line});
    }
  }

  // The number of processes. An algorithm that calls this is no longer uniform.
  std::int64_t size() const {
    const std::uint64_t size = host_.size();
    if (size == abi::unknown_size) [[unlikely]] {
      host_.refuse_unknown("reads the ring's size, which cannot be left open in C++");
    }
    return static_cast<std::int64_t>(size);
  }

  // The number of this process's ports, which is 2 on a ring.
  std::size_t degree() const { return host_.degree; }
  Ports ports() const { return Ports(host_.degree); }

  // The weight of the edge at that port.
  std::int64_t weight(Port port) const { return host_.weight(port); }

  // The id of the process behind that port. No lower bound applies to an algorithm that reads it.
  Id neighbour(Port port) const { return IdAccess::from(host_.neighbour(port)); }

  // A number from 0 to sides - 1.
  std::int64_t coin(std::int64_t sides) { return host_.coin(sides); }

  // Synchronous only: the current round, counted from 0.
  std::uint64_t round() const { return host_.round(); }

  // Synchronous only: run `tick` in that round, which may be this one. Rounds from 2^63 on are
  // too far off: a run that gets there is inconclusive.
  void alarm(std::uint64_t round) { host_.alarm(round); }

  // Adds to a cost of the algorithm's own, which `--cost name` asks for. The amount is from 0 to
  // 2^32 - 1. No handler can read the total.
  void count(std::string_view name, std::int64_t amount = 1) { host_.count(name, amount); }

  // The integer that the task gives this process.
  std::int64_t input() const { return host_.input(); }

  // This process's answer to the task: anything that a field can be. The last one counts.
  template <class Value>
  void output(const Value& value) {
    host_.output(erase(value), false);
  }
  void output(const char* text) { output(std::string(text)); }

  // An output that is final. It may be repeated, but never changed.
  template <class Value>
  void decide(const Value& value) {
    host_.output(erase(value), true);
  }
  void decide(const char* text) { decide(std::string(text)); }

  // Asynchronous only: run `timeout` once all have started and no message is in flight. A process
  // has one timer, which is no longer set when it has fired.
  void set_timer() { host_.set_timer(true); }
  void cancel_timer() { host_.set_timer(false); }

  // The value given with `--set name=value`, or else the fallback.
  std::int64_t parameter(std::string_view name, std::int64_t fallback) const {
    return host_.parameter(name, fallback);
  }

 private:
  template <class Value>
  static abi::AnyValue erase(const Value& value) {
    return {&value, [](const void* erased, abi::FieldWriter& writer) {
              abi::Fields::write(writer, *static_cast<const Value*>(erased));
            }};
  }

  abi::Host& host_;
};

}  // namespace ringbound
