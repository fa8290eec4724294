#include "model/instances.hpp"

#include <fmt/format.h>
#include <ringbound/node.hpp>

#include <algorithm>

#include "model/id_sets.hpp"
#include "model/task.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

IdOrder usual_order(const Setup& setup) {
  return setup.is_anonymous() ? IdOrder::decreasing : IdOrder::random;
}

std::vector<bool> random_passive(std::size_t size, std::uint64_t seed) {
  Random random = Random(seed).fork(unlimited - 2);
  std::vector<bool> passive(size, true);
  while (std::ranges::count(passive, false) == 0) {
    std::generate(passive.begin(), passive.end(), [&] { return random.below(2) == 0; });
  }
  return passive;
}

Graph with_random_ports(const Graph& graph, Random random) {
  std::vector<std::vector<Port>> free_ports;
  for (const std::uint32_t degree : degrees_of(graph)) {
    const Ports all(degree);
    random.shuffle(free_ports.emplace_back(all.begin(), all.end()));
  }
  Graph numbered = graph;
  numbered.ports.resize(graph.edges.size());
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    for (const std::size_t end : {0, 1}) {
      std::vector<Port>& ports = free_ports[number(graph.edges[edge].at(end))];
      numbered.ports[edge].at(end) = ports.back();
      ports.pop_back();
    }
  }
  return numbered;
}

void put_on_graph(Network& network, const Instances& instances, const Setup& setup,
                  std::uint64_t seed) {
  require_fit_for_graphs(setup);
  Random random = Random(seed).fork(unlimited - 3);
  Graph graph = instances.weighted(*instances.graphs->draw(network.size(), seed));
  network.graph = wired(instances.ports == Openness::any ? with_random_ports(graph, random.fork(0))
                                                         : std::move(graph));
  if (instances.has_root(setup)) {
    const bool is_drawn = instances.root_choice == Openness::any;
    network.inputs = inputs_of_root(
        network.size(), is_drawn ? position_at(random.below(network.size())) : instances.root);
  }
}

}  // namespace

std::vector<std::int64_t> inputs_of_root(std::size_t size, Position root) {
  refuse_if(number(root) >= size,
            fmt::format("--root is {}, but {} processes have the positions 0 to {}", number(root),
                        size, size - 1));
  std::vector<std::int64_t> inputs(size);
  inputs[number(root)] = 1;
  return inputs;
}

bool Instances::has_root(const Setup& setup) const {
  return graphs && inputs.empty() &&
         (root_choice || !setup.task || setup.task->definition().inputs.empty());
}

Graph Instances::weighted(const Graph& graph) const {
  Graph with_weights = graph;
  if (!weights.empty()) {
    refuse_if(weights.size() != graph.edges.size(),
              fmt::format("--weights has {}, but the graph has {} edges", weights.size(),
                          graph.edges.size()));
    with_weights.weights = weights;
  }
  return with_weights;
}

void Instances::resize(std::size_t processes) {
  size = processes;
  for (const Position initiator : initiators) {
    refuse_if(number(initiator) >= size,
              fmt::format("--initiators names position {}, but {} processes have the positions 0 "
                          "to {}",
                          number(initiator), size, size - 1));
  }
  if (has_ranks) {
    ids.resize(size);
    std::ranges::generate(ids, [rank = std::uint64_t{0}]() mutable { return RawId{rank++}; });
  }
}

std::vector<bool> Instances::listed_passive() const {
  std::vector<bool> passive(initiators.empty() ? 0 : size, true);
  for (const Position initiator : initiators) {
    passive.at(number(initiator)) = false;
  }
  return passive;
}

Ring Instances::draw(const Setup& setup, std::uint64_t seed, std::optional<IdOrder> order) const {
  refuse_if(!inputs.empty() && inputs.size() != size,
            fmt::format("--inputs has {}, but the ring has {} processes", inputs.size(), size));
  Ring ring{ids.empty()
                ? draw_from(id_set, arrange_ids(size, order.value_or(usual_order(setup)), seed))
                : ids,
            channels, random_swaps(unoriented ? size : 0, seed), inputs,
            has_any_initiators ? random_passive(size, seed) : listed_passive()};
  check_ids_are_allowed(setup, ring.ids);
  if (graphs) {
    put_on_graph(ring, *this, setup, seed);
  }
  Random random = Random(seed).fork(unlimited - 1);
  while (setup.task && !setup.task->definition().inputs.empty() && ring.inputs.size() < size) {
    const std::vector<std::int64_t>& choices = setup.task->definition().inputs;
    ring.inputs.push_back(choices[random.below(choices.size())]);
  }
  return ring;
}

bool Instances::depends_on_seed(const Setup& setup, std::optional<IdOrder> order) const {
  return (ids.empty() && order.value_or(usual_order(setup)) == IdOrder::random) || unoriented ||
         has_any_initiators || (graphs && graphs->is_class) || ports == Openness::any ||
         root_choice == Openness::any ||
         (inputs.empty() && setup.task && !setup.task->definition().inputs.empty());
}

}  // namespace ringbound
