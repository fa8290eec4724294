// How the election ends, over all the cases that the checker has tried.
#pragma once

#include <set>

#include "explorer/prove/shrinking_ring/certificate.hpp"

namespace ringbound::shrinking_ring::checker {

// Whether the processes that do not own the leader's id have been seen to follow it, and not to.
using Answers = std::set<bool>;

struct Ending {
  std::size_t most_sent = 0;       // On one link each way, beyond the r * lg n of the phases.
  bool elects_the_largest = true;  // Of the ids that are held last.
  bool elects_the_smallest = true;
  bool is_announced = false;
  Tally decisions;  // Only whether some process ends undecided, or has only lost.

  // Of a process that has taken its last step, among the others of one case.
  void check_decision(const Process& process, RawId leader, Answers& answers) {
    check(process.decision == leader || (process.decision == RawId::unset && process.id != leader),
          "the last active process and the relays may not agree on one leader");
    if (process.id != leader) {
      answers.insert(process.decision == leader);
    }
    check(answers.size() < 2, "some processes may follow the leader while others do not");
    is_announced = is_announced || answers.contains(true);
    if (process.decision == RawId::unset) {
      decisions.add_undecided(process.has_lost);
    }
  }

  void note_winner(RawId leader, RawId smallest_held, RawId largest_held) {
    elects_the_smallest = elects_the_smallest && leader == smallest_held;
    elects_the_largest = elects_the_largest && leader == largest_held;
  }
};

}  // namespace ringbound::shrinking_ring::checker
