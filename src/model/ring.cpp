#include "model/ring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/error.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

std::uint64_t reversed_bits(std::uint64_t value) {
  std::uint64_t reversed = 0;
  for (std::size_t bit = 1; bit < largest_ring; bit *= 2) {
    reversed = 2 * reversed + ((value & bit) != 0 ? 1 : 0);
  }
  return reversed;
}

}  // namespace

std::string port_text(Port port, bool is_on_graph) {
  return is_on_graph ? fmt::format("port {}", number(port)) : std::string(name_of(port));
}

std::string the_port_text(Port port, bool is_on_graph) {
  return (is_on_graph ? "" : "the ") + port_text(port, is_on_graph);
}

std::int64_t Network::weight(Position position, Port port) const {
  const std::uint32_t edge = number(edge_of(channel_into(position, port)));
  if (graph) {
    return graph->weight(edge);
  }
  // The edge that closes the ring is the second at position 0.
  return edge == 0 ? 1 : edge + 1 == ids.size() ? 2 : edge + 2;
}

Port Network::way_of(Position sender, Port port) const {
  if (!graph) {
    return side_of(sender, port);
  }
  const auto edge = number(graph->edge_at(channel_into(sender, port)));
  return graph->edges[edge][0] == sender && graph->ports[edge][0] == port ? Port::right
                                                                          : Port::left;
}

Wiring Network::wiring() const {
  if (graph) {
    return graph->wiring();
  }
  Wiring wiring(size());
  for (std::size_t index = 0; index < size(); ++index) {
    const Position position = position_at(index);
    const Port port = side_of(position, Port::right);
    wiring.join(channel_into(position, port), channel_from(position, port));
  }
  return wiring;
}

Channel Network::channel_from(Position sender, Port port) const {
  if (graph) {
    return graph->wiring().channel_from(sender, port);
  }
  const Port side = side_of(sender, port);
  const Position receiver = neighbour(sender, side);
  return channel_into(receiver, side_of(receiver, opposite(side)));
}

Edge Network::edge_of(Channel channel) const {
  if (graph) {
    return graph->edge_at(channel);
  }
  const Position receiver = receiver_of(channel);
  const bool from_before = side_of(receiver, port_of(channel)) == Port::left;
  return Edge{number(from_before ? neighbour(receiver, Port::left) : receiver)};
}

std::vector<RawId> arrange_ids(std::size_t size, IdOrder order, std::uint64_t seed) {
  if (order == IdOrder::bit_reversal) {
    std::vector<std::uint64_t> keys(size);
    std::iota(keys.begin(), keys.end(), 0);
    std::ranges::transform(keys, keys.begin(), reversed_bits);
    return ranks_of(keys);
  }
  std::vector<RawId> ids(size);
  for (std::size_t index = 0; index < size; ++index) {
    ids[index] = RawId{order == IdOrder::decreasing ? size - index : index + 1};
  }
  if (order == IdOrder::random) {
    Random(seed).shuffle(ids);
  }
  return ids;
}

std::vector<bool> random_swaps(std::size_t size, std::uint64_t seed) {
  Random random(seed);
  std::vector<bool> swapped;
  while (swapped.size() < size) {
    swapped.push_back(random.below(2) == 1);
  }
  return swapped;
}

std::vector<RawId> ranks_of(std::span<const std::uint64_t> keys) {
  std::vector<std::pair<std::uint64_t, std::size_t>> sorted(keys.size());
  for (std::size_t index = 0; index < keys.size(); ++index) {
    sorted[index] = {keys[index], index};
  }
  std::sort(sorted.begin(), sorted.end());
  std::vector<RawId> ids(keys.size());
  for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
    ids[sorted[rank].second] = RawId{rank + 1};
  }
  return ids;
}

void require_distinct(std::span<const RawId> ids) {
  std::vector<RawId> sorted(ids.begin(), ids.end());
  std::sort(sorted.begin(), sorted.end());
  const auto repeat = std::adjacent_find(sorted.begin(), sorted.end());
  if (repeat != sorted.end()) {
    throw Error(ErrorKind::usage,
                fmt::format("the id {} is repeated; ids must be distinct", number(*repeat)));
  }
}

}  // namespace ringbound
