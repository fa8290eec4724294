// A trace's `argument`, to JSON and from it.
#pragma once

#include "model/argument.hpp"
#include "trace/field.hpp"
#include "trace/json.hpp"
#include "trace/trace.hpp"

namespace ringbound {

// Without the other executions.
Json argument_json(const Argument& argument);

// With them, if they take no more than `room` bytes, and else without the views of them.
Json traced_argument_json(Argument argument, const Algorithm& algorithm, std::uint64_t room);

// The trace must have its `others`. Throws Malformed.
Argument decode_argument(const Field& field, const Trace& trace);

}  // namespace ringbound
