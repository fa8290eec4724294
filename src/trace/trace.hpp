// A trace as it was read from a file. docs/trace-format.md says what each part means.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/argument.hpp"
#include "model/setup.hpp"
#include "trace/event_store.hpp"

namespace ringbound {

// Counts that a file may leave out.
struct ClaimedCounts {
  std::optional<std::uint64_t> events;
  std::optional<std::uint64_t> sent;
  std::optional<std::uint64_t> delivered;
};

struct TraceOpening {
  Edge edge{};
  std::uint64_t events = 0;
  ClaimedCounts counts;
};

struct TracePaste {
  Position first{};
  std::uint64_t length = 0;
  Edge edge{};
  std::uint64_t quota = 0;
  std::array<std::uint64_t, 5> stages{};

  // The first event that may cross its edge.
  std::uint64_t opens_at() const { return stages[3]; }
};

struct TraceClasses {
  Round from_round = 0;
  std::vector<std::uint32_t> of;
};

struct TraceActiveRound {
  Round round = 0;
  std::uint64_t sent = 0;
};

// The step that failed, which would have come after the last event.
struct TraceFailure {
  std::string kind;
  std::string message;
  std::optional<Position> process;
  std::optional<std::uint64_t> event;
  std::optional<MessageNumber> handling;
};

struct Trace {
  std::string path;
  // The whole file, but with no items in `events`.
  std::shared_ptr<const nlohmann::json> header;
  Setup setup;  // Its `algorithm` is null.
  Ring ring;
  EventStore events{};
  bool in_rounds = false;  // Whether the first event has a round.
  std::map<Position, std::uint64_t> crashes =
      {};                         // The event at which each of them crashes or stops.
  std::set<Position> stops = {};  // Those of them that stop.

  // What the file claims. Only a replay tells whether it is true.
  ClaimedCounts counts;
  std::optional<std::uint64_t> bits;
  bool has_wake = false;
  std::optional<std::string> verdict;
  std::optional<Violation> violation;
  std::vector<std::vector<RawId>> stretches;  // Of the violation, as is the cause.
  std::optional<std::string> cause;
  std::optional<std::uint64_t> loop;
  std::optional<std::string> stopped_by;
  std::optional<TraceFailure> failure;
  bool truncated = false;
  std::optional<TraceOpening> open;
  std::optional<std::uint64_t> bound;
  std::vector<TracePaste> pastes;
  std::optional<std::string> lemma;  // The verdict is on this lemma, not on the election.
  std::vector<TraceClasses> classes;
  std::vector<TraceActiveRound> active_rounds;
  Argument argument;
  std::vector<Trace> others;  // The other executions of the argument.

  const Trace& shown_by(const ArgumentView& view) const {
    return view.execution ? others.at(*view.execution) : *this;
  }

  // A deadlock or a broken invariant can be there before any step. It then names event 0.
  bool is_violated_at_once() const {
    return violation && violation->event == 0U && events.size() == 0 && !truncated &&
           (violation->kind == ViolationKind::deadlock ||
            violation->kind == ViolationKind::invariant);
  }
  bool has_stopped(Position process, std::uint64_t step) const {
    return stops.contains(process) && has_crashed(process, step);
  }
  bool has_crashed(Position process, std::uint64_t step) const {
    const auto crash = crashes.find(process);
    return crash != crashes.end() && crash->second < step;
  }
};

}  // namespace ringbound
