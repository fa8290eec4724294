#include "viewer/play/history.hpp"

#include <utility>

namespace ringbound {

void History::keep_steps_of(const Branches& branches) {
  while (origins_.size() < branches.size()) {
    const auto node = static_cast<TreeNode>(origins_.size());
    const KeptStep parent = origins_[number(branches[node].parent)];
    origins_.push_back(static_cast<KeptStep>(size()));
    nodes_.push_back(node);
    steps_.push_back({parent, branches[node].step, steps_to(parent) + 1});
  }
}

// Nothing changes if it throws.
void History::replay_in(Branches& branches) {
  std::vector<TreeNode> nodes{TreeNode::root};
  std::vector<KeptStep> origins{KeptStep::root};
  for (std::size_t index = 1; index < size(); ++index) {
    const Kept& kept = steps_[index];
    const TreeNode from = nodes[number(kept.parent)];
    nodes.push_back(branches.allows(from, kept.step.action) ? branches.take(from, kept.step)
                                                            : from);
    origins.resize(branches.size(), static_cast<KeptStep>(index));
  }
  nodes_ = std::move(nodes);
  origins_ = std::move(origins);
}

Place<TreeNode> History::place_of(Bookmark bookmark, const Branches& branches) const {
  return {branches.before_failure(nodes_[number(bookmark.at)]), nodes_[number(bookmark.last)]};
}

Bookmark History::moved(Bookmark bookmark, Place<TreeNode> to, const Branches& branches) const {
  const Place<TreeNode> from = place_of(bookmark, branches);
  if (from == to) {
    return bookmark;
  }
  const KeptStep last = from.last == to.last ? bookmark.last : origins_[number(to.last)];
  KeptStep at = last;
  while (at != KeptStep::root && place_of({at, last}, branches).at != to.at) {
    at = steps_[number(at)].parent;
  }
  return {at, last};
}

}  // namespace ringbound
