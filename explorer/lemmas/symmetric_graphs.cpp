#include "explorer/lemmas/symmetric_graphs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "model/lemmas/equivalence.hpp"
#include "support/error.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

void check_numberings_are_few(const std::vector<SharedGraph>& graphs) {
  double all = 0;
  for (const SharedGraph& graph : graphs) {
    double numberings = 1;
    for (const std::uint32_t degree : degrees_of(*graph)) {
      for (std::uint32_t factor = 2; factor <= degree; ++factor) {
        numberings *= factor;
      }
    }
    all += numberings;
  }
  refuse_if(all > most_numberings,
            fmt::format("--ports any: symmetry tries at most {} numberings of the ports, and this "
                        "has more; use --ports listed",
                        grouped(most_numberings)));
}

// Visits the graph with its own ports first.
void visit_renumbered(const Graph& listed, const auto& visit) {
  const WiredGraph original(listed);
  std::vector<std::vector<Port>> names;  // By position, what each port is called instead.
  for (const std::uint32_t degree : degrees_of(original)) {
    std::ranges::generate(names.emplace_back(degree),
                          [index = std::size_t{0}]() mutable { return port_at(index++); });
  }
  const auto advance = [](std::vector<Port>& own) {
    return std::ranges::next_permutation(own).found;
  };
  do {
    Graph graph = original;
    for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
      for (const std::size_t end : {0, 1}) {
        Port& port = graph.ports[edge].at(end);
        port = names[number(graph.edges[edge].at(end))][number(port)];
      }
    }
    visit(std::move(graph));
  } while (std::ranges::any_of(names, advance));
}

}  // namespace

Network without_weights(Network network) {
  if (!network.graph->weights.empty()) {
    Graph graph = *network.graph;
    graph.weights.clear();
    network.graph = wired(std::move(graph));
  }
  return network;
}

std::vector<Network> symmetric_graphs(const Instances& instances, const Limits& limits) {
  const std::size_t size = instances.size;
  const std::vector<SharedGraph> graphs = instances.graphs->every(size);
  if (instances.ports == Openness::any) {
    check_numberings_are_few(graphs);
  }
  Network network{
      .ids = instances.ids.empty() ? std::vector(size, RawId{1}) : instances.ids,
      .inputs = instances.root_choice ? inputs_of_root(size, instances.root) : instances.inputs,
      .passive = instances.listed_passive()};
  const bool is_alone = graphs.size() == 1 && instances.ports != Openness::any;
  std::multimap<std::size_t, Network> by_classes;
  const auto consider = [&](Graph graph) {
    limits.throw_if_stopped();
    network.graph = wired(std::move(graph));
    const std::size_t classes =
        is_alone ? size
                 : std::ranges::max(equivalence_classes(without_weights(network), limits)) + 1;
    if (classes < size || by_classes.empty()) {
      by_classes.emplace(classes, network);
    }
  };
  for (const SharedGraph& graph : graphs) {
    if (instances.ports == Openness::any) {
      visit_renumbered(instances.weighted(*graph), consider);
    } else {
      consider(instances.weighted(*graph));
    }
  }
  std::vector<Network> networks;
  for (auto& [classes, one] : by_classes) {
    if (classes < size || networks.empty()) {
      networks.push_back(std::move(one));
    }
  }
  return networks;
}

}  // namespace ringbound
