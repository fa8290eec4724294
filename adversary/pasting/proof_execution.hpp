// Executes a tree of pastes on its final ring, in the proof's order of events. The construction
// cannot write a trace itself, since a process's position is known only after the last paste.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "adversary/pasting/paste_tree.hpp"
#include "model/argument.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {

// How far an execution of the adversary came.
struct Outcome : RunResult {
  Counts open;                   // Before anything crosses the ring's last edge.
  std::optional<Counts> closed;  // In all, if it came to closing the ring.
};

Outcome outcome_of(const Execution& execution, std::optional<Counts> before_closing, Stop stop);

struct TracedPaste {
  Position first;
  std::uint32_t length;
  Edge edge;
  Paste trials;
  std::array<std::uint64_t, 5> stages;  // The event indices round σ1, σ2, σ3 and σ4′.
};

// Watches the execution: its events, and where a derived class asks for them, its pastes.
class PasteObserver {
 public:
  explicit PasteObserver(EventSink& events) : events_(events) {}
  virtual ~PasteObserver() = default;

  EventSink& events() const { return events_; }
  // Takes the events of the rejected trial of the paste that is reported next. Null to skip it.
  virtual EventSink* rejected_events(std::size_t /*ring_size*/) { return nullptr; }
  virtual void pasted(const TracedPaste& /*paste*/) {}

 private:
  EventSink& events_;
};

// Takes at most `budget` steps. Throws Error if the algorithm fails.
Outcome execute_pastes(const Setup& setup, const PasteTree& tree, std::uint64_t seed,
                       std::uint64_t budget, Limits& limits, PasteObserver* observer = nullptr);

// The execution that has come to this outcome. Null if it is too long for a trace to hold.
std::shared_ptr<const Recording> record_pastes(const Setup& setup, const PasteTree& tree,
                                               const Outcome& outcome, std::uint64_t seed,
                                               Limits& limits);

inline constexpr std::size_t largest_ring_with_rejected_events = 64;

// The execution of a tree that closes, but with the rejected trial of its last paste in place of
// the kept one, and no closing. Null if the ring is too large to record such trials.
std::shared_ptr<const Recording> record_last_rejected_trial(const Setup& setup,
                                                            const PasteTree& tree,
                                                            std::uint64_t seed, Limits& limits);

}  // namespace ringbound
