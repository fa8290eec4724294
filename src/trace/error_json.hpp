#pragma once

#include <string>

#include "support/error.hpp"
#include "trace/json.hpp"

namespace ringbound {

// Such as "{id=3 hops=2}", cut short if it is long.
std::string braced_text(const RecordedFields& fields);

// The message, with the process and the event where a handler failed.
std::string explain(const Error& error, const std::string& moment = "");
Json error_json(const Error& error);

}  // namespace ringbound
