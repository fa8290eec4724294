#include "explorer/system/step_table.hpp"

#include <algorithm>

#include "model/every_coin.hpp"

namespace ringbound {
namespace {

Error changed_its_mind() {
  return {ErrorKind::nondeterministic,
          "a handler made other comparisons or drew other coins when it was given the same state "
          "and event again"};
}

}  // namespace

// Answers a handler's questions, and grows the step's tree along the way.
class StepTable::Recorder final : public Choices {
 public:
  Recorder(std::vector<Node>& nodes, std::uint32_t root, std::vector<std::uint64_t> coins,
           LazyOrder& order)
      : nodes_(nodes), at_(root), coins_(std::move(coins)), order_(order) {}

  std::uint64_t coin(Position /*process*/, std::uint32_t draw, std::uint64_t sides) override {
    outcomes_ = with_coin(outcomes_, sides);
    const std::uint64_t drawn = draw < coins_.size() ? coins_[draw] : 0;
    pass({.kind = Node::Kind::coin, .child_count = static_cast<std::uint32_t>(sides)}, drawn);
    return drawn;
  }

  bool less(RawId first, RawId second) override {
    const bool answer = order_.less(first, second);
    pass({.kind = Node::Kind::comparison,
          .first = static_cast<std::uint8_t>(position_of_symbol(first)),
          .second = static_cast<std::uint8_t>(position_of_symbol(second)),
          .child_count = 2},
         answer ? 1 : 0);
    return answer;
  }

  std::uint32_t reached() const { return at_; }
  std::uint32_t outcomes() const { return static_cast<std::uint32_t>(outcomes_); }

 private:
  void pass(Node question, std::uint64_t answer) {
    if (nodes_[at_].kind == Node::Kind::unknown) {
      question.parent = nodes_[at_].parent;
      question.children = nodes_.size();
      nodes_[at_] = question;
      nodes_.resize(nodes_.size() + question.child_count, Node{.parent = at_});
    }
    const Node& known = nodes_[at_];
    if (known.kind != question.kind || known.first != question.first ||
        known.second != question.second || known.child_count != question.child_count) {
      throw changed_its_mind();
    }
    at_ = static_cast<std::uint32_t>(known.children + answer);
  }

  std::vector<Node>& nodes_;
  std::uint32_t at_;
  std::vector<std::uint64_t> coins_;
  std::uint64_t outcomes_ = 1;
  LazyOrder& order_;
};

StepTable::StepTable(const Setup& setup, std::size_t ring_size, Channels channels,
                     Assumptions assumptions, Limits& limits, std::uint64_t first_budget_bytes)
    : setup_(setup.on_ring_of(ring_size)),
      ring_size_(ring_size),
      assumptions_(assumptions),
      limits_(limits),
      budget_(first_budget_bytes),
      key_(*setup.algorithm),
      words_(channels) {}

bool StepTable::forget_if_too_large() {
  const std::uint64_t bytes =
      interned_bytes_ + words_.bytes() + nodes_.size() * (sizeof(Node) + sizeof(StepWeights));
  if (!budget_.calls_for_dropping(bytes, limits_)) {
    return false;
  }
  interned_bytes_ = 0;
  words_.clear();
  processes_.clear();
  messages_.clear();
  locals_.clear();
  letters_.clear();
  fresh_locals_.clear();
  local_places_.clear();
  nodes_.resize(1);
  weights_.clear();
  roots_.clear();
  std::ranges::fill(recent_roots_, RecentRoot());
  errors_.clear();
  return true;
}

// What an algorithm allocates is not known. A std::set takes 48 bytes for an id of 2 in the key.
void StepTable::note_new_key() {
  interned_bytes_ += 200 + 16 * key_.bytes().size();
  budget_.note_entry(key_.bytes());
}

std::uint32_t StepTable::place_of(const Network& network, Position position) {
  constexpr std::uint32_t most_ports = 1U << (31 - bits_below_a_port);
  const std::uint32_t degree = network.degree(position);
  refuse_if(degree >= most_ports, "a search takes processes with up to 1,023 ports");
  std::vector<std::uint64_t> links{degree};
  for (std::uint32_t index = 0; index < degree; ++index) {
    const Port port = port_at(index);
    if (!assumptions_.absent.has(Feature::weight)) {
      links.push_back(network.weight(position, port));
    }
    if (!assumptions_.absent.has(Feature::neighbour)) {
      links.push_back(
          number(network.ids[number(receiver_of(network.channel_from(position, port)))]));
    }
  }
  const auto [entry, is_new] = place_numbers_.try_emplace(std::move(links), places_.size());
  if (is_new) {
    places_.push_back({network, position});
  }
  return entry->second;
}

Local StepTable::fresh_local(const Ring& ring, Position position) {
  const std::uint32_t place = ring.is_graph() ? place_of(ring, position) : 0;
  const std::tuple given(ring.ids[number(position)], ring.input_at(position),
                         ring.is_passive(position), place);
  if (!fresh_locals_.contains(given)) {
    RecordedCoins none;
    fresh_locals_.emplace(
        given, intern(Stepper(setup_, ring_size_, none).fresh_process(ring, position), place));
  }
  return fresh_locals_.at(given);
}

Local StepTable::ended(Local local, ActionKind kind) {
  Process stopped = process(local);
  stopped.end(kind);
  return intern(std::move(stopped), place_of(local));
}

void StepTable::find_leaves(Local local, Trigger trigger, LazyOrder& order,
                            std::vector<std::uint32_t>& leaves) {
  if (asked_) {
    asked_->emplace_back(local, trigger);
  }
  descend(local, trigger, root(local, trigger), order, leaves);
}

void StepTable::descend(Local local, Trigger trigger, std::uint32_t index, LazyOrder& order,
                        std::vector<std::uint32_t>& leaves) {
  for (;;) {
    if (nodes_[index].kind == Node::Kind::unknown) {
      learn(local, trigger, index, order);
    }
    const Node& node = nodes_[index];
    if (node.kind == Node::Kind::outcome) {
      leaves.push_back(index);
      return;
    }
    if (node.kind == Node::Kind::comparison) {
      index = node.children + (order.less(node.first, node.second) ? 1 : 0);
      continue;
    }
    const std::uint32_t last = node.children + node.child_count - 1;
    for (index = node.children; index < last; ++index) {
      descend(local, trigger, index, order, leaves);
    }
  }
}

void StepTable::learn(Local local, Trigger trigger, std::uint32_t unknown, LazyOrder& order) {
  limits_.charge(std::chrono::microseconds(2));
  limits_.throw_if_stopped();
  Recorder recorder(nodes_, root(local, trigger), coins_on_the_way_to(unknown), order);
  const Place* place = is_on_graph() ? &places_[place_of(local)] : nullptr;
  Stepper stepper = place != nullptr ? Stepper(setup_, place->network, recorder)
                                     : Stepper(setup_, ring_size_, recorder);
  if (setup_.has_timers()) {
    stepper.allow_timers();
  }
  StepOutcome outcome{.broken = true};
  std::uint64_t cost = 0;
  std::optional<Error> failure;
  try {
    Process stepped = process(local);
    stepper.step(stepped, place != nullptr ? place->position : Position{},
                 trigger == Trigger::start     ? abi::Call{Handler::start}
                 : trigger == Trigger::timeout ? abi::Call{Handler::timeout}
                                               : abi::Call{Handler::receive, arrival_port(trigger),
                                                           &message(letter_of(trigger))});
    cost = cost_of(stepper);
    outcome = outcome_of(stepper, intern(std::move(stepped), place_of(local)));
  } catch (const Error& error) {
    failure = error;
  } catch (const Interruption&) {
    assumptions_.check(stepper.observed());
    throw;
  }
  note(stepper.observed());
  if (outcome.words[number(Port::right)] != Word::empty) {
    assumptions_.check_send_to_the_right();
  }
  const std::uint32_t leaf = recorder.reached();
  if (nodes_[leaf].kind != Node::Kind::unknown || (failure && failure->kind == ErrorKind::usage)) {
    throw failure.value_or(changed_its_mind());
  }
  nodes_[leaf].kind = Node::Kind::outcome;
  nodes_[leaf].outcome = outcome;
  recent_root(local, trigger) = summary_of(pair_key(local, trigger), root(local, trigger));
  weights_.resize(nodes_.size());
  weights_[leaf] = {cost, recorder.outcomes(), failure.has_value()};
  if (failure) {
    errors_.emplace(leaf, *failure);
  }
}

std::uint64_t StepTable::cost_of(Stepper& stepper) const {
  const bool needs_bits = setup_.cost.kind() == Cost::Kind::bits;
  return Costs{stepper.sends().size(), 0, needs_bits ? stepper.bits_sent() : 0,
               stepper.own_costs()}[setup_.cost];
}

StepOutcome StepTable::outcome_of(Stepper& stepper, Local after) {
  StepOutcome outcome{.next = after,
                      .sent = static_cast<std::uint32_t>(stepper.sends().size()),
                      .decided = stepper.effects().decided,
                      .broken = stepper.effects().breach.has_value()};
  std::array<Words::Letters, 2> letters;
  for (Send& send : stepper.sends()) {
    outcome.last_sent = intern(std::move(send.body));
    if (is_on_graph()) {
      letters[0].push_back(on_port(outcome.last_sent, send.port));
    } else {
      letters[number(send.port)].push_back(outcome.last_sent);
    }
  }
  outcome.words = {is_on_graph() ? words_.by_port(letters[0]) : words_.intern(letters[0]),
                   words_.intern(letters[1])};
  return outcome;
}

Trigger StepTable::renumbered(Trigger trigger, std::span<const Port> numbers) const {
  if (trigger == Trigger::start || trigger == Trigger::timeout) {
    return trigger;
  }
  const Letter letter = plain(letter_of(trigger));
  const Port port = numbers[number(arrival_port(trigger))];
  return is_on_graph() ? arrival(on_port(letter, port), Port::left) : arrival(letter, port);
}

std::array<Word, 2> StepTable::renumbered(std::array<Word, 2> sends,
                                          std::span<const Port> numbers) {
  if (!is_on_graph()) {
    return {sends.at(number(numbers[0])), sends.at(number(numbers[1]))};
  }
  Words::Letters letters;
  for (const Letter letter : words_.letters(sends[0])) {
    letters.push_back(on_port(plain(letter), numbers[number(port_in(letter))]));
  }
  return {words_.by_port(std::move(letters)), Word::empty};
}

std::vector<std::uint64_t> StepTable::coins_on_the_way_to(std::uint32_t index) const {
  std::vector<std::uint64_t> coins;
  for (; nodes_[index].parent != 0; index = nodes_[index].parent) {
    const Node& parent = nodes_[nodes_[index].parent];
    if (parent.kind == Node::Kind::coin) {
      coins.push_back(index - parent.children);
    }
  }
  std::reverse(coins.begin(), coins.end());
  return coins;
}

void StepTable::add_comparisons_before(std::uint32_t leaf, PartialOrder& order) const {
  for (std::uint32_t index = leaf; nodes_[index].parent != 0; index = nodes_[index].parent) {
    const Node& parent = nodes_[nodes_[index].parent];
    if (parent.kind == Node::Kind::comparison && !order.decides(parent.first, parent.second)) {
      index == parent.children ? order.add_less(parent.second, parent.first)
                               : order.add_less(parent.first, parent.second);
    }
  }
}

void StepTable::write_step(Position position, Trigger trigger, std::uint32_t leaf,
                           LabelledMessages& messages, Script& script,
                           std::optional<ActionKind> kind) {
  kind = kind.value_or(trigger == Trigger::start ? ActionKind::start : ActionKind::deliver);
  script.steps.push_back({names_a_message(*kind)
                              ? messages.take(*kind, channel_into(position, arrival_port(trigger)),
                                              number(plain(letter_of(trigger))))
                              : Action{*kind, position},
                          coins_on_the_way_to(leaf)});
  if (const auto failed = errors_.find(leaf); failed != errors_.end()) {
    script.error = failed->second;
  }
  for (const Port port : {Port::left, Port::right}) {
    for (const Letter letter : words_.letters(nodes_[leaf].outcome.words[number(port)])) {
      messages.send(position, is_on_graph() ? port_in(letter) : port, number(plain(letter)));
    }
  }
}

StepTable::RecentRoot StepTable::summary_of(std::uint64_t key, std::uint32_t root) const {
  const Node& node = nodes_[root];
  return node.kind == Node::Kind::comparison
             ? RecentRoot{key, node.children, true, node.first, node.second}
             : RecentRoot{key, root};
}

std::uint32_t StepTable::find_root(std::uint64_t key) {
  const auto [entry, is_new] = roots_.try_emplace(key, nodes_.size());
  if (is_new) {
    nodes_.emplace_back();
  }
  return entry->second;
}

Local StepTable::intern(Process process, std::uint32_t place) {
  key_.clear();
  if (is_on_graph()) {
    key_.add_number(place);
  }
  key_.add_process(process);
  const auto [entry, is_new] =
      locals_.try_emplace(key_.bytes(), static_cast<Local>(processes_.size()));
  if (is_new) {
    note_new_key();
    process.coins_drawn = 0;  // So that a step's draws are numbered from 0.
    processes_.push_back(std::move(process));
    if (is_on_graph()) {
      local_places_.push_back(place);
    }
  }
  return entry->second;
}

Letter StepTable::intern(Object message) {
  key_.clear();
  key_.add_message(message);
  const auto [entry, is_new] =
      letters_.try_emplace(key_.bytes(), static_cast<Letter>(messages_.size()));
  if (is_new) {
    note_new_key();
    messages_.push_back(std::move(message));
    if (is_on_graph() && messages_.size() > 1U << bits_below_a_port) {
      limits_.stop(Stop::memory);
      throw Interruption();
    }
  }
  return entry->second;
}

}  // namespace ringbound
