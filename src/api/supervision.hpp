// What a client that has a process to itself needs, to outlive a file that wrecks that process.
#pragma once

#include "plugin/native/streams.hpp"
#include "plugin/supervisor.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Whether the request names a user's file, so that it should be answered under supervise().
bool may_run_code(const Json& request);

}  // namespace ringbound
