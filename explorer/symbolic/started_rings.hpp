// All unoriented rings in one diagram. Two that have the same ids below some level, in whatever
// order, share their nodes there, so the diagram grows with the 2^n sets of ids and not with their
// n! orders.
#pragma once

#include <span>
#include <vector>

#include "explorer/symbolic/diagram.hpp"
#include "explorer/system/cell_table.hpp"

namespace ringbound {

// What a table of cells takes for its ring: a position for each part that a process can play. The
// first has the largest id, and its ports are never swapped, since a ring in a mirror has the same
// executions. The ids must rise.
Ring parts_for(std::span<const RawId> ids, Channels channels);

// Every ring of those parts that has the first at the bottom level and each id once, just after all
// have started. Nothing can come before a process's start or stop it, so no end is lost by taking
// the starts first. No start may be broken.
Diagram::Node started_rings(Diagram& diagram, CellTable& cells, const Ring& parts);

// The ring of a tuple, which is from the top level down.
Ring ring_of_tuple(const CellTable& cells, const Ring& parts,
                   std::span<const Diagram::Value> tuple);

}  // namespace ringbound
