// What the search changes on a graph alone: the ports, the weights, the root and, within a class,
// the graph itself.
#pragma once

#include <vector>

#include "adversary/worst/candidate.hpp"
#include "support/random.hpp"

namespace ringbound {

// Where the search sets out: the graph that a plain run has, and the extremes of a class, each with
// those ids.
std::vector<Candidate> first_on_graphs(const Conditions& conditions, std::span<const RawId> ids);

// Changes one thing that the question leaves open and that the algorithm may notice. Returns false
// if there is none.
bool change_network(Candidate& candidate, const Conditions& conditions, Features observed,
                    Random& random);

}  // namespace ringbound
