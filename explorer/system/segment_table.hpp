// A segment is the cells of a few neighbouring positions, interned. A step inside it leads straight
// to another segment, and only a message that leaves it changes a second one.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explorer/system/cell_table.hpp"

namespace ringbound {

// The segments of one arc of the ring. Its const members may be called from many threads while no
// other is.
class SegmentTable {
 public:
  using Segment = std::uint16_t;
  // A word that comes in on one channel, by the number that this table gives it.
  using Arrival = std::uint16_t;

  static constexpr std::size_t longest_arc = 4;
  static constexpr Arrival no_arrival = 0;
  static constexpr Segment unknown = 0xffff;

  // A Move of one of the cells.
  struct SegmentMove {
    Segment next;
    std::array<Arrival, 2> arrivals;  // At the arcs on the left and on the right.
    std::uint8_t offset;              // Of the cell in the segment.
    ActionKind kind;
    std::uint32_t sent;
    std::uint32_t index : 31;  // Among the cell's moves.
    std::uint32_t may_break_a_rule : 1;
  };
  // The kinds of action that the rest of the ring allows, with a small number for that set.
  struct Allowed {
    EnumSet<ActionKind> kinds;
    std::size_t number;
  };

  // The arc's first segment is that of the initial cells.
  SegmentTable(CellTable& cells, std::size_t first, std::size_t length);

  std::size_t first() const { return first_; }
  bool has(Position position) const { return number(position) - first_ < length_; }
  std::span<const Cell> cells(Segment segment) const {
    return {&cells_[segment * length_], length_};
  }
  // As if these cells were the whole ring. Kept only if the setup is not plain.
  const RingReadiness& readiness(Segment segment) const { return readiness_[segment]; }

  // In the order of the cells and of their moves. The span lasts until moves are next learnt.
  std::optional<std::span<const SegmentMove>> known_moves(Segment segment,
                                                          const Allowed& allowed) const {
    if (allowed.number >= lists_.size() || segment >= lists_[allowed.number].size()) {
      return std::nullopt;
    }
    const List list = lists_[allowed.number][segment];
    return list.first == List::unlearnt
               ? std::nullopt
               : std::optional(std::span(moves_.data() + list.first, list.count));
  }
  // `neighbours` are the tables of the arcs on the left and on the right.
  std::span<const SegmentMove> learn_moves(Segment segment, const Allowed& allowed,
                                           std::array<SegmentTable*, 2> neighbours);

  Segment known_append(Segment segment, Arrival arrival) const {
    const std::vector<Segment>& appended = arrivals_[arrival].appended;
    return segment < appended.size() ? appended[segment] : unknown;
  }
  Segment learn_append(Segment segment, Arrival arrival);

 private:
  using Cells = std::array<Cell, longest_arc>;
  struct List {
    static constexpr std::uint32_t unlearnt = ~std::uint32_t{0};

    std::uint32_t first = unlearnt;
    std::uint32_t count = 0;
  };
  struct Arrivals {
    Channel channel;
    Word word;
    std::vector<Segment> appended = {};  // By segment.
  };

  void append(Cells& cells, Channel channel, Word word);
  Cells copy_of(Segment segment) const;
  Segment intern(const Cells& cells);
  Arrival arrival_of(Channel channel, Word word);

  CellTable& table_;
  std::size_t first_;
  std::size_t length_;
  std::vector<Cell> cells_;
  std::vector<RingReadiness> readiness_;
  std::vector<std::vector<List>> lists_;  // By the number of what is allowed, and by segment.
  std::vector<SegmentMove> moves_;
  std::vector<Arrivals> arrivals_;
  std::size_t append_entries_ = 0;
  absl::flat_hash_map<Cells, Segment> segments_;
  absl::flat_hash_map<std::uint64_t, Arrival> arrival_numbers_;
};

}  // namespace ringbound
