// The asynchronous model with the ring cut into arcs: a configuration is a segment for each arc,
// and then the faults spent of each kind that may be. It has the same configurations as
// AsynchronousSystem, which judges them, and lists the same successors in the same order.
//
// Where many processes can act at once, far fewer segments than configurations occur. The 5.8
// million configurations of LCR on 13, 12, ..., 1 are then rows of 8 bytes, and a successor costs
// two look-ups in small tables. The idea is that of LTSmin's tree compression.
#pragma once

#include <absl/container/inlined_vector.h>

#include "explorer/system/asynchronous_system.hpp"
#include "explorer/system/segment_table.hpp"

namespace ringbound {

class SegmentSystem {
 public:
  using Index = SegmentTable::Segment;
  static constexpr bool steps_in_rounds = false;

  // A segment's moves must not depend on the other cells, but through RingReadiness.
  static constexpr Premises premises{
      .traits = {Trait::unordered, Trait::unoriented, Trait::wake, Trait::initiators, Trait::depth,
                 Trait::endless_runs, Trait::step_cost, Trait::positions, Trait::task_reads_ids},
      .actions = timeouts_and_faults.with({ActionKind::start, ActionKind::deliver}),
      .rules = rules_on_configurations,
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id,
                   Feature::timer}};
  static constexpr std::uint64_t narrowest_level = 4096;  // Below it they do not pay.

  static std::size_t fewest_arcs(std::size_t ring_size) {
    return (ring_size + SegmentTable::longest_arc - 1) / SegmentTable::longest_arc;
  }

  // There are from fewest_arcs() to one for each position.
  SegmentSystem(const Search& search, std::size_t arc_count);

  std::size_t width() const { return arcs_.size() + fault_kinds_; }
  void write_initial(Index* configuration) const { std::fill_n(configuration, width(), 0); }

  template <bool Learns>
  Expansion expand(const Origin<Index>& origin, Successors<Index>& successors) {
    constexpr Expansion trouble = Learns ? Expansion::fails : Expansion::needs_learning;
    SegmentTable::Allowed allowed{EnumSet<ActionKind>::all(), 0};
    if (!is_plain_) {
      const RingReadiness ring = readiness(origin.configuration);
      if (judges_configurations_ &&
          !by_cells_.is_sound<Learns>(cells_of(origin.configuration).data(), ring)) {
        return trouble;
      }
      allowed = allowed_in(ring);
      if (allowed.number == allowed_sets_.size()) {
        if (!Learns) {
          return Expansion::needs_learning;
        }
        allowed_sets_.push_back(allowed.kinds);
      }
    }
    const std::size_t listed_before = successors.size();
    const std::size_t arc_count = arcs_.size();
    for (std::size_t arc = 0; arc < arc_count; ++arc) {
      const auto [left, right] = arcs_beside_[arc];
      auto moves = arcs_[arc].known_moves(origin.configuration[arc], allowed);
      if (!moves) [[unlikely]] {
        if (!Learns) {
          return Expansion::needs_learning;
        }
        moves = arcs_[arc].learn_moves(origin.configuration[arc], allowed,
                                       {&arcs_[left], &arcs_[right]});
      }
      for (const SegmentTable::SegmentMove& move : *moves) {
        if ((move.may_break_a_rule ||
             !rules_.allow_messages(std::uint64_t{origin.sent} + move.sent)) &&
            breaks_a_rule(origin, arc, move)) [[unlikely]] {
          return trouble;
        }
        Index* const next = successors.draft(origin);
        next[arc] = move.next;
        if (!append<Learns>(next[left], left, move.arrivals[number(Port::left)]) ||
            !append<Learns>(next[right], right, move.arrivals[number(Port::right)])) {
          return Expansion::needs_learning;
        }
        if (!is_plain_) {
          const Spending spending = spendings_[number(move.kind)];
          next[spending.place] += spending.count;
        }
        if (Learns && judges_configurations_) {
          foresee(next);
        }
        successors.keep<Learns>(origin,
                                Learns ? by_cells_.label_of(cell_move(origin, arc, move), false)
                                       : TransitionLabel{move.sent});
      }
    }
    if (successors.size() > listed_before) {
      return Expansion::listed;
    }
    return Learns ? judge_end(origin) : Expansion::needs_learning;
  }

  bool has_ended(const Index* configuration) {
    return by_cells_.has_ended(cells_of(configuration).data());
  }
  void measure(const Index* configuration, FieldSizes& sizes) const {
    by_cells_.measure(cells_of(configuration).data(), sizes);
  }
  std::vector<Position> leaders(const Index* configuration) const {
    return by_cells_.leaders(cells_of(configuration).data());
  }
  Script script_of(std::span<const Turn<Index>> path);

 private:
  using CellIndex = std::uint32_t;
  using CellRow = absl::InlinedVector<CellIndex, 24>;
  // What an action adds to a configuration. A branch on its kind could not be predicted.
  struct Spending {
    std::uint32_t place = 0;
    Index count = 0;
  };

  template <bool Learns>
  bool append(Index& segment, std::size_t arc, SegmentTable::Arrival arrival) {
    const Index known = arcs_[arc].known_append(segment, arrival);
    segment = Learns && known == SegmentTable::unknown ? arcs_[arc].learn_append(segment, arrival)
                                                       : known;
    return segment != SegmentTable::unknown;
  }

  const Move& cell_move(const Origin<Index>& origin, std::size_t arc,
                        const SegmentTable::SegmentMove& move) {
    const Cell cell = arcs_[arc].cells(origin.configuration[arc])[move.offset];
    return by_cells_.cells().known_moves(cell)[move.index];
  }

  CellRow cells_of(const Index* configuration) const;
  FaultCounts spent_in(const Index* configuration) const;
  RingReadiness readiness(const Index* configuration) const;
  // Its number is the size of `allowed_sets_` if it is not among them.
  SegmentTable::Allowed allowed_in(const RingReadiness& ring);
  bool breaks_a_rule(const Origin<Index>& origin, std::size_t arc,
                     const SegmentTable::SegmentMove& move);
  void foresee(const Index* configuration);
  Expansion judge_end(const Origin<Index>& origin);

  Specification rules_;
  bool is_plain_;
  bool judges_configurations_;
  AsynchronousSystem<CellIndex> by_cells_;
  std::vector<SegmentTable> arcs_;
  std::vector<std::array<std::size_t, 2>> arcs_beside_;  // By arc and side.
  std::size_t fault_kinds_ = 0;
  std::array<Spending, enumerators<ActionKind>().size()> spendings_{};
  std::vector<EnumSet<ActionKind>> allowed_sets_;
};

}  // namespace ringbound
