// Ways to take many steps at once. Each returns the node where it ends.
#pragma once

#include <span>
#include <vector>

#include "trace/trace.hpp"
#include "viewer/play/branches.hpp"

namespace ringbound {

inline constexpr std::size_t most_steps_until_quiet = 10'000;

// Starts every process, and then delivers the oldest message that is not on a held edge, or else
// fires a timer that is due. It spends no fault, and the coins are seeded.
TreeNode run_until_quiet(Branches& branches, TreeNode node, std::span<const Edge> held);

// These two stop at the first step that is not possible.
TreeNode follow_script(Branches& branches, TreeNode node, const Script& script);
TreeNode follow_trace(Branches& branches, const Trace& trace, Limits& limits);

}  // namespace ringbound
