#pragma once

#include <string_view>

#include "explorer/prove/shrinking_ring/certificate.hpp"
#include "support/limits.hpp"

namespace ringbound::shrinking_ring {

// Which kind of argument to look for.
struct Approach {
  bool owners_listen = false;
  // If not 0, so many phases keep their integers, and the later ones get terms in their place.
  std::size_t exact_phases = 0;
};

inline constexpr std::string_view never_alike =
    "the phases are never alike, as when the processes count them";

// Guesses the phases from a few small rings, and collects the states that they lead to. It judges
// nothing. Throws NoProof, or the Error of a handler.
Certificate find_certificate(const Setup& setup, Approach approach, Stepper& stepper, Terms& terms,
                             const Limits& limits);

}  // namespace ringbound::shrinking_ring
