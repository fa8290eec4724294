#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/ring.hpp"
#include "model/task_data.hpp"
#include "model/waiting.hpp"
#include "support/enum_set.hpp"
#include "support/recorded_fields.hpp"

namespace ringbound {

enum class ViolationKind : std::uint8_t {
  two_leaders,
  no_leader,
  disagreement,
  decision_changed,
  livelock,
  property,
  too_many_messages,
  wrong_winner,
  forbidden,
  asymmetry,
  dissimilar,
  illegal_event,
  invariant,
  at_end,
  deadlock,
  undecided,
  invalid,
};

constexpr auto enum_names(ViolationKind) {
  return std::array{"two-leaders", "no-leader", "disagreement",      "decision-changed",
                    "livelock",    "property",  "too-many-messages", "wrong-winner",
                    "forbidden",   "asymmetry", "dissimilar",        "illegal-event",
                    "invariant",   "at-end",    "deadlock",          "undecided",
                    "invalid"};
}

using ViolationKinds = EnumSet<ViolationKind>;

struct LastFields {
  RawId id;
  RecordedFields fields;
  SharedTaskData task;
  bool crashed;
  bool has_stopped;
};

struct WaitingProcess {
  Position position;
  RawId id;
  Waiting waiting;
};

struct Violation {
  ViolationKind kind;
  std::string message;  // One sentence for people, without a full stop.
  std::vector<Position> processes = {};
  // The index of the event that breaks the rule. For a rule on how an execution ends, the last.
  std::optional<std::uint64_t> event = {};
  // For a livelock: the index of the event that would come again after the last.
  std::optional<std::uint64_t> loop = {};
  // Where there is no leader or a task fails, those of the first processes, which may show what
  // they wait for.
  std::vector<LastFields> last_fields = {};
  // In the sequential style, where an execution ends badly: all who still wait, and those of
  // `last_fields` that have halted.
  std::vector<WaitingProcess> waiting = {};
};

Violation livelock(std::uint64_t loop, std::uint64_t events);

}  // namespace ringbound
