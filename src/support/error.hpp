#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/enums.hpp"
#include "support/recorded_fields.hpp"

namespace ringbound {

// The first two are the caller's slips, the last is the task's, and the others the algorithm's.
enum class ErrorKind {
  usage,
  file,
  compile,
  exception,
  crash,
  handler_limit,
  nondeterministic,
  task
};

constexpr auto enum_names(ErrorKind) {
  return std::array{"usage", "file",          "compile",          "exception",
                    "crash", "handler-limit", "nondeterministic", "task"};
}

struct HandledMessage {
  std::uint64_t message;
  Port port;
  RecordedFields body;

  bool is_on_graph() const { return body.numbers_ports; }
};

// Where in an execution a handler failed.
struct FailedStep {
  std::uint32_t position;
  std::uint64_t event;
  std::string_view handler;
  std::optional<HandledMessage> handling = {};
  std::string_view action = {};
  std::uint64_t id = 0;
};

// Anything that ends a command with exit code 2. The message names the cause in one line.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind error_kind, const std::string& message)
      : std::runtime_error(message), kind(error_kind) {}

  ErrorKind kind;
  std::optional<FailedStep> step;
};

inline void refuse_if(bool is_wrong, const std::string& message) {
  if (is_wrong) {
    throw Error(ErrorKind::usage, message);
  }
}

// Thrown to leave a step, or any other work, that the Limits have stopped in the middle.
struct Interruption {};

}  // namespace ringbound
