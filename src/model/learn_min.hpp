#pragma once

#include "model/setup.hpp"

namespace ringbound {

// Wraps the algorithm so that, once it has elected, one lap collects the smallest id and one
// announces it. The owner of that id becomes the leader and the rest follow, for 2n more messages.
Setup with_learn_min(Setup setup);

// The setup must come from with_learn_min().
Setup without_learn_min(Setup setup);

}  // namespace ringbound
