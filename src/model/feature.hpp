#pragma once

#include <array>
#include <cstdint>

#include "support/enum_set.hpp"

namespace ringbound {

// What an algorithm can be seen to do that the theorems and the reductions care about. That it
// reads its own id is noticed only where that is forbidden or asked, and that it reads its input
// only on a graph.
enum class Feature : std::uint8_t {
  left,
  value,
  size,
  coin,
  round,
  id,
  timer,
  weight,
  neighbour,
  input
};

constexpr auto enum_names(Feature) {
  return std::array{"left", "value", "size",   "coin",      "round",
                    "id",   "timer", "weight", "neighbour", "input"};
}

using Features = EnumSet<Feature>;

}  // namespace ringbound
