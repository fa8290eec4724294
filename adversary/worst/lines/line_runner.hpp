// Runs lines whose ids are symbols. Unlike an OpenExecution it leaves the lines of a paste as they
// are, so that each serves in many pastes, and a trial costs only the steps that it adds.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "adversary/worst/evaluator.hpp"
#include "adversary/worst/lines/open_order.hpp"
#include "support/fifo.hpp"

namespace ringbound {

// A layout that has been run until it is quiet.
struct QuietLine {
  std::uint64_t first_symbol = 0;
  std::optional<std::uint64_t> lowest_number = {};  // If numbers take the place of the symbols.
  std::vector<Process> processes = {};
  std::array<std::vector<Object>, 2> waiting = {};  // Sent out of its left and its right end.

  // Two lines can be pasted only if they do not.
  bool shares_ids_with(const QuietLine& other) const {
    return first_symbol < other.first_symbol + other.processes.size() &&
           other.first_symbol < first_symbol + processes.size();
  }
};

struct LinePart {
  const Layout& layout;
  const QuietLine& line;
};

// Thrown where lines are of no further use: the algorithm reads a value or draws a coin, or it
// fails in the suspect, breaks a rule there or does not go quiet.
struct LinesGivenUp {
  std::optional<Layout> suspect;
};

// Whether the search may use lines at all. Time is the one cost that is no sum over the steps.
bool can_use_lines(const Evaluator& evaluator);

class LineRunner {
 public:
  // A step of a trial. Its messages are numbered from 0, those that had been waiting included.
  struct Step {
    std::uint32_t position;
    std::optional<std::uint64_t> delivered;
    std::uint64_t first_sent;
    std::uint64_t sent;
    std::uint64_t cost;
  };
  // Returns whether the messages of the step are to be sent.
  using Watcher = std::function<bool(const Step&)>;

  LineRunner(const Conditions& conditions, std::size_t ring_size, Limits& limits);

  // `part`, if given, is the stretch that begins at `at`, and is not run again.
  QuietLine run(const Layout& layout, const QuietLine* part = nullptr, std::uint32_t at = 0);
  // The same with numbers, from `lowest` on, for lines whose order is all chosen beforehand. A
  // Python step is then known from other runs. Such lines can be pasted only with each other.
  QuietLine run_with_numbers(const Layout& layout, std::uint64_t lowest);
  // Pastes the lines and runs them until they are quiet.
  void try_paste(LinePart left, LinePart right, const Joint& joint, const Watcher& watcher = {});

  // Of the last run or trial.
  std::uint64_t added_cost() const { return cost_; }
  std::size_t added_waiting(Port side) const { return held_[index_in_ring(exit_on(side))].size(); }
  std::uint32_t decisions() const { return order_.decisions(); }
  // The line that the last trial has made of these.
  Layout pasted(const Layout& left, const Layout& right, const Joint& joint) const;

  std::uint64_t steps = 0;  // The work so far.

 private:
  Channel exit_on(Port side) const {
    return channel_from(side == Port::left ? 0 : length_ - 1, side);
  }
  Channel channel_from(std::uint32_t position, Port port) const {
    return wiring_.channel_from(position_at(position), port);
  }
  QuietLine run(const Layout& layout, QuietLine line, const QuietLine* part, std::uint32_t at);
  void begin(std::uint32_t length);
  void hold(const std::vector<Object>& bodies, Channel channel);
  void close(Channel channel, Opening opening);
  void start(std::uint32_t position, RawId id);
  void step(std::uint32_t position, const Envelope* delivered);
  Process& process_at(std::uint32_t position);
  std::uint64_t cost_of_last_step();
  void open_in_stages();
  void run_until_quiet();
  // Returns false if a rule is broken, a handler fails or the line does not go quiet.
  bool goes_well(const std::function<void()>& work);

  Setup setup_;
  std::size_t ring_size_;
  Limits& limits_;
  OpenOrder order_;
  Stepper stepper_;
  std::uint64_t next_symbol_;
  std::uint64_t counted_ = 0;  // By node.count under the name of the cost, in all runs.

  // The run in progress. A process is copied from its part when it first takes a step.
  std::uint32_t length_ = 0;
  std::uint64_t serial_ = 0;
  std::array<std::pair<const QuietLine*, std::uint32_t>, 2> parts_{};  // Each with where it begins.
  Wiring wiring_;
  std::vector<Process> processes_;
  std::vector<std::uint64_t> copied_in_;  // For each process, the serial of a run.
  std::vector<std::uint64_t> closed_in_;  // For each channel, the same.
  std::vector<std::vector<Envelope>> held_;
  std::vector<std::pair<std::uint32_t, Channel>> to_open_;  // With Opening::order().
  Fifo<Envelope> in_flight_;
  std::uint64_t sent_ = 0;
  std::uint64_t cost_ = 0;
  std::uint64_t last_step_ = 0;
  const Watcher* watcher_ = nullptr;
};

}  // namespace ringbound
