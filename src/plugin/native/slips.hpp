// Two slips that a compiler's own messages do not name. Each is looked for in a second build.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/limits.hpp"

namespace ringbound::native {

// Compiles the file with these further flags. Returns the path of the result, unless that fails.
using Rebuild = std::function<std::optional<std::string>(const std::vector<std::string>& flags)>;

// A line for each field that its struct's RINGBOUND_FIELDS leaves out.
std::string unlisted_fields(const Rebuild& rebuild, const Limits& limits);

// Describes a method that nothing calls, and whose name is near that of a handler which is missing.
std::optional<std::string> misnamed_handler(std::string_view object, const Rebuild& rebuild);

}  // namespace ringbound::native
