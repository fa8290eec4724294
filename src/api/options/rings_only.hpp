#pragma once

#include <string>

#include "api/options/options.hpp"
#include "support/error.hpp"

namespace ringbound {

// A --graph that only says why it is refused.
inline void declare_rings_only(Options& options, const std::string& subject) {
  const std::string why = subject + " is about rings";
  const auto refuse = [why](const std::string& /*graph*/) {
    throw Error(ErrorKind::usage, why + "; on a graph, use verify, worst or symmetry");
  };
  options.option("--graph", "GRAPH", refuse, "Refused, since " + why, Options::Shape::list);
}

}  // namespace ringbound
