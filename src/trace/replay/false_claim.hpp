// What replay makes of a claim: it is true, or it is refuted, or it is named as unchecked.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>

#include "trace/json.hpp"

namespace ringbound {

// Thrown at the first place where a trace says something that is not so.
struct FalseClaim {
  // For a claim about the whole trace, the number of events.
  std::uint64_t event;
  std::string message;
};

template <class... Arguments>
[[noreturn]] void refute(std::uint64_t event, fmt::format_string<Arguments...> format,
                         Arguments&&... arguments) {
  throw FalseClaim{event, fmt::format(format, std::forward<Arguments>(arguments)...)};
}

// Refutes the first value in `claimed`, which the trace has at `path`, that differs from the one in
// `found`. A key that either lacks is passed over. One that is null in `found` must be absent.
void require_same(const nlohmann::json& claimed, const Json& found, const std::string& path,
                  std::uint64_t event);

// The keys that could not be worked out afresh, such as "error.message", each with the reason.
using Unchecked = std::map<std::string, std::string>;

inline constexpr std::string_view past_the_cut = "it rests on events that were cut from the trace";

}  // namespace ringbound
