// Runs the explicit engine on one ring, with options that `verify` does not offer.
#pragma once

#include <tbb/task_arena.h>

#include "explorer/verify/plan.hpp"
#include "support.hpp"

namespace ringbound::test {

inline Network graph_of(std::initializer_list<std::pair<int, int>> edges) {
  Graph graph;
  for (const auto& [first, second] : edges) {
    graph.edges.push_back({position_at(first), position_at(second)});
    graph.size = std::max<std::size_t>(graph.size, second + 1);
  }
  return {.ids = arrange_ids(graph.size, IdOrder::increasing), .graph = wired(graph)};
}

inline ExplicitOptions by_cells(const Setup& setup) {
  ExplicitOptions options = unreduced_plan(setup, {}).explicit_options;
  options.widest_level_by_cells = unlimited;
  return options;
}

inline ExplicitOptions by_segments(const Setup& setup, std::size_t fewest_arcs) {
  ExplicitOptions options = by_cells(setup);
  options.widest_level_by_cells = 0;
  options.fewest_arcs = fewest_arcs;
  return options;
}

inline Finding searched(const Setup& setup, const Ring& ring, const ExplicitOptions& options,
                        bool wants_script, int threads = 1) {
  Limits limits;
  StepTable steps(setup, ring.size(), ring.channels, {}, limits);
  LazyOrder order;
  return tbb::task_arena(threads).execute([&] {
    return search_explicitly({ring, order, steps, limits, wants_script}, options);
  });
}

inline bool have_one_script(const Finding& first, const Finding& second) {
  return first.script.loop == second.script.loop &&
         std::ranges::equal(first.script.steps, second.script.steps,
                            [](const Script::Step& one, const Script::Step& other) {
                              return one.action == other.action && one.coins == other.coins;
                            });
}

}  // namespace ringbound::test
