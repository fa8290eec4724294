// The JSON text of events, states and messages. It is appended directly, since building a tree for
// each of millions of events would take most of the time.
#pragma once

#include <string>

#include "model/event.hpp"

namespace ringbound {

void append_state(std::string& out, const Algorithm& algorithm, const Object& state);
void append_message(std::string& out, const Algorithm& algorithm, const Object& message);
void append_event(std::string& out, const Algorithm& algorithm, const Event& event);

}  // namespace ringbound
