#pragma once

#include <string>

#include "model/graph.hpp"

namespace ringbound {

// The value of --graph: a family, a class, typed edges, the path of a file, or all that a file
// would hold. Throws a usage or a file error that names the cause.
GraphSource parse_graph(const std::string& text);

// Whether parse_graph reads a file for this text.
bool names_graph_file(const std::string& text);

}  // namespace ringbound
