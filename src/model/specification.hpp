// What judges an execution. Every engine asks here whether a rule is broken, and Execution puts the
// answer into words. Stepper notices the rules that one step breaks on its own.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "model/feature.hpp"
#include "model/message_formula.hpp"
#include "model/violation.hpp"
#include "support/limits.hpp"

namespace ringbound {

// What all but the leader must have done in the end: lose or follow, or follow.
enum class Everyone : std::uint8_t { may_stay_undecided, decides, follows };

constexpr auto enum_names(Everyone) {
  return std::array{"may-stay-undecided", "decides", "follows"};
}

// All that the rules need to know of a set of decisions. It takes few values and does not depend
// on the order of the processes, so a decision diagram can be judged level by level.
class Tally {
 public:
  // A process's decision is the id that it follows: its own if it leads, unset if it has none.
  void add(RawId id, RawId decision, bool has_lost) {
    if (decision == RawId::unset) {
      add_undecided(has_lost);
    } else if (decision == id) {
      leader_ = leader_ == RawId::unset ? id : several;
    } else {
      followed_ = followed_ == RawId::unset || followed_ == decision ? decision : several;
    }
  }
  void add_undecided(bool has_lost) { (has_lost ? lost_ : undecided_) = true; }

  bool has_leader() const { return leader_ != RawId::unset; }
  bool has_two_leaders() const { return leader_ == several; }
  RawId leader() const { return leader_; }
  // Whether some process has less than that, though it does not lead.
  bool falls_short_of(Everyone everyone) const {
    return undecided_ || (lost_ && everyone != Everyone::decides);
  }
  bool disagrees(Everyone everyone) const {
    return followed_ != RawId::unset &&
           (falls_short_of(everyone) || followed_ != leader_ || has_two_leaders());
  }

  auto operator<=>(const Tally&) const = default;

 private:
  static constexpr RawId several{number(RawId::unset) - 1};

  RawId leader_ = RawId::unset;
  RawId followed_ = RawId::unset;
  bool undecided_ = false;
  bool lost_ = false;
};

enum class Winner { any, largest, smallest };

constexpr auto enum_names(Winner) {
  return std::array{"any", "largest", "smallest"};
}

// The last two are the built-in tasks, in which all must decide one value: see Agreement.
enum class Problem : std::uint8_t { election, consensus, coordinated_attack };

constexpr auto enum_names(Problem) {
  return std::array{"election", "consensus", "coordinated-attack"};
}

inline constexpr ViolationKinds election_rules{
    ViolationKind::two_leaders,      ViolationKind::no_leader, ViolationKind::disagreement,
    ViolationKind::decision_changed, ViolationKind::livelock,  ViolationKind::property};

// Those that a flag adds, for people who grade or compare algorithms.
inline constexpr ViolationKinds extra_rules{ViolationKind::too_many_messages,
                                            ViolationKind::wrong_winner, ViolationKind::forbidden};

// As it is made, it specifies an election. An execution goes on past a rule that is not checked.
struct Specification {
  ViolationKinds checked = election_rules.with(extra_rules);
  bool is_partial = false;  // Whether the user has chosen `checked`, with --only.
  std::uint64_t max_messages = unlimited;
  Winner winner = Winner::any;
  Features forbidden;
  bool locates_forbidden = false;  // Such a use is then an error, which has a line.
  Everyone everyone = Everyone::may_stay_undecided;
  Problem problem = Problem::election;
  std::optional<Round> deadline = {};  // In rounds: all must have decided a value by its end.
  bool hides_links = false;  // For a lemma on rings, which has no weights and no known neighbours.
  // With a formula, `max_messages` is its value for `ring_size`, and 0 until that has been given.
  // Executions and searches give their own.
  std::shared_ptr<const MessageFormula> message_formula = {};
  std::size_t ring_size = 0;

  Specification on_ring_of(std::size_t size) const { return on_network_of(size, size); }
  Specification on(const Network& network) const {
    return on_network_of(network.size(), network.edge_count());
  }
  Specification on_network_of(std::size_t size, std::size_t edges) const {
    Specification rules = *this;
    if (message_formula) {
      rules.max_messages = message_formula->at(size, edges);
      rules.ring_size = size;
    }
    return rules;
  }
  // Whatever the size of the ring.
  void limit_messages_to(std::uint64_t most) {
    max_messages = most;
    message_formula.reset();
  }

  bool checks(ViolationKind kind) const { return checked.has(kind); }
  bool asks_for_agreement() const { return problem != Problem::election; }
  bool asks_of_everyone() const { return everyone != Everyone::may_stay_undecided; }

  // Ask as messages are sent.
  bool allow_messages(std::uint64_t sent) const {
    return sent <= max_messages || !checks(ViolationKind::too_many_messages);
  }

  // Ask when a process has decided.
  bool allow_decisions(const Tally& tally) const {
    return !tally.has_two_leaders() || !checks(ViolationKind::two_leaders);
  }

  // The rule that is broken if an execution ends with these decisions of all the processes, whose
  // ids `less` compares.
  template <class Less>
  std::optional<ViolationKind> judge_end(const Tally& tally, std::span<const RawId> ids,
                                         Less less) const {
    if (!allow_decisions(tally)) {
      return ViolationKind::two_leaders;
    }
    if (checks(ViolationKind::no_leader) && !tally.has_leader()) {
      return ViolationKind::no_leader;
    }
    if (checks(ViolationKind::undecided) && asks_of_everyone() && tally.falls_short_of(everyone)) {
      return ViolationKind::undecided;
    }
    if (checks(ViolationKind::disagreement) && !asks_for_agreement() && tally.disagrees(everyone)) {
      return ViolationKind::disagreement;
    }
    if (checks(ViolationKind::wrong_winner) && has_wrong_winner(tally, ids, less)) {
      return ViolationKind::wrong_winner;
    }
    return std::nullopt;
  }

 private:
  template <class Less>
  bool has_wrong_winner(const Tally& tally, std::span<const RawId> ids, Less less) const {
    if (winner == Winner::any || !tally.has_leader()) {
      return false;
    }
    if (tally.has_two_leaders()) {
      return true;
    }
    for (const RawId other : ids) {
      if (other != tally.leader() && less(tally.leader(), other) == (winner == Winner::largest)) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace ringbound
