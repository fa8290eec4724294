// What takes the place of fact 6 if owners listen: the rings of so few active processes that an id
// can reach its owner.
#pragma once

#include "explorer/prove/shrinking_ring/checker/ending.hpp"
#include "explorer/prove/shrinking_ring/checker/table.hpp"

namespace ringbound::shrinking_ring::checker {

// Checks each such ring whose active processes are about to begin a phase of this stage.
void check_small_rings(const Certificate& certificate, const Stage& stage, const Table& table,
                       const Handlers& handlers, Ending& ending);

}  // namespace ringbound::shrinking_ring::checker
