// Fact 6: what happens once a single active process is left, and all others are relays.
#pragma once

#include <set>
#include <string>

#include "explorer/prove/shrinking_ring/checker/values.hpp"

namespace ringbound::shrinking_ring::checker {

struct Ending {
  std::size_t most_sent = 0;  // By the last active process.
  bool elects_held_id = true;
  bool is_announced = false;
  Tally decisions;  // Only whether some process ends undecided, or has only lost.
};

class LastActive {
 public:
  LastActive(const Certificate& certificate, const Handlers& handlers)
      : certificate_(certificate), handlers_(handlers) {}

  // Checks every execution in which that process has sent this, and received none of it yet.
  void check_from(const Active& last, const Streams& sent);
  const Ending& ending() const { return ending_; }

 private:
  // How many messages of each stream have been received.
  using Progress = std::vector<std::size_t>;
  // Whether the processes that do not own the leader's id have been seen to follow it, and not to.
  using Answers = std::set<bool>;

  void note_decision(const Process& process, RawId leader, Answers& answers);
  void run_last(const Active& last, const Streams& sent, const Progress& received);
  void check_relays(const Active& last, const Streams& sent);
  void run_relay(const Process& relay, const Streams& streams, const Progress& received,
                 RawId leader, Answers& answers);

  const Certificate& certificate_;
  const Handlers& handlers_;
  std::set<std::string> checked_;
  Ending ending_;
};

}  // namespace ringbound::shrinking_ring::checker
