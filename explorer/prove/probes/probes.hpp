// Probes that turn back: each message is on a journey from its owner, and comes home at most once.
// A process goes on only if a journey has reached further than before, which on a ring of n it can
// do only so often. docs/proof-probes.md has the argument.
#pragma once

#include "explorer/prove/proof.hpp"

namespace ringbound {

Proof prove_by_probes(const Claim& claim, Limits& limits);

}  // namespace ringbound
