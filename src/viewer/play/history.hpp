// Every step that the player has ever taken. Branches hold those that are possible with the present
// algorithm and ids, so a step that an edit or a swap makes impossible can come back later.
#pragma once

#include <cstdint>
#include <vector>

#include "viewer/play/branches.hpp"

namespace ringbound {

enum class KeptStep : std::uint32_t { root };

// An execution, by its last step, and the step of it that a page shows.
template <class Step>
struct Place {
  Step at{};
  Step last{};

  bool operator==(const Place&) const = default;
};

// A place that stays good when the branches are grown afresh.
using Bookmark = Place<KeptStep>;

class History {
 public:
  // Keeps the steps that have been added to the branches since the last call.
  void keep_steps_of(const Branches& branches);
  // Takes all the kept steps that are possible in new branches, which then stand for the old ones.
  void replay_in(Branches& branches);

  std::size_t size() const { return steps_.size(); }
  std::uint64_t steps_to(KeptStep step) const { return steps_[number(step)].depth; }

  Place<TreeNode> place_of(Bookmark bookmark, const Branches& branches) const;
  // While the page stays on one execution, that keeps its impossible steps.
  Bookmark moved(Bookmark bookmark, Place<TreeNode> to, const Branches& branches) const;

 private:
  struct Kept {
    KeptStep parent{};
    Script::Step step = {};
    std::uint64_t depth = 0;
  };

  std::vector<Kept> steps_{Kept()};
  // Where each step leads. An impossible one leads where its parent does.
  std::vector<TreeNode> nodes_{TreeNode::root};
  // For each node, the step that made it.
  std::vector<KeptStep> origins_{KeptStep::root};
};

}  // namespace ringbound
