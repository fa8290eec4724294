#pragma once

#include "explorer/prove/shrinking_ring/certificate.hpp"

namespace ringbound::shrinking_ring::checker {

// Checks that the relay passes the message on as it is, however its tests of terms come out.
// Returns the states that it can be in then.
inline std::vector<Process> after_relaying(const Process& relay, std::size_t port,
                                           const Object& message, const Handlers& handlers,
                                           Terms& terms) {
  std::vector<Process> states;
  Streams expected = handlers.nothing_sent();
  expected[port] = {message};
  terms.for_each_way({}, [&] {
    Streams passed = handlers.nothing_sent();
    handlers.deliver(states.emplace_back(relay), port, message, passed);
    check(handlers.text(passed) == handlers.text(expected),
          "a process that has dropped out may not pass a message on as it is");
  });
  return states;
}

}  // namespace ringbound::shrinking_ring::checker
