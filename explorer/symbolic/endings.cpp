#include "explorer/symbolic/endings.hpp"

#include <algorithm>

namespace ringbound {
namespace {

void merge_into(std::vector<Endings::Ending>& endings, Endings::Ending added) {
  const auto same = std::ranges::find(endings, added.tally, &Endings::Ending::tally);
  if (same == endings.end()) {
    endings.push_back(added);
    return;
  }
  CostRange both = same->cost;
  both.add(added.cost);
  if (added.cost.most > same->cost.most) {
    *same = added;
  }
  same->cost = both;
}

}  // namespace

const std::vector<Endings::Ending>& Endings::of(Diagram::Node node) {
  std::optional<std::vector<Ending>>& endings = endings_[number(node)];
  if (endings) {
    return *endings;
  }
  endings.emplace();
  for (const Diagram::Edge& edge : diagram_.edges(node)) {
    const Cell cell{edge.value};
    if (!cells_.is_idle(cell)) {
      continue;
    }
    const std::uint64_t cost = cells_[cell].contents.cost;
    const std::vector<Ending>& below = of(edge.child);
    for (std::size_t rest = 0; rest < below.size(); ++rest) {
      Ending ending{below[rest].tally,
                    {below[rest].cost.least + cost, below[rest].cost.most + cost},
                    edge,
                    rest};
      cells_.process(cell).add_to(ending.tally);
      merge_into(*endings, ending);
    }
  }
  return *endings;
}

std::vector<Diagram::Value> Endings::costliest_tuple(const Ending& ending) const {
  std::vector<Diagram::Value> tuple;
  for (const Ending* at = &ending; at->edge.child != Diagram::Node::none;
       at = &(*endings_[number(at->edge.child)])[at->rest]) {
    tuple.push_back(at->edge.value);
  }
  return tuple;
}

}  // namespace ringbound
