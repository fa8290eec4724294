// From a system to its decision process.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>

#include "explorer/explicit/explicit_search.hpp"
#include "explorer/graph/state_graph.hpp"

namespace ringbound::expectation {

struct Explored {
  StateGraph graph;
  absl::flat_hash_map<Vertex, std::vector<Position>> leaders = {};  // Of the ends, if wanted.
  // Set if something seems to grow without end. Some transitions then lead to `unexplored`.
  std::optional<std::string> grows = {};
};

// Thrown where a handler fails.
struct FailingHandler {};

struct ExplorationOptions {
  ExplicitOptions system;
  bool keeps_leaders = false;
};

// The search must weigh chances.
Explored explore(const Search& search, const ExplorationOptions& options);

}  // namespace ringbound::expectation
