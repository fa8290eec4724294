// Where a process in the sequential style stands, and the messages that it holds. To the engines
// these are fields like any other, named `@waits`, `@held` and `@halted`. Only tasks and reports
// tell them apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/recorded_fields.hpp"

namespace ringbound {

struct HeldMessage {
  std::string port;
  RecordedFields body;
};

struct Waiting {
  bool has_halted = false;
  std::string line;
  std::string file;    // Empty for the algorithm's own.
  std::string wanted;  // A port, "any" or "round".
  bool has_condition = false;
  std::vector<HeldMessage> held;  // In order of arrival.
  RecordedFields other_fields;
};

// Nothing for an algorithm with handlers, and for a process that has not started.
std::optional<Waiting> waiting_in(const abi::Algorithm& algorithm, const abi::Object& state);

// The same as Waiting::held, but quicker.
std::vector<HeldMessage> held_in(const abi::Algorithm& algorithm, const abi::Object& state);

// "waits at line 14 for a message from the right, and holds 1 from the left", or "has halted".
std::string waiting_text(const Waiting& waiting);

}  // namespace ringbound
