// Memoised steps. Processes and messages are interned, and each step is a small decision tree over
// the comparisons and coins that its handler asks for. A handler runs once for each path through
// such a tree, so its language hardly matters. A table belongs to one thread.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "explorer/reductions/lazy_order.hpp"
#include "explorer/system/memo_budget.hpp"
#include "explorer/system/premises.hpp"
#include "explorer/system/script.hpp"
#include "explorer/system/words.hpp"
#include "model/key.hpp"
#include "support/limits.hpp"

namespace ringbound {

// An interned process: its id, its fields, and all else that a configuration has of it.
enum class Local : std::uint32_t {};

// What sets a step off: the start, a message on a port, or the timer. On a graph the letter has the
// port, and the trigger says `left`.
enum class Trigger : std::uint32_t { start, timeout = ~std::uint32_t{0} };

constexpr Trigger arrival(Letter letter, Port port) {
  return Trigger{1 + 2 * number(letter) + number(port)};
}
constexpr Letter letter_of(Trigger trigger) {
  return Letter{(number(trigger) - 1) / 2};
}
constexpr Port port_of(Trigger trigger) {
  return static_cast<Port>((number(trigger) - 1) % 2);
}

struct StepOutcome {
  Local next{};
  std::array<Word, 2> words{};  // By port. On a graph the first has all the sends.
  std::uint32_t sent = 0;
  Letter last_sent{};  // Saves looking up a word of one letter.
  bool decided = false;
  bool broken = false;  // The step breaks a rule, or its handler fails.
};

// Kept apart from the outcome, which the quickest searches read alone.
struct StepWeights {
  std::uint64_t cost = 0;    // The setup's. A step takes no time.
  std::uint32_t one_in = 1;  // The chance that the coins fall this way.
  bool throws = false;
};

class StepTable {
 public:
  struct Node {
    enum class Kind : std::uint8_t { outcome, comparison, coin, unknown };

    Kind kind = Kind::unknown;
    // Is the id at `first` less than that at `second`? Child 0 is no, child 1 is yes.
    std::uint8_t first = 0;
    std::uint8_t second = 0;
    std::uint32_t children = 0;  // The index of the first.
    std::uint32_t child_count = 0;
    std::uint32_t parent = 0;  // Of a root: 0.
    StepOutcome outcome = {};
  };

  StepTable(const Setup& setup, std::size_t ring_size, Channels channels, Assumptions assumptions,
            Limits& limits, std::uint64_t first_budget_bytes = 64 << 20);

  // For a table that serves many searches, between two of them. If it returns true, every Local,
  // Letter, Word and node is void.
  bool forget_if_too_large();

  Local fresh_local(const Ring& ring, Position position);
  // The process, with the links of the one whose first state `fresh` is.
  Local continued(Local fresh, Process process) {
    return intern(std::move(process), place_of(fresh));
  }
  Local ended(Local local, ActionKind kind);
  Local intern(Process process, std::uint32_t place = 0);
  Letter intern(Object message);
  const Process& process(Local local) const { return processes_[number(local)]; }

  // Appends the leaves of the step's tree that fit the order, one for each way the coins can fall.
  void find_leaves(Local local, Trigger trigger, LazyOrder& order,
                   std::vector<std::uint32_t>& leaves);

  // Between these two, it keeps the steps that find_leaves() is asked for, in that order.
  using Steps = std::vector<std::pair<Local, Trigger>>;
  void begin_log() {
    asked_.emplace();
    port_readers_.clear();
  }
  Steps end_log() { return *std::exchange(asked_, std::nullopt); }
  // A search that asks for no steps in that way notes the processes whose numbering could matter.
  bool is_logging() const { return asked_.has_value(); }
  void note_ports_matter_at(Position position) { port_readers_.insert(position); }
  bool ports_matter_at(Position position) const { return port_readers_.contains(position); }

  // The leaf of a step with no coin. `decide(first, second)` is to put an open pair into the order,
  // or to return false, which gives `no_leaf`.
  static constexpr std::uint32_t no_leaf = 0;
  template <class Decide>
  std::uint32_t leaf_in(Local local, Trigger trigger, const PartialOrder& order, Decide decide) {
    for (std::uint32_t index = first_node(local, trigger, order);;) {
      const Node& node = nodes_[index];
      if (node.kind == Node::Kind::outcome) {
        return index;
      }
      if (node.kind == Node::Kind::unknown) [[unlikely]] {
        LazyOrder any_that_fits(order);
        learn(local, trigger, index, any_that_fits);
      } else if (order.knows_less(node.first, node.second)) {
        index = node.children + 1;
      } else if (order.knows_less(node.second, node.first)) {
        index = node.children;
      } else if (!decide(node.first, node.second)) {
        return no_leaf;
      }
    }
  }
  void add_comparisons_before(std::uint32_t leaf, PartialOrder& order) const;

  // For walking a tree by hand. Indices last; references only until the table grows.
  std::uint32_t root(Local local, Trigger trigger) {
    const RecentRoot& recent = recent_root(local, trigger);
    return recent.compares ? nodes_[recent.node].parent : recent.node;
  }
  // The root, or its child if it is a comparison that the order decides, which saves reading it.
  std::uint32_t first_node(Local local, Trigger trigger, const PartialOrder& order) {
    const RecentRoot& recent = recent_root(local, trigger);
    if (!recent.compares || order.knows_less(recent.second, recent.first)) {
      return recent.node;
    }
    return order.knows_less(recent.first, recent.second) ? recent.node + 1
                                                         : nodes_[recent.node].parent;
  }
  const Node& node(std::uint32_t index) const { return nodes_[index]; }
  const StepWeights& weights(std::uint32_t leaf) const { return weights_[leaf]; }
  // Runs the handler, so that `unknown`, a node of that step's tree which fits the order, is known.
  void learn(Local local, Trigger trigger, std::uint32_t unknown, LazyOrder& order);

  const Setup& setup() const { return setup_; }
  Words& words() { return words_; }
  const Object& message(Letter letter) const { return messages_[number(plain(letter))]; }
  Letter plain(Letter letter) const { return is_on_graph() ? without_port(letter) : letter; }
  Port arrival_port(Trigger trigger) const {
    return is_on_graph() ? port_in(letter_of(trigger)) : port_of(trigger);
  }
  // `numbers` has the new number of each port.
  Trigger renumbered(Trigger trigger, std::span<const Port> numbers) const;
  std::array<Word, 2> renumbered(std::array<Word, 2> sends, std::span<const Port> numbers);
  const Assumptions& assumptions() const { return assumptions_; }
  Features observed() const { return observed_; }
  // Throws BrokenAssumption.
  void note(Features observed) {
    assumptions_.check(observed);
    observed_.add(observed);
  }
  // The step of a script that reaches the leaf. `messages` follows the script, and is brought up to
  // date. `kind` is needed for all but a start and a delivery.
  void write_step(Position position, Trigger trigger, std::uint32_t leaf,
                  LabelledMessages& messages, Script& script, std::optional<ActionKind> kind = {});

 private:
  class Recorder;
  struct RecentRoot {
    std::uint64_t key = unlimited;
    std::uint32_t node = 0;  // The root, or its first child if it compares these two.
    bool compares = false;
    std::uint8_t first = 0;
    std::uint8_t second = 0;
  };
  // On a graph a step also depends on the process's degree and, if they are read, on the weights
  // and the ids behind its ports. A place is one process that has those, and stands for all such.
  struct Place {
    Network network;
    Position position;
  };
  static constexpr int recent_bits = 15;

  bool is_on_graph() const { return !places_.empty(); }
  std::uint32_t place_of(const Network& network, Position position);
  std::uint32_t place_of(Local local) const {
    return is_on_graph() ? local_places_[number(local)] : 0;
  }

  std::vector<std::uint64_t> coins_on_the_way_to(std::uint32_t index) const;
  RecentRoot& recent_root(Local local, Trigger trigger) {
    const std::uint64_t key = pair_key(local, trigger);
    RecentRoot& recent = recent_roots_[key * 0x9e3779b97f4a7c15 >> (64 - recent_bits)];
    if (recent.key != key) [[unlikely]] {
      recent = summary_of(key, find_root(key));
    }
    return recent;
  }
  RecentRoot summary_of(std::uint64_t key, std::uint32_t root) const;
  std::uint32_t find_root(std::uint64_t key);
  void descend(Local local, Trigger trigger, std::uint32_t index, LazyOrder& order,
               std::vector<std::uint32_t>& leaves);
  void note_new_key();
  std::uint64_t cost_of(Stepper& stepper) const;
  StepOutcome outcome_of(Stepper& stepper, Local after);

  Setup setup_;
  std::size_t ring_size_;
  Assumptions assumptions_;
  Limits& limits_;
  Features observed_;
  std::optional<Steps> asked_;
  std::set<Position> port_readers_;
  MemoBudget budget_;
  std::uint64_t interned_bytes_ = 0;  // An estimate, for the processes and messages.
  Key key_;
  Words words_;
  std::vector<Process> processes_;
  std::vector<Object> messages_;
  absl::flat_hash_map<std::string, Local> locals_;
  absl::flat_hash_map<std::string, Letter> letters_;
  absl::flat_hash_map<std::tuple<RawId, std::optional<std::int64_t>, bool, std::uint32_t>, Local>
      fresh_locals_;
  std::vector<Place> places_;
  absl::flat_hash_map<std::vector<std::uint64_t>, std::uint32_t> place_numbers_;
  std::vector<std::uint32_t> local_places_;
  std::vector<Node> nodes_{1};
  std::vector<StepWeights> weights_;
  absl::flat_hash_map<std::uint64_t, std::uint32_t> roots_;
  std::vector<RecentRoot> recent_roots_{std::size_t{1} << recent_bits};
  absl::flat_hash_map<std::uint32_t, Error> errors_;
};

}  // namespace ringbound
