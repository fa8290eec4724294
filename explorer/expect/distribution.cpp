#include "explorer/expect/distribution.hpp"

#include <absl/container/btree_map.h>

namespace ringbound::expectation {

// The probability flows along the transitions, the lowest cost so far first. The vertices are kept
// in order, so that every run rounds the sums alike.
std::optional<Distribution> distribution_of(const StateGraph& chain, std::uint64_t most_steps) {
  constexpr double tail = 1e-12;
  constexpr double negligible = 1e-24;  // Round a cycle that costs nothing, some is always left.
  std::map<std::uint64_t, absl::btree_map<Vertex, double>> on_the_way{
      {0, {{vertex::initial, 1.0}}}};
  Distribution distribution;
  long double arrived = 0;
  for (std::uint64_t steps = 0; !on_the_way.empty() && 1 - arrived > tail;) {
    chain.limits().throw_if_stopped();
    if (steps > most_steps) {
      return std::nullopt;
    }
    const auto layer = on_the_way.extract(on_the_way.begin());
    for (const auto& [at, chance] : layer.mapped()) {
      if (chain.is_end(at)) {
        distribution[layer.key()] += chance;
      }
      arrived += chain.leaving(at).empty() ? chance : 0;
      for (const Transition& way : chance > negligible ? chain.leaving(at) : Transitions()) {
        on_the_way[layer.key() + way.cost][way.to] += chance / way.one_in;
        ++steps;
      }
    }
  }
  return distribution;
}

}  // namespace ringbound::expectation
