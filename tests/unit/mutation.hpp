// One small change to an algorithm, at one line of tests/unit/mutants.hpp.
#pragma once

#include <set>
#include <stdexcept>

#include "support.hpp"

namespace ringbound::test::mutants {

enum class Family { chang_roberts, le_lann, both_ways, hirschberg_sinclair, peterson, franklin };

constexpr auto enum_names(Family) {
  return std::array{"chang-roberts",       "le-lann",  "both-ways",
                    "hirschberg-sinclair", "peterson", "franklin"};
}

// An integer that a mutation may wait for.
enum class Measure { none, hops, phases, received, size };
// When a mutation takes effect. `order` compares two of the ids that the step knows.
enum class When { always, order, coin, measure, woken };

struct Mutation {
  Family family = Family::chang_roberts;
  bool is_mirrored = false;
  bool smallest_wins = false;
  bool announces = false;
  bool owner_wins = false;  // In Peterson's: of the id that the last active process holds.
  // Chang and Roberts announce no id, Hirschberg and Sinclair count their hops up, Peterson's
  // process wins on seeing its own id, and Franklin's messages name their phase.
  bool is_other_form = false;
  bool keeps_stale_ids = false;
  bool wakes = false;
  Measure measure = Measure::none;
  int threshold = 0;
  bool stops_counting = false;  // At the threshold.

  int line = 0;
  When when = When::always;
  std::uint64_t how = 0;
  std::array<std::size_t, 2> compared{};
  // In place of a line: this rule is broken once the measure reaches the threshold.
  std::optional<ViolationKind> late_flaw;
};

// The tests use one thread, and parameters would be slow to look up in every step.
inline Mutation mutation;
inline std::set<int> lines_met;
inline bool change_was_reached = false;
// The parts of `how` that have mattered. Two mutations that differ only in others are the same.
inline std::array<std::uint64_t, 3> parts_used;

enum class Kind { first, second, announcement, rogue };

struct Note {
  Kind kind;
  Id id;
  GrowingInt hops = 0;
  GrowingInt reach = 0;
  RINGBOUND_FIELDS(kind, id, hops, reach)
};

// All that a mutant's step does goes through one of these calls, and each can be changed.
class MutatedStep {
 public:
  MutatedStep(Node<Note>& node, std::array<Id, 5> known, GrowingInt measured, bool was_woken)
      : node_(node), known_(known), measured_(measured), was_woken_(was_woken) {}

  Id own() const { return node_.id(); }

  bool beats(Id first, Id second, int line = __builtin_LINE()) {
    return compare(mutation.smallest_wins ? first < second : second < first, first, second, line);
  }
  bool same(Id first, Id second, int line = __builtin_LINE()) {
    return compare(first == second, first, second, line);
  }
  bool test(bool right, int line = __builtin_LINE()) {
    return strikes(line) ? noted(!right, right) : right;
  }
  Id id(Id right, int line = __builtin_LINE()) {
    return strikes(line) ? noted(other_id(), right) : right;
  }

  GrowingInt integer(GrowingInt right, int line = __builtin_LINE()) {
    if (!strikes(line)) {
      return right;
    }
    change_was_reached = true;
    return std::array<GrowingInt, 6>{right + 1, right - 1, 2 * right, right / 2, 0, 3}.at(way(6));
  }
  bool less(GrowingInt first, GrowingInt second, int line = __builtin_LINE()) {
    return compare(first < second, first, second, line);
  }

  void send(Port port, Note note, int line = __builtin_LINE()) {
    int copies = 1;
    if (strikes(line)) {
      switch (way(5)) {
        case 0:
        case 1:
          copies = noted(2 * static_cast<int>(way(5)), 1);
          break;
        case 2:
          port = noted(opposite(port), port);
          break;
        case 3:
          note.kind = noted(static_cast<Kind>(part(1, mutation.how / 5 % 3)), note.kind);
          break;
        default:
          note.id = noted(other_id(), note.id);
      }
    }
    if (mutation.measure == Measure::hops && mutation.family != Family::hirschberg_sinclair) {
      count_up(note.hops);
    }
    while (copies-- > 0) {
      node_.send(mutation.is_mirrored ? opposite(port) : port, note);
    }
  }

  void follow(Id leader, int line = __builtin_LINE()) {
    if (!strikes(line)) {
      node_.follow(leader);
    } else if (way(2) == 0) {
      node_.follow(noted(other_id(), leader));
    } else {
      change_was_reached = true;
    }
  }

  // A place where a mutant may do something more.
  void extra(int line = __builtin_LINE()) {
    if (!strikes(line)) {
      return;
    }
    change_was_reached = true;
    node_.require(way(6) != 0, "a mutant");
    if (way(6) == 1) {
      throw std::runtime_error("a mutant");
    }
    if (way(6) == 2 || way(6) == 3) {
      node_.follow(way(6) == 2 ? own() : other_id());
    } else if (way(6) > 3) {
      send(way(6) == 4 ? Port::right : Port::left, {Kind::first, other_id()}, -1);
    }
  }

  static void count_up(GrowingInt& counter) {
    if (!mutation.stops_counting || counter < mutation.threshold) {
      ++counter;
    }
  }

  bool is_late() const {
    return (mutation.measure == Measure::size ? GrowingInt(node_.size()) : measured_) >=
           mutation.threshold;
  }

 private:
  template <class Value>
  static Value noted(Value changed, Value right) {
    change_was_reached = change_was_reached || changed != right;
    return changed;
  }

  static std::size_t part(std::size_t which, std::uint64_t value) {
    parts_used.at(which) = value + 1;
    return value;
  }
  static std::size_t way(std::size_t ways) { return part(0, mutation.how % ways); }

  Id other_id() const { return known_.at(part(2, mutation.how / 30 % known_.size())); }

  template <class Value>
  bool compare(bool right, Value first, Value second, int line) {
    if (!strikes(line)) {
      return right;
    }
    const std::size_t chosen = way(6);
    return noted(chosen < 3    ? std::array{false, true, !right}.at(chosen)
                 : chosen == 3 ? first <= second
                 : chosen == 4 ? first >= second
                               : first != second,
                 right);
  }

  bool strikes(int line) {
    if (line != mutation.line) {
      if (mutation.line == 0) {
        lines_met.insert(line);
      }
      return false;
    }
    switch (mutation.when) {
      case When::order:
        return known_.at(mutation.compared[0]) < known_.at(mutation.compared[1]);
      case When::coin:
        return node_.coin(2) == 1;
      case When::measure:
        return is_late();
      case When::woken:
        return was_woken_;
      default:
        return true;
    }
  }

  Node<Note>& node_;
  std::array<Id, 5> known_;
  GrowingInt measured_;
  bool was_woken_;
};

}  // namespace ringbound::test::mutants
