// Confluence: on a ring on which messages go both ways, or overtake each other, one execution still
// stands for all if each process is seen to do the same in every order in which its messages can
// come. That is checked for each process by itself, which gives its Contract.
//
// The past of a message is its companions, and the pasts of its causes. An input may need only what
// is in its past. The needs begin as all that was sent before, and are weakened until that is so.
// If every contract is then kept, take any execution:
//
// - By induction on its steps, each message that is sent is a different one of the first
//   execution's, and its past has been sent. For then a message that is delivered finds what it
//   needs, so the step is one of those that its process's contract was checked on. Hence no step
//   breaks a rule, and the execution ends.
// - When it has ended, all that was sent has come. By induction on the steps of the first
//   execution, each one's input has come, and so by the contract its outputs have been sent.
// - So every process has had all its inputs, and ends as it did, at the same cost. Decisions are
// for
//   good, so two leaders would show at that end.
//
// It is tried with each channel as a queue, and as a bag, which allows for more orders in the
// channel but does not mind in which order a process fills it. With bags, a step that does the same
// in every state of its process, and changes none, is left out of the contract: its messages have
// the past of the one that it took.
//
// On an unoriented ring each contract is also checked with left and right exchanged. The argument
// then covers both ways in which that process can lie, so LazyPorts need not try them.
//
// A contract may be checked on an order that cannot happen. What a handler does then can only make
// the check fail, and another search take over.
#pragma once

#include <span>
#include <vector>

#include "explorer/reductions/contracts.hpp"
#include "explorer/system/search.hpp"

namespace ringbound {

// For a timer and for `at_end`, see one_schedule.hpp.
inline constexpr Premises confluence_premises{
    .traits = {Trait::unordered, Trait::endless_runs, Trait::positions, Trait::step_cost,
               Trait::task_reads_ids},
    .actions = {ActionKind::start, ActionKind::deliver, ActionKind::timeout},
    .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
    .features = {Feature::left, Feature::value, Feature::size, Feature::id, Feature::timer}};

// A task could read how the ports lie.
inline constexpr Premises unoriented_confluence_premises{
    .traits = confluence_premises.traits.with({Trait::unoriented}),
    .actions = confluence_premises.actions,
    .rules = rules_blind_to_interleaving,
    .features = confluence_premises.features};

class Confluence {
 public:
  // An execution is its starts by position, and then its deliveries in the order of their sends.
  struct Step {
    std::uint32_t process;
    Trigger trigger;
    std::uint32_t leaf = 0;
    std::uint32_t sent = 0;
    bool keeps_state = false;
  };

  explicit Confluence(const Search& search);

  bool stands_for_all(std::span<const Step> execution);

 private:
  using Set = Contract::Set;
  struct Part {
    Contracts::History history;
    std::vector<std::uint32_t> inputs = {};  // Their places in the execution.
    std::size_t outputs = 0;
    Contract* contract = nullptr;
    // Where its outputs are in a past.
    std::size_t word = 0;
    std::size_t shift = 0;
  };

  bool holds_with(Channels assumed);
  bool find_contracts(Channels assumed);
  bool settle_needs(Channels assumed);
  void weaken_needs();
  bool passes_the_rest();

  const Search& search_;
  StepTable& steps_;
  Contracts own_contracts_;  // If the search brings none.
  Contracts& contracts_;
  std::span<const Step> execution_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> left_out_;
  std::size_t width_ = 0;  // Of a past, in words.
  std::vector<Set> pasts_;
  std::vector<std::uint32_t> past_of_;  // Where it begins, for each step's input.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> done_;  // Each part's inputs and outputs.
};

}  // namespace ringbound
