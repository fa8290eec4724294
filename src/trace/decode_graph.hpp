#pragma once

#include "model/graph.hpp"
#include "trace/field.hpp"

namespace ringbound {

// The `graph` of a trace with so many processes. Throws Malformed.
std::shared_ptr<const WiredGraph> decode_graph(const Field& field, std::size_t size,
                                               bool reads_weights);

// With the weights written out, also if they are only 1, 2 and so on.
Graph with_weights(Graph graph);

}  // namespace ringbound
