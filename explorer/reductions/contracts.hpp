// What one process does with the messages that it got in one execution, if they come in another
// order. See confluence.hpp for the argument that rests on this.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/node_hash_map.h>

#include <span>
#include <vector>

#include "explorer/system/step_table.hpp"

namespace ringbound {

// A process's inputs are its start and the messages that it gets, and its outputs are those that it
// sends. Both are numbered as in the one execution. Provided that no input comes before what it
// needs has been sent, a contract that is kept says that in every order of the inputs:
// - no step breaks a rule, and each message that is sent is a different one of the outputs;
// - an output is not sent before its causes have come, or before its companions;
// - once the first k inputs have come, all has been sent that they sent in the one execution;
// - once all have come, the process has paid the same cost, and the rules see the same of it.
struct Contract {
  using Set = std::uint64_t;  // Of inputs, or of outputs.
  static constexpr std::size_t most_members = 63;

  struct Output {
    Set causes;
    Set companions;  // It is one of them.
  };
  enum class Status : std::uint8_t { unchecked, kept, broken };

  std::vector<Set> needs;  // Outputs, for each input.
  std::vector<Output> outputs;
  Status status = Status::unchecked;
  bool ports_matter = true;  // Or else it is kept with left and right exchanged, too.
  std::uint32_t states = 0;  // A name for the set of those that the process can be in.

  void need_no_more_than(std::size_t input, Set sent) {
    if ((needs[input] & ~sent) != 0) {
      needs[input] &= sent;
      status = status == Status::kept ? Status::unchecked : status;
    }
  }
};

// The contracts that one thread has worked out. They rest only on the comparisons in their own
// steps, so they serve in every class of arrangements in which those steps are taken.
class Contracts {
 public:
  struct History {
    Local fresh;
    std::vector<Trigger> triggers;
    std::vector<std::uint32_t> leaves;
  };
  enum class Passing : std::uint8_t { same, same_unless_mirrored, differs };

  // A new one needs all that was sent before. `channels` is what may be assumed of the order.
  Contract& of(const StepTable& steps, const History& history, Channels channels);
  void check(StepTable& steps, const History& history, Channels channels, Contract& contract);
  // Whether a step that left the state as it was does that, and sends the same, in all the states.
  Passing passing(StepTable& steps, const Contract& contract, Trigger trigger, std::uint32_t leaf);
  bool has_differed(std::uint32_t leaf) const {
    return leaf < has_differed_.size() && has_differed_[leaf];
  }

  // Makes every Contract void.
  void forget_if_too_many();

  Channels last_assumed = Channels::fifo;

 private:
  class Orders;
  using State = std::pair<Local, bool>;  // With whether left and right are exchanged.

  std::array<absl::node_hash_map<std::vector<std::uint32_t>, Contract>, 2> by_leaves_;
  absl::flat_hash_map<std::vector<State>, std::uint32_t> names_of_states_;
  std::vector<std::vector<State>> states_;
  absl::flat_hash_map<std::uint64_t, Passing> passings_;
  std::vector<bool> has_differed_;
};

}  // namespace ringbound
