#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <ringbound/abi/interface.hpp>

#include "model/graph.hpp"
#include "support/enums.hpp"

namespace ringbound {

using abi::RawId;

// Messages are numbered from 0 in the order in which they are sent.
enum class MessageNumber : std::uint64_t {};
using Round = std::uint64_t;

constexpr auto enum_names(Port) {
  return std::array{"left", "right"};
}

// The largest integer that every JSON reader holds exactly.
inline constexpr std::uint64_t largest_id = (std::uint64_t{1} << 53) - 1;
inline constexpr std::size_t largest_ring = std::size_t{1} << 24;

enum class Channels { fifo, unordered };

constexpr auto enum_names(Channels) {
  return std::array{"fifo", "unordered"};
}

constexpr Position neighbour_in(std::uint32_t ring_size, Position position, Port side) {
  if (side == Port::right) {
    return Position{number(position) + 1 == ring_size ? 0 : number(position) + 1};
  }
  return Position{(number(position) == 0 ? ring_size : number(position)) - 1};
}

// "left" or, on a graph, "port 2".
std::string port_text(Port port, bool is_on_graph);
// "the left" or "port 2".
std::string the_port_text(Port port, bool is_on_graph);

// The processes of one execution, and their links. They make a ring unless there is a graph.
struct Network {
  std::vector<RawId> ids;
  Channels channels = Channels::fifo;
  // The processes whose port `right` leads to the position before them. Empty if there are none.
  std::vector<bool> swapped = {};
  std::vector<std::int64_t> inputs = {};  // By position. Empty if there are none.
  // The processes that are no initiators, and start only when a message reaches them. Empty if the
  // initiators were not chosen.
  std::vector<bool> passive = {};
  std::shared_ptr<const WiredGraph> graph = {};
  std::uint64_t told_size = 0;  // If it is not 0, a process that reads the size is told this.

  std::size_t size() const { return ids.size(); }
  bool is_passive(Position position) const { return !passive.empty() && passive[number(position)]; }
  std::size_t initiator_count() const { return size() - std::ranges::count(passive, true); }
  // The first initiator from that index on, or else the size.
  std::size_t next_initiator(std::size_t from) const {
    while (from < passive.size() && passive[from]) {
      ++from;
    }
    return from;
  }
  bool is_swapped(Position position) const { return !swapped.empty() && swapped[number(position)]; }

  std::optional<std::int64_t> input_at(Position position) const {
    return inputs.empty() ? std::nullopt : std::optional(inputs[number(position)]);
  }

  bool is_graph() const { return graph != nullptr; }
  std::string_view noun() const { return graph ? "graph" : "ring"; }
  std::size_t edge_count() const { return graph ? graph->edge_count() : size(); }
  std::uint32_t degree(Position position) const {
    return graph ? graph->wiring().degree(position) : 2;
  }
  bool has_link(Position position, Port port) const {
    return number(port) < degree(position) &&
           receiver_of(channel_from(position, port)) != Wiring::nowhere;
  }
  // Whatever the port's name, `right` if it leads to the next position of a ring or to the second
  // end of a graph's edge, and else `left`.
  Port way_of(Position sender, Port port) const;
  // Unless they are given, the edges weigh 1, 2 and so on, in lexicographic order.
  std::int64_t weight(Position position, Port port) const;

  // These two are for a ring. The first turns a process's own name for a port into the side of the
  // ring that it is on, and back.
  Port side_of(Position position, Port port) const {
    return is_swapped(position) ? opposite(port) : port;
  }
  Position neighbour(Position position, Port side) const {
    return neighbour_in(size(), position, side);
  }
  // The table of where sends go, and one entry of it for a caller that keeps no table.
  Wiring wiring() const;
  Channel channel_from(Position sender, Port port) const;
  Edge edge_of(Channel channel) const;
};

// For what is about rings alone.
using Ring = Network;

enum class IdOrder { increasing, decreasing, random, bit_reversal };

constexpr auto enum_names(IdOrder) {
  return std::array{"increasing", "decreasing", "random", "bit-reversal"};
}

// The ids 1 to `size` in that order. Where the size is no power of two, bit-reversal keeps the
// order of the first `size` ids of the next power.
std::vector<RawId> arrange_ids(std::size_t size, IdOrder order, std::uint64_t seed = 0);

// Swaps each process's ports with probability 1/2.
std::vector<bool> random_swaps(std::size_t size, std::uint64_t seed);

// The ids 1 to n, in the same relative order as `keys`.
std::vector<RawId> ranks_of(std::span<const std::uint64_t> keys);

// Throws a usage error that names a repeated id.
void require_distinct(std::span<const RawId> ids);

}  // namespace ringbound
