#include "model/instances.hpp"

#include <fmt/format.h>

#include "model/id_sets.hpp"
#include "model/task.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

IdOrder usual_order(const Setup& setup) {
  return setup.is_anonymous() ? IdOrder::decreasing : IdOrder::random;
}

}  // namespace

Ring Instances::draw(const Setup& setup, std::uint64_t seed, std::optional<IdOrder> order) const {
  refuse_if(!inputs.empty() && inputs.size() != size,
            fmt::format("--inputs has {}, but the ring has {} processes", inputs.size(), size));
  Ring ring{ids.empty()
                ? draw_from(id_set, arrange_ids(size, order.value_or(usual_order(setup)), seed))
                : ids,
            channels, random_swaps(unoriented ? size : 0, seed), inputs};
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
         (inputs.empty() && setup.task && !setup.task->definition().inputs.empty());
}

}  // namespace ringbound
