// The one way from the tool to Python, for algorithms and for tasks. It has the shape of a function
// call, so it can be one where the two share a process.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <string>
#include <vector>

#include "plugin/options.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"

namespace ringbound::python {

// Python has crashed, or the user's code has passed a limit.
struct Lost {
  ErrorKind kind;
  std::uint64_t line;  // Of the user's file, or 0.
  std::string text;
};

class Transport {
 public:
  using Listener = absl::FunctionRef<std::string(std::string_view)>;

  virtual ~Transport() = default;
  // Calls the server, and gives its result until the next call. The listener answers all that the
  // server asks meanwhile. After any exception, such as Lost, the transport is of no more use.
  virtual std::string_view call(std::string_view request, Seconds timeout, Listener listener) = 0;
};

// To the `Server` of a module of the package `ringbound`, made of the file and the settings.
std::unique_ptr<Transport> connect_to(const std::string& module, const std::string& file,
                                      const std::string& settings, Limits& limits);

}  // namespace ringbound::python
