#pragma once

#include "model/graph.hpp"
#include "trace/field.hpp"

namespace ringbound {

// The `graph` of a trace with so many processes. Throws Malformed.
std::shared_ptr<const WiredGraph> decode_graph(const Field& field, std::size_t size);

}  // namespace ringbound
