#pragma once

#include "adversary/synchronous/attack.hpp"
#include "model/argument.hpp"

namespace ringbound {

// The synchronous lower bound in sentences.
Argument synchronous_argument(const SymmetricRing& ring, const SynchronousAttack& attack);

}  // namespace ringbound
