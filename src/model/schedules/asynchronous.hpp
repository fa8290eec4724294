// The asynchronous schedules of a whole ring, in the form that drive() takes.
#pragma once

#include <vector>

#include "model/asynchronous_execution.hpp"
#include "model/growth.hpp"
#include "support/random.hpp"

namespace ringbound {

class OldestFirst {
 public:
  OldestFirst(const Setup& setup, Ring ring, Choices& choices, EventSink* sink = nullptr)
      : execution_(setup, std::move(ring), choices, sink),
        unstarted_(execution_.ring().initiator_count()) {}

  Execution& execution() { return execution_; }
  bool quiescent() const { return in_flight_.empty() && unstarted_ == 0; }

  void take_steps(std::uint64_t most, const Limits& limits) {
    if (unstarted_ == 0) {
      return execution_.deliver_oldest(in_flight_, most, limits);
    }
    --unstarted_;
    next_to_start_ = execution_.ring().next_initiator(next_to_start_);
    execution_.start(position_at(next_to_start_++),
                     [this](Channel /*any*/) -> Envelope& { return in_flight_.push_in_place(); });
  }

  void write(Key& key) const;
  void measure(FieldSizes& sizes) const;

 private:
  Execution execution_;
  std::size_t unstarted_;
  std::size_t next_to_start_ = 0;
  Fifo<Envelope> in_flight_;
};

// Draws a process that can take a step, and then one of its steps.
class RandomSchedule {
 public:
  RandomSchedule(AsynchronousExecution model, std::uint64_t seed, bool has_slow_processes = false);

  Execution& execution() { return model_.execution(); }
  const AsynchronousExecution& model() const { return model_; }
  bool quiescent() const { return ready_.empty(); }
  void step();
  void write(Key& key) const { model_.write(key); }
  void measure(FieldSizes& sizes) const { model_.measure(sizes); }

 private:
  AsynchronousExecution model_;
  Random random_;
  std::vector<Position> ready_;
  std::vector<bool> is_ready_;
  // A process steps one time in this many that it is drawn. Empty if all are equally quick.
  std::vector<std::uint8_t> slowness_;
};

}  // namespace ringbound
