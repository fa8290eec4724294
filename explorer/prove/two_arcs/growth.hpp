// Guesses, from runs on two small rings, which fields grow with the ring. Any guess is sound.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "model/setup.hpp"
#include "support/limits.hpp"

namespace ringbound::two_arcs {

// A field with more values than this is taken to grow with the ring.
inline constexpr std::size_t most_values_of_a_field = 6;
// In such a field the integers from -2 to 2 stay known.
inline constexpr std::int64_t least_unknown = 3;

struct Growth {
  std::set<std::string> collections = {};
  // For each counter, by how much it changes at a time. The size of a collection is one too.
  std::map<std::string, std::int64_t> slopes = {};
};

// It finds nothing in C++, where neither a collection nor the ring's size can be left open.
Growth guess_growth(const Setup& setup, Limits& limits);

}  // namespace ringbound::two_arcs
