// What a cell cannot know of its own moves: whether the rest of the ring allows them, and whether
// their sends fit. A plain setup needs none of this.
#pragma once

#include <algorithm>
#include <span>

#include "explorer/system/cell_table.hpp"

namespace ringbound {

// After its cells, a configuration has the faults of each kind that are spent, if any may be.
class RingGuards {
 public:
  RingGuards(const Search& search, const CellTable& cells)
      : steps_(search.steps),
        ring_(search.ring),
        cells_(cells),
        has_capacity_(search.setup().capacity != unlimited),
        width_(ring_.size() + (search.setup().faults.empty() ? 0 : FaultCounts().by_kind.size())) {}

  std::size_t width() const { return width_; }

  template <class Index>
  RingReadiness readiness(const Index* configuration) const {
    RingReadiness ring;
    for (const Index cell : std::span(configuration, ring_.size())) {
      ring.add(cells_.readiness(Cell{cell}));
    }
    std::copy(configuration + ring_.size(), configuration + width_, ring.spent.by_kind.begin());
    return ring;
  }

  template <class Index>
  void spend(Index* configuration, ActionKind kind) const {
    if (const std::optional<Fault> fault = fault_spent_by(kind)) {
      ++configuration[ring_.size() + number(*fault)];
    }
  }

  // `moves` begins with the outcomes of the action.
  template <class Index>
  bool allow(const Index* configuration, const RingReadiness& ring, Position position,
             std::span<const Move> moves) const {
    if (!cells_.enabled().allows(moves[0].kind, ring)) {
      return false;
    }
    for (std::size_t index = 0;
         has_capacity_ && index < moves.size() && (index == 0 || !moves[index].begins_action);
         ++index) {
      if (!fits(configuration, position, moves[index])) {
        return false;
      }
    }
    return true;
  }

 private:
  template <class Index>
  bool fits(const Index* configuration, Position position, const Move& move) const {
    const Action action{move.kind, position, steps_.arrival_port(move.trigger)};
    const auto has_room = [&](Posting posting) {
      const Cell receiver{configuration[number(receiver_of(posting.channel))]};
      return cells_.process(receiver).has_stopped ||
             cells_.enabled().fits(action, posting.channel,
                                   cells_.waiting_at(receiver, port_of(posting.channel)),
                                   cells_.length(posting.word));
    };
    if (cells_.is_on_graph()) {
      return std::ranges::all_of(cells_.postings(move), has_room);
    }
    return std::ranges::all_of(std::array{Port::left, Port::right}, [&](Port side) {
      return has_room(
          {ring_.channel_from(position, ring_.side_of(position, side)), move.words[number(side)]});
    });
  }

  const StepTable& steps_;
  const Ring& ring_;
  const CellTable& cells_;
  bool has_capacity_;
  std::size_t width_;
};

}  // namespace ringbound
