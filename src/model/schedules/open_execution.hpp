// An execution is open if nothing is delivered across some edge. Its processes cannot tell that
// edge from a long stretch of a bigger ring, so it is an execution of lines, which stays valid in
// any ring that contains them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/execution.hpp"
#include "support/fifo.hpp"
#include "support/limits.hpp"

namespace ringbound {

// The arrays are indexed by side: left, then right.
struct Line {
  // Its processes are `length` positions from `first` on, in the order in which they were pasted.
  Position first{};
  std::uint32_t length = 0;
  std::array<Position, 2> ends{};
  std::array<std::vector<Envelope>, 2> waiting;  // Sent out of each end, oldest first.
  Fifo<Envelope> in_flight;                      // Between its own processes.

  bool quiescent() const { return in_flight.empty(); }
};

// A paste that was run and then taken back. It holds only what that run changed.
class Trial {
 public:
  std::uint64_t delivered = 0;
  std::uint64_t sent = 0;
  std::array<std::uint32_t, 2> arc{};  // The processes that it wakes on each side of its edge.
  Stop stopped_by = Stop::none;
  bool stands = false;  // It was not taken back, so it must be kept before anything else runs.

  // Those of the whole execution, at the end of the trial.
  const Counts& counts() const { return counts_; }
  const std::optional<Violation>& violation() const { return violation_; }

 private:
  friend class OpenExecution;

  Line line_;  // With only the waiting messages that the trial has added.
  // These change places with the execution's own, so one swap undoes the trial and one redoes it.
  std::vector<std::pair<Position, Process>> processes_;
  Counts counts_;
  std::optional<Violation> violation_;
};

// Every edge begins open. Messages are delivered oldest first within a line.
class OpenExecution : public Execution {
 public:
  // The ring must be oriented. Where lines are pasted out of its order, it only names the ids.
  OpenExecution(const Setup& setup, Ring ring, Choices& choices, EventSink* sink = nullptr);

  // Starts a process, which makes a line of one.
  Line start_line(Position position);
  // Lets messages across the edge from `left` to `right`. Both must be quiescent, and between them
  // hold an unbroken range of positions.
  Line paste(Line left, Line right);
  // Lets messages across the edge from the line's right end to its left end.
  void close(Line& line);
  // Takes up to `budget` steps, as drive() does.
  Stop advance(Line& line, std::uint64_t budget, Limits& limits);

  // Runs paste(left, right) until it is quiet and takes it back. `trial` is overwritten, so that
  // its buffers serve again. If the algorithm throws, the execution is of no further use.
  // A trial that delivers `enough` stands, which saves most of the copying.
  void try_paste(const Line& left, const Line& right, Trial& trial, std::uint64_t budget,
                 Limits& limits, std::uint64_t enough = unlimited);
  // Makes a trial of these lines real. Only other trials may have run since.
  Line keep(Trial& trial, Line left, Line right);

 private:
  template <class BeforeStep>
  class LineSchedule;

  void join(const Line& left, const Line& right);
  void part(const Line& left, const Line& right);
  void exchange(Trial& trial);

  // The number of the last trial that has saved each process.
  std::vector<std::uint32_t> saved_by_;
  std::uint32_t trials_ = 0;
};

}  // namespace ringbound
