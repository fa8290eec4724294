// Confirms a certificate, by one pass over its views. It shares no code with the search: it has its
// own way to compare views, to place ids, to go through coins, to follow tokens and origins, to
// hide members and to settle tests of terms. It makes no integer unknown.
#pragma once

#include "explorer/prove/two_arcs/certificate.hpp"
#include "support/limits.hpp"

namespace ringbound::two_arcs {

// Whether each invariant holds at first, is kept by every step, and shows the certificate's facts.
bool is_confirmed(const Setup& setup, const Certificate& certificate, Limits& limits);

}  // namespace ringbound::two_arcs
