#include "explorer/reductions/port_images.hpp"

#include <algorithm>

namespace ringbound {

bool PortImages::does_the_same(Local local, Trigger trigger) {
  const Local image = images_.at(local);
  const Trigger renumbered = steps_.renumbered(trigger, numbers_);
  LazyOrder decided(order_);
  leaves_.clear();
  steps_.find_leaves(local, trigger, decided, leaves_);
  return !first_failing_part(order_, [&](LazyOrder& part) {
    image_leaves_.clear();
    steps_.find_leaves(image, renumbered, part, image_leaves_);
    return std::ranges::equal(leaves_, image_leaves_,
                              std::bind_front(&PortImages::ends_alike, this));
  });
}

bool PortImages::ends_alike(std::uint32_t leaf, std::uint32_t image_leaf) {
  const StepOutcome& own = steps_.node(leaf).outcome;
  const StepOutcome& image = steps_.node(image_leaf).outcome;
  return !image.broken && image.words == steps_.renumbered(own.words, numbers_) &&
         look_alike(steps_.process(own.next), steps_.process(image.next)) &&
         steps_.weights(image_leaf).cost == steps_.weights(leaf).cost &&
         images_.try_emplace(own.next, image.next).first->second == image.next;
}

bool PortImages::look_alike(const Process& own, const Process& image) const {
  const auto output_of = [&](const Process& process) {
    Key key(*steps_.setup().algorithm);
    if (process.task) {
      key.add_number(process.task->is_final ? 1 : 0);
      process.task->write_output(key);
    }
    return key.bytes();
  };
  return have_same_standing(own, image) &&
         (!compares_outputs_ || output_of(image) == output_of(own));
}

}  // namespace ringbound
