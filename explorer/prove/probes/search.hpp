#pragma once

#include "explorer/prove/probes/certificate.hpp"

namespace ringbound::probes {

// Guesses how the integers grow with the lap and the distance, and adds scenes and legs until the
// checker misses none. It judges nothing. Throws NoProof, or the Error of a handler.
Certificate find_certificate(const Setup& setup, const Handlers& handlers, Terms& terms);

}  // namespace ringbound::probes
