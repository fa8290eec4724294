#include "explorer/reductions/contracts.hpp"

#include <algorithm>
#include <bit>

#include "explorer/reductions/port_images.hpp"

namespace ringbound {
namespace {

constexpr Contract::Set first_members(std::size_t count) {
  return (Contract::Set{1} << count) - 1;
}

// Calls `is_fine` with the leaf, and its words by the ports of the ring, for each answer to the
// comparisons that the order leaves open.
template <class IsFine>
bool every_outcome(StepTable& steps, Local local, bool is_mirrored, Trigger trigger,
                   const PartialOrder& order, IsFine is_fine) {
  constexpr std::array exchanged{Port::right, Port::left};
  trigger = is_mirrored ? steps.renumbered(trigger, exchanged) : trigger;
  return !first_failing_part(order, [&](LazyOrder& part) {
    const std::uint32_t leaf =
        steps.leaf_in(local, trigger, part.known(), [&](unsigned first, unsigned second) {
          part.less(first, second);
          return true;
        });
    const StepOutcome& outcome = steps.node(leaf).outcome;
    return !outcome.broken &&
           is_fine(leaf, is_mirrored ? steps.renumbered(outcome.words, exchanged) : outcome.words);
  });
}

}  // namespace

// Goes through the orders of one process's inputs.
class Contracts::Orders {
 public:
  using Set = Contract::Set;

  Orders(StepTable& steps, const History& history, Channels channels, const Contract& contract)
      : steps_(steps),
        history_(history),
        is_fifo_(channels == Channels::fifo),
        needs_(contract.needs) {
    for (std::size_t input = 0; input < history.leaves.size(); ++input) {
      const std::uint32_t leaf = history.leaves[input];
      steps.add_comparisons_before(leaf, order_);
      cost_ += steps.weights(leaf).cost;
      if (input > 0) {
        inputs_by_port_[number(port_of(history.triggers[input]))] |= Set{1} << input;
      }
      for (const std::size_t port : {0, 1}) {
        for (const Letter letter : steps.words().letters(steps.node(leaf).outcome.words[port])) {
          outputs_by_port_[port] |= Set{1} << outputs.size();
          letters_[outputs.size()] = letter;
          outputs.push_back({~Set{0}, ~Set{0}});
        }
      }
      due_[input + 1] = first_members(outputs.size());
    }
  }

  bool keep_the_contract(bool is_mirrored) {
    constexpr std::size_t most_points = 1 << 13;
    is_mirrored_ = is_mirrored;
    seen_.clear();
    bool is_kept = take({history_.fresh}, 0);
    while (is_kept && !pending_.empty()) {
      const Point point = pending_.back();
      pending_.pop_back();
      for (Set inputs = next_inputs(point); is_kept && inputs != 0; inputs &= inputs - 1) {
        const int input = std::countr_zero(inputs);
        is_kept = (needs_[input] & ~point.sent) != 0 || take(point, input);
      }
      is_kept = is_kept && seen_.size() < most_points;
    }
    return is_kept;
  }

  void add_states_to(std::vector<State>& states) const {
    for (const Point& point : seen_) {
      states.emplace_back(point.local, is_mirrored_);
    }
  }

  // In a queue, the past of a message includes that of the one before it.
  Set latest(Set causes) const {
    return is_fifo_ ? std::bit_floor(causes & inputs_by_port_[0]) |
                          std::bit_floor(causes & inputs_by_port_[1])
                    : causes;
  }

  std::vector<Contract::Output> outputs;

 private:
  struct Point {
    Local local;
    Set come = 0;
    Set sent = 0;
    std::uint64_t cost = 0;

    bool operator==(const Point&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Point& point) {  // NOLINT(*-identifier-naming)
      return Hash::combine(std::move(hash), point.local, point.come, point.sent, point.cost);
    }
  };

  Set next_inputs(const Point& point) const {
    const Set left = inputs_by_port_[0] & ~point.come;
    const Set right = inputs_by_port_[1] & ~point.come;
    return is_fifo_ ? (left & -left) | (right & -right) : left | right;
  }

  bool take(const Point& from, int input) {
    return every_outcome(steps_, from.local, is_mirrored_, history_.triggers[input], order_,
                         [&](std::uint32_t leaf, std::array<Word, 2> words) {
                           Point to{steps_.node(leaf).outcome.next, from.come | Set{1} << input,
                                    from.sent, from.cost + steps_.weights(leaf).cost};
                           return send(0, words[0], to.sent) && send(1, words[1], to.sent) &&
                                  arrive(to, to.sent & ~from.sent);
                         });
  }

  // Each letter is taken for the first equal output that is still to be sent.
  bool send(std::size_t port, Word word, Set& sent) const {
    for (const Letter letter : steps_.words().letters(word)) {
      Set open = outputs_by_port_[port] & ~sent;
      while (open != 0 && letters_[std::countr_zero(open)] != letter) {
        open = is_fifo_ ? 0 : open & (open - 1);
      }
      if (open == 0) {
        return false;
      }
      sent |= open & -open;
    }
    return true;
  }

  bool arrive(const Point& point, Set just_sent) {
    for (; just_sent != 0; just_sent &= just_sent - 1) {
      Contract::Output& output = outputs[std::countr_zero(just_sent)];
      output.causes &= point.come;
      output.companions &= point.sent;
    }
    if (!seen_.insert(point).second) {
      return true;
    }
    pending_.push_back(point);
    const std::size_t first_inputs = std::countr_one(point.come);
    return (due_[first_inputs] & ~point.sent) == 0 &&
           (first_inputs < history_.leaves.size() || ends_alike(point));
  }

  bool ends_alike(const Point& point) const {
    const Local end = steps_.node(history_.leaves.back()).outcome.next;
    return point.cost == cost_ &&
           (point.local == end ||
            (!steps_.setup().rules.checks(ViolationKind::at_end) &&
             have_same_standing(steps_.process(end), steps_.process(point.local))));
  }

  StepTable& steps_;
  const History& history_;
  bool is_fifo_;
  bool is_mirrored_ = false;
  std::span<const Set> needs_;
  PartialOrder order_;
  std::uint64_t cost_ = 0;
  std::array<Set, 2> inputs_by_port_{};
  std::array<Set, 2> outputs_by_port_{};
  std::array<Letter, Contract::most_members> letters_{};
  std::array<Set, Contract::most_members + 1> due_{};  // After the first so many inputs.
  absl::flat_hash_set<Point> seen_;
  std::vector<Point> pending_;
};

Contract& Contracts::of(const StepTable& steps, const History& history, Channels channels) {
  const auto [entry, is_new] = by_leaves_.at(number(channels)).try_emplace(history.leaves);
  Contract& contract = entry->second;
  for (std::size_t input = 0; is_new && input < history.leaves.size(); ++input) {
    contract.needs.push_back(first_members(contract.outputs.size()));
    const std::size_t sent =
        contract.outputs.size() + steps.node(history.leaves[input]).outcome.sent;
    contract.outputs.resize(sent, {first_members(input + 1), first_members(sent)});
  }
  return contract;
}

void Contracts::check(StepTable& steps, const History& history, Channels channels,
                      Contract& contract) {
  Orders orders(steps, history, channels, contract);
  if (!orders.keep_the_contract(false)) {
    contract.status = Contract::Status::broken;
    return;
  }
  contract.status = Contract::Status::kept;
  contract.outputs = orders.outputs;
  std::vector<State> states;
  const bool needs_states = channels == Channels::unordered;
  if (needs_states) {
    orders.add_states_to(states);
  }
  contract.ports_matter = !steps.is_logging() || !orders.keep_the_contract(true);
  if (!contract.ports_matter) {
    contract.outputs = orders.outputs;
  }
  for (Contract::Output& output : contract.outputs) {
    output.causes = orders.latest(output.causes);
  }
  if (!needs_states) {
    return;
  }
  if (!contract.ports_matter) {
    orders.add_states_to(states);
  }
  std::ranges::sort(states);
  states.erase(std::unique(states.begin(), states.end()), states.end());
  contract.states = names_of_states_.try_emplace(states, states_.size()).first->second;
  if (contract.states == states_.size()) {
    states_.push_back(std::move(states));
  }
}

Contracts::Passing Contracts::passing(StepTable& steps, const Contract& contract, Trigger trigger,
                                      std::uint32_t leaf) {
  const std::uint64_t key = pair_key(contract.states, leaf);
  if (const auto known = passings_.find(key); known != passings_.end()) {
    return known->second;
  }
  PartialOrder order;
  steps.add_comparisons_before(leaf, order);
  Passing passing = Passing::same;
  for (const State& state : states_[contract.states]) {
    const auto is_same = [&](std::uint32_t other, std::array<Word, 2> words) {
      return steps.node(other).outcome.next == state.first &&
             words == steps.node(leaf).outcome.words &&
             steps.weights(other).cost == steps.weights(leaf).cost;
    };
    if (!every_outcome(steps, state.first, state.second, trigger, order, is_same)) {
      passing = state.second ? Passing::same_unless_mirrored : Passing::differs;
    }
    if (passing == Passing::differs) {
      has_differed_.resize(std::max<std::size_t>(has_differed_.size(), leaf + 1));
      has_differed_[leaf] = true;
      break;
    }
  }
  return passings_[key] = passing;
}

void Contracts::forget_if_too_many() {
  constexpr std::size_t most_contracts = 1 << 18;
  if (by_leaves_[0].size() + by_leaves_[1].size() + passings_.size() / 16 > most_contracts) {
    by_leaves_ = {};
    names_of_states_.clear();
    states_.clear();
    passings_.clear();
  }
}

}  // namespace ringbound
