// The rules of the built-in tasks, consensus and coordinated attack, on the values that processes
// decide. Every engine asks here.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "model/stepper.hpp"

namespace ringbound {

class Task;

// Takes the inputs, and then the decisions one by one.
class Agreement {
 public:
  // A rule that is broken. The text continues "process 3 (id 7) ...", and then comes the `other`.
  struct Dissent {
    ViolationKind kind;
    std::string text;
    std::optional<Position> other = {};
  };

  void add_input(const Setup& setup, const Process& process);
  // The process must have decided, and not have stopped. `has_fault` is whether any has happened.
  std::optional<Dissent> add_decision(const Setup& setup, Position position, const Process& process,
                                      bool has_fault);
  // For when a process that has decided stops.
  void forget_decisions() { first_.reset(); }

 private:
  struct Value {
    std::string key;
    std::optional<std::int64_t> integer;

    std::string text() const;
  };
  struct Decision {
    Position position;
    Value value;
  };

  std::string why_invalid(Problem problem, const Value& value, bool has_fault) const;

  std::set<std::int64_t> inputs_;
  std::optional<Decision> first_;
};

// Whether a configuration keeps those rules. One that `has_ended` needs all decisions too.
bool keeps_agreement(const Setup& setup, std::span<const Process* const> processes, bool has_fault,
                     bool has_ended);

inline bool owes_a_decision(const Process& process) {
  return !process.crashed && !process.has_decided_a_value();
}

// False and True count as 0 and 1. Nothing if the process has decided no integer.
std::optional<std::int64_t> decided_integer(const Setup& setup, const Process& process);

// The problem, if that is the name of a built-in task.
std::optional<Problem> built_in_task_named(std::string_view name);
// It gives the inputs 0 and 1. The rules are those of Specification::problem.
std::shared_ptr<const Task> task_of_agreement();

}  // namespace ringbound
