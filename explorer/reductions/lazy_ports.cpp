#include "explorer/reductions/lazy_ports.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace ringbound {
namespace {

// The state that a process would be in if its ports were swapped. Steps must be checked in the
// order in which a search met them. Then a handler is given only what it would get on some ring.
class MirrorImages {
 public:
  MirrorImages(StepTable& steps, const Ring& ring, const PartialOrder& order)
      : steps_(steps), order_(order) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Local fresh = steps.fresh_local(ring, position_at(index));
      images_.emplace(fresh, fresh);
    }
  }

  // The mirror image may compare other ids, and must then do the same whatever the answer.
  bool mirrors(Local local, Trigger trigger) {
    const Local image = images_.at(local);
    const Trigger mirrored = trigger == Trigger::start
                                 ? trigger
                                 : arrival(letter_of(trigger), opposite(port_of(trigger)));
    LazyOrder decided(order_);
    leaves_.clear();
    steps_.find_leaves(local, trigger, decided, leaves_);
    for (classes_ = {order_}; !classes_.empty();) {
      LazyOrder order(classes_.back(), [&](const PartialOrder& half) { classes_.push_back(half); });
      classes_.pop_back();
      mirrored_leaves_.clear();
      steps_.find_leaves(image, mirrored, order, mirrored_leaves_);
      if (!std::ranges::equal(leaves_, mirrored_leaves_, [&](auto leaf, auto mirrored_leaf) {
            return ends_alike(leaf, mirrored_leaf);
          })) {
        return false;
      }
    }
    return true;
  }

 private:
  bool ends_alike(std::uint32_t leaf, std::uint32_t mirrored_leaf) {
    const StepOutcome& own = steps_.node(leaf).outcome;
    const StepOutcome& image = steps_.node(mirrored_leaf).outcome;
    const std::array swapped{own.words[1], own.words[0]};
    return !image.broken && image.words == swapped &&
           steps_.process(image.next).decision == steps_.process(own.next).decision &&
           steps_.process(image.next).has_lost == steps_.process(own.next).has_lost &&
           steps_.weights(mirrored_leaf).cost == steps_.weights(leaf).cost &&
           images_.try_emplace(own.next, image.next).first->second == image.next;
  }

  StepTable& steps_;
  const PartialOrder& order_;
  absl::flat_hash_map<Local, Local> images_;
  std::vector<PartialOrder> classes_;
  std::vector<std::uint32_t> leaves_;
  std::vector<std::uint32_t> mirrored_leaves_;
};

}  // namespace

void LazyPorts::apply_to(Ring& ring) {
  if (!is_used_) {
    return;
  }
  ring.swapped.clear();
  for (std::size_t position = 0; current_.swapped != 0 && position < ring.size(); ++position) {
    ring.swapped.push_back((current_.swapped >> position & 1U) != 0);
  }
  steps_.begin_log();
}

bool LazyPorts::advance(const Ring& ring, const PartialOrder& order) {
  if (!is_used_) {
    return false;
  }
  MirrorImages images(steps_, ring, order);
  absl::flat_hash_set<std::pair<Local, Trigger>> checked;
  for (const auto& [local, trigger] : steps_.end_log()) {
    const std::uint32_t process =
        1U << (std::ranges::find(ring.ids, steps_.process(local).id) - ring.ids.begin());
    if ((current_.fixed & process) == 0 && checked.emplace(local, trigger).second &&
        !images.mirrors(local, trigger)) {
      current_.fixed |= process;
      pending_.push_back({current_.fixed, current_.swapped | process});
    }
  }
  if (pending_.empty()) {
    current_ = {};
    return false;
  }
  current_ = pending_.back();
  pending_.pop_back();
  return true;
}

}  // namespace ringbound
