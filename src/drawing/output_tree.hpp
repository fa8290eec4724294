// The tree that the outputs describe: each is the port to a parent, or a list of the ports in the
// tree. The page's output_tree.js has the same rule.
#pragma once

#include <vector>

#include "trace/selection.hpp"

namespace ringbound {

struct TreeEnd {
  Channel port;  // The process, and the port that it names.
  bool leads_to_parent = false;
};

// None unless the trace's last outputs are ports.
std::vector<TreeEnd> tree_ends(const Trace& trace, const Snapshot& snapshot, Limits& limits);

}  // namespace ringbound
