// Finds the mistakes of a request before there is an algorithm. The command itself is run, up to
// the first use of a stand-in, so no rule on what goes together is written a second time.
#pragma once

#include <optional>

#include "support/limits.hpp"
#include "trace/json.hpp"

namespace ringbound {

// The error that the request would end in with any algorithm.
std::optional<Error> mistake_in(Json request, const Limits& limits);

}  // namespace ringbound
