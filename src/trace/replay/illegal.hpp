#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace ringbound {

// Thrown at the first place where a trace says something that is not so.
struct Illegal {
  // For a claim about the whole trace, the number of events.
  std::uint64_t event;
  std::string message;
};

template <class... Arguments>
[[noreturn]] void refute(std::uint64_t event, fmt::format_string<Arguments...> format,
                         Arguments&&... arguments) {
  throw Illegal{event, fmt::format(format, std::forward<Arguments>(arguments)...)};
}

}  // namespace ringbound
