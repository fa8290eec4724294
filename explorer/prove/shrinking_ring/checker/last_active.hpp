// Fact 6: what happens once a single active process is left, and all others are relays.
#pragma once

#include <set>
#include <string>

#include "explorer/prove/shrinking_ring/checker/ending.hpp"

namespace ringbound::shrinking_ring::checker {

class LastActive {
 public:
  LastActive(const Certificate& certificate, const Handlers& handlers, Terms& terms, Ending& ending)
      : certificate_(certificate), handlers_(handlers), terms_(terms), ending_(ending) {}

  // Checks every execution in which that process has sent this, and received none of it yet.
  void check_from(const Active& last, const Streams& sent);

 private:
  // How many messages of each stream have been received.
  using Progress = std::vector<std::size_t>;

  void run_last(const Active& last, const Streams& sent, const Progress& received);
  void check_relays(const Active& last, const Streams& sent);
  void run_relay(const Process& relay, const Streams& streams, const Progress& received,
                 RawId leader, Answers& answers);

  const Certificate& certificate_;
  const Handlers& handlers_;
  Terms& terms_;
  Ending& ending_;
  std::set<std::string> checked_;
};

}  // namespace ringbound::shrinking_ring::checker
