#include "model/instances.hpp"

#include <fmt/format.h>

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

}  // namespace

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
  Random random = Random(seed).fork(unlimited - 1);
  while (setup.task && !setup.task->definition().inputs.empty() && ring.inputs.size() < size) {
    const std::vector<std::int64_t>& choices = setup.task->definition().inputs;
    ring.inputs.push_back(choices[random.below(choices.size())]);
  }
  return ring;
}

bool Instances::depends_on_seed(const Setup& setup, std::optional<IdOrder> order) const {
  return (ids.empty() && order.value_or(usual_order(setup)) == IdOrder::random) || unoriented ||
         has_any_initiators ||
         (inputs.empty() && setup.task && !setup.task->definition().inputs.empty());
}

}  // namespace ringbound
