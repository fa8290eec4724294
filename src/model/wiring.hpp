// Where a send goes. Each link joins two ports, and nothing here makes the links a ring.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include <ringbound/abi/interface.hpp>

#include "support/enums.hpp"

namespace ringbound {

enum class Position : std::uint32_t {};

constexpr Position position_at(std::uint64_t index) {
  return static_cast<Position>(index);
}

// A channel is known by where it ends: a process, and the port as that process calls it.
struct alignas(std::uint64_t) Channel {
  Position receiver{};
  Port port = Port::left;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the comparison with 0 for one of pointers.
  auto operator<=>(const Channel&) const = default;
  constexpr std::uint64_t key() const {
    return std::uint64_t{number(receiver)} << 32 | number(port);
  }
};

constexpr Channel channel_into(Position receiver, Port port) {
  return {receiver, port};
}
constexpr Position receiver_of(Channel channel) {
  return channel.receiver;
}
constexpr Port port_of(Channel channel) {
  return channel.port;
}
// As Wiring::index_of(), where every process has two ports.
constexpr std::size_t index_in_ring(Channel channel) {
  return std::size_t{2} * number(channel.receiver) + number(channel.port);
}

// Here a port is named by the channel into it. A wiring is made with no links.
class Wiring {
 public:
  // What is sent on a port with no link is addressed to this process, and to that same port.
  static constexpr Position nowhere{~std::uint32_t{0}};

  // Each process has two ports.
  explicit Wiring(std::size_t processes = 0);
  explicit Wiring(const std::vector<std::uint32_t>& degrees);
  // Each process has so many ports, and only those that have had a link take memory.
  static Wiring sparse(std::uint32_t degree);

  std::uint32_t degree(Position position) const {
    return firsts_.empty() ? degree_ : firsts_[number(position) + 1] - firsts_[number(position)];
  }

  // The channels are numbered from 0, by process and then by port. In a sparse wiring only those
  // that have had a link are, in the order in which they got it.
  std::size_t channel_count() const { return far_ends_.size(); }
  std::size_t index_of(Channel channel) const {
    if (layout_ == Layout::two_each) [[likely]] {
      return index_in_ring(channel);
    }
    return layout_ == Layout::by_degree ? firsts_[number(channel.receiver)] + number(channel.port)
                                        : indices_.at(channel.key());
  }

  Channel far_end(Channel port) const {
    if (layout_ == Layout::two_each) [[likely]] {
      return far_ends_[index_in_ring(port)];
    }
    return layout_ == Layout::by_degree ? far_ends_[index_of(port)] : sparse_far_end(port);
  }
  Channel channel_from(Position sender, Port port) const { return far_end({sender, port}); }
  Position neighbour(Position sender, Port port) const {
    return receiver_of(channel_from(sender, port));
  }
  [[gnu::always_inline]] void prefetch(Channel port) const {
    if (layout_ != Layout::sparse) {
      __builtin_prefetch(&far_ends_[index_of(port)]);
    }
  }

  void join(Channel first, Channel second) {
    place_of(first) = second;
    place_of(second) = first;
  }
  void join_in_line(Position before, Position after) {
    join(channel_into(before, Port::right), channel_into(after, Port::left));
  }
  void cut(Channel port) { place_of(port) = channel_into(nowhere, port_of(port)); }

 private:
  enum class Layout : std::uint8_t { two_each, by_degree, sparse };

  Channel sparse_far_end(Channel port) const;
  Channel& place_of(Channel port) {
    if (layout_ == Layout::sparse && indices_.try_emplace(port.key(), far_ends_.size()).second) {
      far_ends_.emplace_back();
    }
    return far_ends_[index_of(port)];
  }

  Layout layout_ = Layout::two_each;
  std::uint32_t degree_ = 2;
  std::vector<Channel> far_ends_;
  std::vector<std::uint32_t> firsts_;  // By degree: the index of each process's first channel.
  std::unordered_map<std::uint64_t, std::uint32_t> indices_;  // Sparse: by key.
};

}  // namespace ringbound
