#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "model/faults.hpp"

namespace ringbound {

enum class ActionKind : std::uint8_t {
  start,
  deliver,
  tick,
  timeout,
  early,  // A timeout at any other moment.
  lose,
  duplicate,  // A delivery that also leaves the message where it is.
  crash,
  pass,  // A message goes through a process that has crashed.
  stop,  // Unlike after a crash, what is sent to the process vanishes.
};

constexpr auto enum_names(ActionKind) {
  return std::array{"start", "deliver",   "tick",  "timeout", "early",
                    "lose",  "duplicate", "crash", "pass",    "stop"};
}

constexpr std::optional<Fault> fault_spent_by(ActionKind kind) {
  switch (kind) {
    case ActionKind::early:
      return Fault::early;
    case ActionKind::lose:
      return Fault::lose;
    case ActionKind::duplicate:
      return Fault::duplicate;
    case ActionKind::crash:
      return Fault::crash;
    case ActionKind::stop:
      return Fault::stop;
    default:
      return std::nullopt;
  }
}

constexpr bool gives_a_message(ActionKind kind) {
  return kind == ActionKind::deliver || kind == ActionKind::duplicate;
}
constexpr bool removes_a_message(ActionKind kind) {
  return kind == ActionKind::deliver || kind == ActionKind::lose || kind == ActionKind::pass;
}
constexpr bool names_a_message(ActionKind kind) {
  return gives_a_message(kind) || removes_a_message(kind);
}
constexpr bool ends_a_process(ActionKind kind) {
  return kind == ActionKind::crash || kind == ActionKind::stop;
}
constexpr bool runs_a_handler(ActionKind kind) {
  return kind != ActionKind::lose && !ends_a_process(kind) && kind != ActionKind::pass;
}

}  // namespace ringbound
