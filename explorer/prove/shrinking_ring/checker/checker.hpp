// Confirms the six facts of docs/proof-shrinking-ring.md. The proof rests on this folder and on
// ../../parts/, and on no code of the search.
#pragma once

#include "explorer/prove/shrinking_ring/checker/ending.hpp"

namespace ringbound::shrinking_ring::checker {

struct Confirmed {
  Ending ending;
  Winner winner = Winner::any;  // If the same extreme id always wins.
};

// Throws NoProof if a fact does not hold, or the Error of a handler.
Confirmed confirm(const Certificate& certificate, const Setup& setup, Stepper& stepper,
                  Terms& terms, const Limits& limits);

}  // namespace ringbound::shrinking_ring::checker
