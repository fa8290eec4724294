#include "adversary/worst/graph_moves.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "graphs/classes.hpp"

namespace ringbound {
namespace {

// One execution on a larger complete graph could take all the time of a search.
constexpr std::size_t largest_complete_start = 128;

std::optional<GraphClass> class_of(const Instances& instances) {
  return enumerator_named<GraphClass>(instances.graphs->text);
}

std::vector<Graph> extremes_of(GraphClass graph_class, std::size_t size) {
  const bool has_complete = graph_class == GraphClass::connected && size <= largest_complete_start;
  Graph path{size};
  Graph star{size};
  Graph complete{size};
  for (std::size_t first = 0; first + 1 < size; ++first) {
    path.edges.push_back({position_at(first), position_at(first + 1)});
    star.edges.push_back({position_at(0), position_at(first + 1)});
    for (std::size_t second = first + 1; has_complete && second < size; ++second) {
      complete.edges.push_back({position_at(first), position_at(second)});
    }
  }
  return has_complete ? std::vector{path, star, complete} : std::vector{path, star};
}

void swap_ports(Graph& graph, const WiredGraph& wired_graph, Random& random) {
  const Position position = graph.edges[random.below(graph.edges.size())].at(random.below(2));
  const auto some_port = [&]() -> Port& {
    const Port port = port_at(random.below(wired_graph.wiring().degree(position)));
    const std::size_t edge = number(wired_graph.edge_at(channel_into(position, port)));
    return graph.ports[edge].at(graph.edges[edge][0] == position ? 0 : 1);
  };
  Port& first = some_port();
  std::swap(first, some_port());
}

void swap_weights(Graph& graph, Random& random) {
  if (graph.weights.empty()) {
    graph.weights.resize(graph.edges.size());
    std::iota(graph.weights.begin(), graph.weights.end(), 1);
  }
  std::int64_t& first = graph.weights[random.below(graph.weights.size())];
  std::swap(first, graph.weights[random.below(graph.weights.size())]);
}

bool joins_all(const Graph& graph) {
  boost::disjoint_sets_with_storage<> parts(graph.size);
  std::size_t count = graph.size;
  for (const auto& [first, second] : graph.edges) {
    count -= parts.find_set(number(first)) != parts.find_set(number(second)) ? 1 : 0;
    parts.union_set(number(first), number(second));
  }
  return count == 1;
}

// Moves an edge or, unless it must stay a tree, adds or removes one. The ports and the weights are
// then the listed ones again. None if the graph has left its class.
std::optional<Graph> with_edge_changed(const Graph& graph, GraphClass graph_class, Random& random) {
  enum class Change { move, add, remove };
  const Change change =
      graph_class == GraphClass::trees ? Change::move : static_cast<Change>(random.below(3));
  Graph changed{graph.size, graph.edges};
  const auto chosen =
      changed.edges.begin() + static_cast<std::ptrdiff_t>(random.below(graph.edges.size()));
  Graph::Ends added{chosen->at(random.below(2)), position_at(random.below(graph.size))};
  std::ranges::sort(added);
  if (change != Change::add) {
    changed.edges.erase(chosen);
  }
  if (change != Change::remove) {
    if (added[0] == added[1] || std::ranges::binary_search(graph.edges, added)) {
      return std::nullopt;
    }
    changed.edges.insert(std::ranges::lower_bound(changed.edges, added), added);
  }
  return joins_all(changed) ? std::optional(std::move(changed)) : std::nullopt;
}

Graph another_of_class(const Graph& graph, const Instances& instances, Random& random) {
  constexpr int attempts = 8;
  const std::optional<GraphClass> graph_class = class_of(instances);
  for (int attempt = 0; graph_class && attempt < attempts; ++attempt) {
    if (std::optional<Graph> changed = with_edge_changed(graph, *graph_class, random)) {
      return std::move(*changed);
    }
  }
  return *instances.graphs->draw(graph.size, random.next());
}

}  // namespace

std::vector<Candidate> first_on_graphs(const Conditions& conditions, std::span<const RawId> ids) {
  const Instances& instances = conditions.instances;
  const Network drawn = instances.draw(conditions.setup, conditions.seed);
  std::vector<Candidate> candidates{{.processes = leaves_of(ids),
                                     .inputs = drawn.inputs,
                                     .graph = drawn.graph,
                                     .has_given_weights = !drawn.graph->weights.empty()}};
  if (const std::optional<GraphClass> graph_class = class_of(instances)) {
    for (Graph& graph : extremes_of(*graph_class, instances.size)) {
      candidates.push_back(candidates.front());
      candidates.back().graph = wired(std::move(graph));
    }
  }
  return candidates;
}

bool change_network(Candidate& candidate, const Conditions& conditions, Features observed,
                    Random& random) {
  enum class Part { ports, weights, root, graph };
  const Instances& instances = conditions.instances;
  const bool has_task = conditions.setup.task != nullptr;
  std::vector<Part> open;
  for (const auto& [part, is_open] :
       {std::pair{Part::ports, instances.ports != Openness::fixed},
        {Part::weights, !candidate.has_given_weights && observed.has(Feature::weight)},
        {Part::root, instances.has_root(conditions.setup) &&
                         instances.root_choice != Openness::fixed &&
                         (has_task || observed.has(Feature::input))},
        {Part::graph, instances.graphs->is_class}}) {
    open.insert(open.end(), is_open ? 1 : 0, part);
  }
  if (open.empty() || candidate.edge_count() == 0) {
    return false;
  }
  const std::size_t size = candidate.processes.size();
  const Part part = open[random.below(open.size())];
  if (part == Part::root) {
    candidate.inputs = inputs_of_root(size, position_at(random.below(size)));
    return true;
  }
  Graph graph = *candidate.graph;
  if (part == Part::ports) {
    swap_ports(graph, *candidate.graph, random);
  } else if (part == Part::weights) {
    swap_weights(graph, random);
  } else {
    graph = another_of_class(graph, instances, random);
    candidate.has_given_weights = !graph.weights.empty();
    candidate.timing.reset();  // Its channels were others.
  }
  candidate.graph = wired(std::move(graph));
  return true;
}

}  // namespace ringbound
