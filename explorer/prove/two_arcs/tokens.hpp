// Follows a few messages round the ring. If no step loses one, it has passed every process when an
// execution ends, so what a process has done by then it has done in every such execution.
#pragma once

#include "explorer/prove/two_arcs/transition.hpp"

namespace ringbound::two_arcs {

// A token comes to a process once, to its owner only if that has sent it. A message comes
// only after the tokens that it follows.
bool tokens_allow(const ProcessView& receiver, const MessageView& message, Zone owner);

// Marks the tokens among what the step sends. Returns the facts that the step defeats.
Facts follow_tokens(Transition& step, const Hypothesis& hypothesis, const Invariant& invariant);

}  // namespace ringbound::two_arcs
