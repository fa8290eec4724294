#include "explorer/reductions/dead_letters.hpp"

#include <algorithm>

namespace ringbound {

Word DeadLetters::alive(Local local, Port port, Word waiting) {
  Words& words = steps_.words();
  for (std::size_t place = words.length(waiting); place-- > 0;) {
    if (is_ignored(local, arrival(words.letters(waiting)[place], port))) {
      waiting = words.without(waiting, place);
    }
  }
  return waiting;
}

bool DeadLetters::is_ignored(Local local, Trigger trigger) {
  if (const auto known = is_ignored_.find({local, trigger}); known != is_ignored_.end()) {
    return known->second;
  }
  LazyOrder order;
  leaves_.clear();
  steps_.find_leaves(local, trigger, order, leaves_);
  const bool does_nothing = std::ranges::all_of(leaves_, [&](std::uint32_t leaf) {
    const StepOutcome& outcome = steps_.node(leaf).outcome;
    return !outcome.broken && outcome.next == local && outcome.sent == 0 &&
           steps_.weights(leaf).cost == 0;
  });
  if (does_nothing) {
    unchecked_.emplace_back(local, trigger);
  }
  return is_ignored_[{local, trigger}] = does_nothing;
}

bool DeadLetters::have_all_stayed_dead() {
  while (!unchecked_.empty()) {
    const auto [local, trigger] = unchecked_.back();
    unchecked_.pop_back();
    for (const Local later : next_[local]) {
      if (!is_ignored(later, trigger)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace ringbound
