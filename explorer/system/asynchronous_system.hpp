// The asynchronous model as a system: a configuration is a cell for each position, and then what
// RingGuards keeps.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "explorer/reductions/persistent_sets.hpp"
#include "explorer/reductions/postponed_coins.hpp"
#include "explorer/reductions/symmetry_of_states.hpp"
#include "explorer/system/cell_table.hpp"
#include "explorer/system/next_state.hpp"
#include "explorer/system/ring_guards.hpp"
#include "explorer/system/task_check.hpp"
#include "model/agreement.hpp"

namespace ringbound {

template <class CellIndex>
class AsynchronousSystem {
 public:
  using Index = CellIndex;
  static constexpr bool steps_in_rounds = false;

  AsynchronousSystem(const Search& search, std::optional<PersistentSets::Options> reduction)
      : search_(search),
        rules_(search.rules()),
        size_(search.ring.size()),
        is_plain_(search.setup().is_plain()),
        cells_(search, false),
        guards_(search, cells_),
        task_(search, cells_) {
    if (reduction) {
      persistent_sets_.emplace(cells_.enabled(), size_, *reduction);
    }
    if (reduction && reduction->postpones_coins) {
      postponed_coins_.emplace(cells_, search.steps, reduction->direction);
    }
  }

  std::size_t width() const { return guards_.width(); }

  void write_initial(Index* configuration) const {
    std::fill_n(configuration, width(), 0);
    for (std::size_t index = 0; index < size_; ++index) {
      configuration[index] = static_cast<Index>(cells_.initial(position_at(index)));
    }
  }

  template <bool Learns>
  Expansion expand(const Origin<Index>& origin, Successors<Index>& successors) {
    const RingReadiness ring = readiness(origin.configuration);
    const std::size_t listed_before = successors.size();
    constexpr Expansion trouble = Learns ? Expansion::fails : Expansion::needs_learning;
    if (!is_plain_ && !is_sound<Learns>(origin.configuration, ring)) {
      return trouble;
    }
    const Arc arc = Learns && postponed_coins_ ? arc_without_coins(origin) : arc_of(origin);
    const auto list = [&](std::size_t position, const Move& move) {
      return list_successor<Learns>(origin, position, move, successors);
    };
    if (!for_each_enabled<Learns>(origin.configuration, ring, arc, list)) {
      return trouble;
    }
    if (Learns && postponed_coins_) {
      merge_alike(successors, listed_before, arc);
    }
    if (successors.size() > listed_before) {
      return Expansion::listed;
    }
    return Learns && (!ring.has_ended() || ends_well(origin.configuration)) ? Expansion::ends
                                                                            : trouble;
  }

  // Also where a rule is broken by the configuration itself.
  bool has_ended(const Index* configuration) {
    if (!is_plain_) {
      const RingReadiness ring = guards_.readiness(configuration);
      return ring.has_ended() || !is_sound<true>(configuration, ring);
    }
    return std::all_of(configuration, configuration + size_,
                       [&](Index cell) { return cells_.is_idle(Cell{cell}); });
  }

  void measure(const Index* configuration, FieldSizes& sizes) const {
    for (const Index cell : std::span(configuration, size_)) {
      cells_.measure(Cell{cell}, sizes);
    }
  }

  std::vector<Position> leaders(const Index* configuration) const {
    std::vector<Position> leaders;
    for (std::size_t index = 0; index < size_; ++index) {
      if (const Process& process = cells_.process(Cell{configuration[index]});
          process.is_leader() && !process.crashed) {
        leaders.push_back(position_at(index));
      }
    }
    return leaders;
  }

  Script script_of(std::span<const Turn<Index>> path) { return cells_.script_of(moves_of(path)); }
  std::vector<CellMove> moves_of(std::span<const Turn<Index>> path) {
    std::vector<CellMove> moves;
    for (const Turn<Index>& turn : path) {
      if (const std::optional<CellMove> move = move_of(turn)) {
        moves.push_back(*move);
      }
    }
    return moves;
  }

  // For a system that is built on this one. Call check_room() once the cells have grown.
  CellTable& cells() { return cells_; }
  void check_room() const {
    if (cells_.size() > std::numeric_limits<Index>::max()) {
      throw BrokenAssumption{Assumption::small_numbers};
    }
  }

 private:
  friend class SegmentSystem;

  RingReadiness readiness(const Index* configuration) const {
    return is_plain_ ? RingReadiness() : guards_.readiness(configuration);
  }

  // Visits the moves of the arc's cells that the ring allows. Returns false as soon as `visit`
  // does, or a cell's moves would have to be learnt.
  template <bool Learns, class Visit>
  bool for_each_enabled(const Index* configuration, const RingReadiness& ring, Arc arc,
                        Visit visit) {
    for (std::uint32_t index = arc.first; index < arc.first + arc.length; ++index) {
      const std::size_t position = index < size_ ? index : index - size_;
      const Cell cell{configuration[position]};
      if (!Learns && !cells_[cell].has_moves) {
        return false;
      }
      const std::span<const Move> moves = Learns ? cells_.moves(cell) : cells_.known_moves(cell);
      bool is_enabled = true;
      for (const Move& move : moves) {
        // The outcomes of an action share one answer.
        if (!is_plain_ && move.begins_action) {
          is_enabled = guards_.allow(configuration, ring, position_at(position),
                                     moves.subspan(&move - moves.data()));
        }
        if (is_enabled && !visit(position, move)) {
          return false;
        }
      }
    }
    return true;
  }

  // Returns false if the move fails the search, or if something would have to be learnt.
  template <bool Learns>
  bool list_successor(const Origin<Index>& origin, std::size_t position, const Move& move,
                      Successors<Index>& successors) {
    Index* const next = successors.draft(origin);
    const bool fails = breaks_a_rule(origin, position, move);
    if (fails ? !Learns || !lists_failure(move) : !apply<Learns>(next, position, move)) {
      return false;
    }
    successors.template keep<Learns>(origin,
                                     Learns ? label_of(move, fails) : TransitionLabel{move.sent});
    return true;
  }

  bool lists_failure(const Move& move) const {
    return search_.weighs_chances &&
           (search_.lists_errors || !search_.steps.weights(move.leaf).throws);
  }

  // Returns false if something would have to be learnt.
  template <bool Learns>
  bool apply(Index* configuration, std::size_t position, const Move& move) {
    if (Learns) {
      check_room();
    }
    configuration[position] = static_cast<Index>(move.next);
    if (!is_plain_) {
      guards_.spend(configuration, move.kind);
    }
    if (!post_sends<Learns>(configuration, position_at(position), move)) {
      return false;
    }
    if (search_.merges_rotations) [[unlikely]] {
      turn_to_least(std::span(configuration, size_));
    }
    if (Learns && !is_plain_) {
      task_.foresee(std::span<const Index>(configuration, size_));
    }
    return true;
  }

  TransitionLabel label_of(const Move& move, bool fails) const {
    const StepWeights weights =
        runs_a_handler(move.kind) ? search_.steps.weights(move.leaf) : StepWeights();
    return {move.sent, 1, move.begins_action, weights.cost, weights.one_in, fails};
  }

  Arc arc_without_coins(const Origin<Index>& origin) {
    const std::span configuration(origin.configuration, size_);
    const std::optional<Arc> plain = postponed_coins_->step_without_coins(configuration);
    return plain ? *plain : persistent_sets_->choose(cells_, configuration, 0);
  }

  // Only the arc and its two neighbours have changed.
  void merge_alike(Successors<Index>& successors, std::size_t first, Arc arc) {
    for (std::size_t successor = first; successor < successors.size(); ++successor) {
      std::size_t position = (arc.first == 0 ? size_ : arc.first) - 1;
      for (std::size_t count = 0; count < arc.length + 2; ++count) {
        Index& cell = successors[successor][position];
        cell = static_cast<Index>(postponed_coins_->representative(Cell{cell}));
        position = position + 1 == size_ ? 0 : position + 1;
      }
    }
  }

  Arc arc_of(const Origin<Index>& origin) const {
    return persistent_sets_ ? persistent_sets_->choose(
                                  cells_, std::span(origin.configuration, size_), origin.sent)
                            : whole_ring();
  }
  Arc whole_ring() const { return {0, static_cast<std::uint32_t>(size_)}; }

  // There is none where the execution has ended.
  std::optional<CellMove> move_of(Turn<Index> turn) {
    const Index* configuration = turn.from.configuration;
    std::optional<CellMove> found;
    const auto count_down = [&](std::size_t position, const Move& move) {
      if (turn.successor-- == 0) {
        found = {position_at(position), move};
      }
      return !found;
    };
    if (!has_ended(configuration)) {
      for_each_enabled<true>(configuration, readiness(configuration), arc_of(turn.from),
                             count_down);
    }
    return found;
  }

  // Whether the configuration keeps the invariant and is no deadlock. Without learning, false may
  // also mean that this is not known.
  template <bool Learns>
  bool is_sound(const Index* configuration, const RingReadiness& ring) {
    const auto is_initial = [&](Index cell) { return cell < size_; };
    if (rules_.checks(ViolationKind::invariant) &&
        !std::all_of(configuration, configuration + size_, is_initial) &&
        !task_.holds<Learns>(TaskFunction::invariant, std::span(configuration, size_))
             .value_or(false)) {
      return false;
    }
    return !ring.breaks_deadlock_rule(rules_,
                                      [&] { return can_go_on<Learns>(configuration, ring); });
  }

  template <bool Learns>
  bool can_go_on(const Index* configuration, const RingReadiness& ring) {
    bool found = false;
    const auto look = [&](std::size_t /*position*/, const Move& move) {
      found = !fault_spent_by(move.kind);
      return !found;
    };
    for_each_enabled<Learns>(configuration, ring, whole_ring(), look);
    return found;
  }

  bool ends_well(const Index* configuration) {
    std::vector<RawId> alive;
    for (const Index cell : std::span(configuration, size_)) {
      if (!cells_.process(Cell{cell}).crashed) {
        alive.push_back(cells_.process(Cell{cell}).id);
      }
    }
    return search_.ends_well(tally_of(configuration), alive, search_.order) &&
           (!rules_.asks_for_agreement() ||
            keeps_agreement(search_.setup(), processes_of(configuration), true, true)) &&
           (!rules_.checks(ViolationKind::at_end) ||
            *task_.holds<true>(TaskFunction::at_end, std::span(configuration, size_)));
  }

  bool breaks_a_rule(const Origin<Index>& origin, std::size_t position, const Move& move) const {
    if (move.broken || !rules_.allow_messages(std::uint64_t{origin.sent} + move.sent)) {
      return true;
    }
    if (move.decides && !agrees_after(origin.configuration, position, move)) [[unlikely]] {
      return true;
    }
    if (!move.elects) [[likely]] {
      return false;
    }
    Tally tally = tally_of(origin.configuration);
    tally.add(search_.ring.ids[position], search_.ring.ids[position], false);
    return !rules_.allow_decisions(tally);
  }

  template <bool Learns>
  bool post_sends(Index* configuration, Position sender, const Move& move) {
    if (cells_.is_on_graph()) {
      return std::ranges::all_of(cells_.postings(move), [&](const Posting& posting) {
        return append<Learns>(configuration[number(receiver_of(posting.channel))],
                              port_at(number(port_of(posting.channel)) % 2), posting.word);
      });
    }
    const auto post = [&](Port side) {
      if (move.words[number(side)] == Word::empty) {
        return true;
      }
      const Channel channel = cells_.destination(sender, side);
      return append<Learns>(configuration[number(receiver_of(channel))], port_of(channel),
                            move.words[number(side)]);
    };
    return post(Port::left) && post(Port::right);
  }

  template <bool Learns>
  bool append(Index& cell, Port side, Word word) {
    const std::optional<Cell> longer = Learns ? cells_.appended(Cell{cell}, side, word)
                                              : cells_.known_append(Cell{cell}, side, word);
    if (Learns) {
      check_room();
    }
    cell = static_cast<Index>(longer.value_or(Cell{}));
    return longer.has_value();
  }

  std::vector<const Process*> processes_of(const Index* configuration) const {
    std::vector<const Process*> processes;
    for (const Index cell : std::span(configuration, size_)) {
      processes.push_back(&cells_.process(Cell{cell}));
    }
    return processes;
  }

  bool agrees_after(const Index* configuration, std::size_t position, const Move& move) const {
    std::vector<const Process*> processes = processes_of(configuration);
    processes[position] = &cells_.process(move.next);
    const bool has_fault = fault_spent_by(move.kind) || readiness(configuration).spent.total() > 0;
    return keeps_agreement(search_.setup(), processes, has_fault, false);
  }

  Tally tally_of(const Index* configuration) const {
    Tally tally;
    for (const Index cell : std::span(configuration, size_)) {
      if (const Process& process = cells_.process(Cell{cell}); !process.crashed) {
        process.add_to(tally);
      }
    }
    return tally;
  }

  const Search& search_;
  Specification rules_;
  std::size_t size_;
  bool is_plain_;
  CellTable cells_;
  RingGuards guards_;
  TaskCheck task_;
  std::optional<PersistentSets> persistent_sets_;
  std::optional<PostponedCoins> postponed_coins_;
};

}  // namespace ringbound
