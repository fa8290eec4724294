// The transitions of a search, noted as it goes. Most graphs have no cycle, and then one pass over
// these gives the fewest and most messages, for a small part of what a StateGraph costs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explorer/explicit/large_array.hpp"
#include "explorer/system/next_state.hpp"
#include "model/cost.hpp"

namespace ringbound {

// What one thread has noted, as 32-bit words. A state is its number, the length of its edges, and
// then these. Nearly every edge is one word, with the messages sent in its lowest bits.
class EdgeLog {
 public:
  struct Edge {
    State to;
    std::uint32_t sent;
  };

  // `edge_at` gives the Edge with each index below `count`.
  template <class EdgeAt>
  void add(State from, std::size_t count, EdgeAt edge_at) {
    if (const std::size_t longest = header_length + long_edge_length * count; longest > room_) {
      add_block(longest);
    }
    Block& block = blocks_.back();
    std::uint32_t* const header = &block.words[block.size];
    std::uint32_t* word = header + header_length;
    for (std::size_t index = 0; index < count; ++index) {
      const Edge edge = edge_at(index);
      if (edge.sent < long_edge && number(edge.to) >> (32 - sent_bits) == 0) [[likely]] {
        *word++ = number(edge.to) << sent_bits | edge.sent;
      } else {
        *word++ = long_edge;
        *word++ = number(edge.to);
        *word++ = edge.sent;
      }
    }
    header[0] = number(from);
    header[1] = word - header - header_length;
    block.size += word - header;
    room_ -= word - header;
  }

  // Of the paths from state 0 to the states that have no edge. Nothing if there is a cycle. A state
  // may be in only one log, and there may be a thread for each.
  static std::optional<CostRange> sent_if_acyclic(std::span<const EdgeLog* const> logs,
                                                  std::size_t state_count, Limits& limits);

 private:
  class Analysis;
  struct Block {
    LargeArray<std::uint32_t> words;
    std::size_t size = 0;
  };

  static constexpr std::size_t header_length = 2;
  static constexpr int sent_bits = 2;
  static constexpr std::uint32_t long_edge = (1 << sent_bits) - 1;  // Its two parts follow.
  static constexpr std::size_t long_edge_length = 3;

  void add_block(std::size_t least_room);

  std::vector<Block> blocks_;
  std::size_t room_ = 0;  // In the last block.
};

}  // namespace ringbound
