// Says of each message where it began, and so how far it has come. In a procession the first
// messages on every channel come from 1, 2, 3, ... hops away, so a process that counts them counts
// hops too. docs/proof-counting.md has the argument.
#pragma once

#include <vector>

#include "explorer/prove/two_arcs/transition.hpp"

namespace ringbound::two_arcs {

// How many hops the message may have left to its origin. None at all, if the two cannot meet.
// `held` and `carried` are the ids in the process and in the message's body.
std::vector<HopsLeft> possible_hops_left(const ProcessView& receiver,
                                         const std::vector<RawId>& held, const MessageView& message,
                                         const std::vector<RawId>& carried,
                                         const Hypothesis& hypothesis, const Invariant& invariant);

// Gives what the step sends its origins. False if the step breaks up the procession.
bool follow_trails(Transition& step, const Hypothesis& hypothesis);

}  // namespace ringbound::two_arcs
