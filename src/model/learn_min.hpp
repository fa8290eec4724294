#pragma once

#include "model/setup.hpp"

namespace ringbound {

// Wraps the algorithm so that, once it has elected, one lap collects the smallest id and one
// announces it. The owner of that id becomes the leader and the rest follow, for 2n more messages.
Setup with_learn_min(Setup setup);

// For these two, the setup must come from with_learn_min().
Setup without_learn_min(Setup setup);
// The laps are made, but compare no ids, and so announce the inner leader.
Setup with_laps_that_compare_nothing(Setup setup);

}  // namespace ringbound
