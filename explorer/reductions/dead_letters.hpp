// Dead letters: a message is dropped from its channel as soon as its process would ignore it, on
// the assumption that it will go on doing so. A process that has seen the id 7 ignores 3 for good.
//
// Afterwards the assumption is checked in every state that the process could go on to. If it holds,
// the delivery of a dropped message changes nothing, whenever it comes. So an execution without
// those deliveries is one of the search, and one of the search becomes real if each dropped message
// is delivered when it is first in its channel. Both end alike, and at the same cost.
//
// The check may give a handler a message that cannot come any more. That can only make it fail.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "explorer/system/step_table.hpp"

namespace ringbound {

// The ids must be numbers.
class DeadLetters {
 public:
  explicit DeadLetters(StepTable& steps) : steps_(steps) {}

  // What is left of the messages that wait at that port of a process that has started.
  Word alive(Local local, Port port, Word waiting);
  void note_step(Local from, Local to) { next_[from].insert(to); }
  bool have_all_stayed_dead();

 private:
  bool is_ignored(Local local, Trigger trigger);

  StepTable& steps_;
  absl::flat_hash_map<std::pair<Local, Trigger>, bool> is_ignored_;
  absl::flat_hash_map<Local, absl::flat_hash_set<Local>> next_;
  std::vector<std::pair<Local, Trigger>> unchecked_;  // Ignored there, and perhaps not after it.
  std::vector<std::uint32_t> leaves_;
};

}  // namespace ringbound
