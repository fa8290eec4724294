// The way in which the checkers of the proofs with phases rename ids, compare states and take
// steps.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/stepper.hpp"
#include "support/limits.hpp"

namespace ringbound::proving {

// Thrown where a method does not apply.
struct NoProof {
  std::string reason;
};

// Things whose ids are renamed together.
struct Values {
  std::vector<RawId> ids = {};
  std::vector<Object> messages = {};
  std::vector<Process> processes = {};
};

using Names = std::map<RawId, RawId>;

// The messages sent on each of the ports in use, in order.
using Streams = std::vector<std::vector<Object>>;

void check(bool condition, const char* reason);

// With the rules that one step can break. Those on decisions are checked whatever is asked.
Setup with_rules_of_one_step(const Setup& setup);

class Handlers {
 public:
  Handlers(const Algorithm& algorithm, Stepper& stepper, std::vector<Port> ports,
           const Limits& limits)
      : algorithm_(algorithm), stepper_(stepper), ports_(std::move(ports)), limits_(limits) {}

  // In increasing order, and each once.
  std::vector<RawId> ids_in(Values values) const;
  // Every id must have a name.
  Values renamed(Values values, const Names& names) const;
  // Equal exactly for equal values.
  std::string text(Values values) const;
  std::string text(const Streams& streams) const;
  // Equal exactly for values that differ only by a renaming that keeps the order.
  std::string form(const Values& values) const;
  // Every way to put the ids of the two in one order, ties included. The names are even numbers.
  std::vector<std::pair<Names, Names>> merges(const Values& first, const Values& second) const;

  // These two add what is sent to `sent`. A step that breaks a rule ends the proof.
  Process start(RawId id, Handler handler, Streams& sent) const;
  void deliver(Process& process, std::size_t port, const Object& message, Streams& sent) const;
  Streams nothing_sent() const { return Streams(ports_.size()); }

 private:
  void step(Process& process, abi::Call call, Streams& sent) const;

  const Algorithm& algorithm_;
  Stepper& stepper_;
  std::vector<Port> ports_;
  const Limits& limits_;
};

}  // namespace ringbound::proving
