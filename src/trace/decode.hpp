// From a trace's JSON to its values. All throw Malformed.
#pragma once

#include "trace/field.hpp"
#include "trace/trace.hpp"

namespace ringbound {

// That this is a trace, and of a version that can be read.
void require_known_format(const Field& root);
// Leaves the index alone.
void decode_event(const Field& field, TraceEvent& event);
void decode_header(const Field& root, Trace& trace);

}  // namespace ringbound
