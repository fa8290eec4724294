// What the arguments of `order` and of the synchronous adversary have in common.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "model/argument.hpp"

namespace ringbound {

// Two processes whose neighbourhoods of that radius are order-equivalent.
struct Twins {
  std::array<Position, 2> processes;
  std::uint64_t radius = 0;
};

// An example, with radius 1 if the ring has one. None for a ring of one, or a very large ring.
std::optional<Twins> example_of_twins(std::span<const RawId> ids);

// Points out the two neighbourhoods.
ArgumentStep neighbourhoods_step(std::span<const RawId> ids, const Twins& twins);

// The two processes, each with its events before that step.
ArgumentView view_of_twins(std::span<const RawId> ids, std::span<const Position> processes,
                           std::uint64_t step);

}  // namespace ringbound
