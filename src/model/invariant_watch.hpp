// A task's invariant along one execution. It depends only on what it reads, so it is asked again
// only after a step that has changed one of those values.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/stepper.hpp"

namespace ringbound {

struct Judgement;

class InvariantWatch {
 public:
  using Incoming = std::vector<std::vector<const Object*>>;  // By port, oldest first.

  struct Configuration {
    const Setup& setup;
    const Network& network;
    std::span<const Process> processes;
    const std::function<Incoming(Position)>& incoming;
  };

  InvariantWatch();
  // A copy knows nothing yet, so that it is cheap.
  InvariantWatch(const InvariantWatch& other);
  InvariantWatch& operator=(const InvariantWatch&) = delete;
  ~InvariantWatch();

  // For each process, other than the one that has acted, whose channels may have changed.
  void note_reached(Position position) { reached_.push_back(position); }
  // Call it after every step.
  Judgement judge(const Configuration& now, Position acted);

 private:
  class Memory;

  std::unique_ptr<Memory> memory_;
  std::vector<Position> reached_;
};

}  // namespace ringbound
