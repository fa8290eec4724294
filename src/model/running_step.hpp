// Lets what a handler prints be told apart by its step, at no cost to steps that print nothing.
#pragma once

#include <string>
#include <utility>

namespace ringbound {

class Execution;

// While it lives, this thread runs handlers only for that execution.
class RunningStep {
 public:
  explicit RunningStep(const Execution& execution) : outer_(std::exchange(current_, &execution)) {}
  RunningStep(const RunningStep&) = delete;
  RunningStep& operator=(const RunningStep&) = delete;
  ~RunningStep() { current_ = outer_; }

  // "step 5, process 3 (id 7)", or nothing if it is not known.
  static std::string name();

 private:
  static thread_local const Execution* current_;
  const Execution* outer_;
};

}  // namespace ringbound
