// What the page says of the branches as a whole.
#pragma once

#include "trace/json.hpp"
#include "viewer/play/branches.hpp"

namespace ringbound {

// Each stretch of steps without a fork, with those that fork from it after it.
Json stretches_json(const Branches& branches);

// T(n) as `bound`, or else `no_bound_because`.
Json promise_json(const Branches& branches);

}  // namespace ringbound
