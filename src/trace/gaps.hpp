#pragma once

#include <string>
#include <vector>

#include "trace/trace.hpp"

namespace ringbound {

// An edge that the scheduler holds open, whichever proof asks for it.
struct Gap {
  Edge edge{};
  std::uint64_t until = unlimited;  // The first event that may cross it.
  // The processes from `first` on, which all wait for that event.
  Position first{};
  std::uint64_t length = 0;
  std::string name = {};  // Of that moment, if it is one for the whole network.
};

// Those of a coherent trace, in the order in which they end.
std::vector<Gap> gaps_of(const Trace& trace, Limits& limits);

}  // namespace ringbound
