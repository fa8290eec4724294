#include "explorer/system/segment_table.hpp"

#include <algorithm>
#include <limits>

namespace ringbound {

SegmentTable::SegmentTable(CellTable& cells, std::size_t first, std::size_t length)
    : table_(cells), first_(first), length_(length), arrivals_{{Channel{}, Word::empty}} {
  Cells initial{};
  for (std::size_t offset = 0; offset < length; ++offset) {
    initial[offset] = cells.initial(position_at(first + offset));
  }
  intern(initial);
}

std::span<const SegmentTable::SegmentMove> SegmentTable::learn_moves(
    Segment segment, const Allowed& allowed, std::array<SegmentTable*, 2> neighbours) {
  const Cells from = copy_of(segment);
  const std::size_t first_move = moves_.size();
  for (std::size_t offset = 0; offset < length_; ++offset) {
    const std::span<const Move> moves = table_.moves(from[offset]);
    for (std::uint32_t index = 0; index < moves.size(); ++index) {
      const Move& move = moves[index];
      if (!allowed.kinds.has(move.kind)) {
        continue;
      }
      SegmentMove made{.offset = static_cast<std::uint8_t>(offset),
                       .kind = move.kind,
                       .sent = move.sent,
                       .index = index,
                       .may_break_a_rule = move.broken || move.elects};
      if (!move.broken) {
        Cells next = from;
        next[offset] = move.next;
        for (const Port towards : {Port::left, Port::right}) {
          const Word word = move.words[number(towards)];
          const Channel channel = table_.destination(position_at(first_ + offset), towards);
          if (has(receiver_of(channel))) {
            append(next, channel, word);
          } else {
            made.arrivals[number(towards)] = neighbours[number(towards)]->arrival_of(channel, word);
          }
        }
        made.next = intern(next);
      }
      moves_.push_back(made);
    }
  }
  lists_.resize(std::max(lists_.size(), allowed.number + 1));
  lists_[allowed.number].resize(segments_.size());
  lists_[allowed.number][segment] = {static_cast<std::uint32_t>(first_move),
                                     static_cast<std::uint32_t>(moves_.size() - first_move)};
  return std::span(moves_).subspan(first_move);
}

SegmentTable::Segment SegmentTable::learn_append(Segment segment, Arrival arrival) {
  constexpr std::size_t most_append_entries = 1 << 23;
  auto& [channel, word, appended] = arrivals_[arrival];
  Cells longer = copy_of(segment);
  append(longer, channel, word);
  if (segment >= appended.size()) {
    append_entries_ += segment + 1 - appended.size();
    appended.resize(segment + 1, unknown);
  }
  if (append_entries_ > most_append_entries) {
    throw BrokenAssumption{Assumption::few_segments};
  }
  return appended[segment] = intern(longer);
}

void SegmentTable::append(Cells& cells, Channel channel, Word word) {
  Cell& receiver = cells[number(receiver_of(channel)) - first_];
  receiver = table_.appended(receiver, port_of(channel), word);
}

SegmentTable::Cells SegmentTable::copy_of(Segment segment) const {
  Cells copy{};
  std::ranges::copy(cells(segment), copy.begin());
  return copy;
}

SegmentTable::Segment SegmentTable::intern(const Cells& cells) {
  const auto [entry, is_new] = segments_.try_emplace(cells, segments_.size());
  if (!is_new) {
    return entry->second;
  }
  if (entry->second == unknown) {
    throw BrokenAssumption{Assumption::few_segments};
  }
  cells_.insert(cells_.end(), cells.begin(), cells.begin() + length_);
  arrivals_[no_arrival].appended.push_back(entry->second);
  if (!table_.is_plain()) {
    RingReadiness& readiness = readiness_.emplace_back();
    for (const Cell cell : std::span(cells).first(length_)) {
      readiness.add(table_.readiness(cell));
    }
  }
  return entry->second;
}

SegmentTable::Arrival SegmentTable::arrival_of(Channel channel, Word word) {
  if (word == Word::empty) {
    return no_arrival;
  }
  if (arrivals_.size() > std::numeric_limits<Arrival>::max()) {
    throw BrokenAssumption{Assumption::few_segments};
  }
  const auto [entry, is_new] =
      arrival_numbers_.try_emplace(pair_key(index_in_ring(channel), word), arrivals_.size());
  if (is_new) {
    arrivals_.push_back({channel, word});
  }
  return entry->second;
}

}  // namespace ringbound
