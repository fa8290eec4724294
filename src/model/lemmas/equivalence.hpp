#pragma once

#include "model/order_equivalence.hpp"
#include "model/ring.hpp"

namespace ringbound {

// Processes are equivalent if they have the same id and their neighbours, port by port, are
// equivalent too and are reached on the same port. On a graph they must also agree in their input,
// in being initiators and, if the graph has weights, in those. Classes are numbered as they first
// appear.
Classes equivalence_classes(const Ring& ring, const Limits& limits);

}  // namespace ringbound
