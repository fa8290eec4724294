// Where a send goes. Each link joins two ports, and nothing here makes the links a ring.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <ringbound/abi/interface.hpp>

#include "support/enums.hpp"

namespace ringbound {

enum class Position : std::uint32_t {};
// A channel is known by where it ends: a process, and the port as that process calls it.
enum class Channel : std::uint32_t {};

constexpr Position position_at(std::uint64_t index) {
  return static_cast<Position>(index);
}

constexpr Channel channel_into(Position receiver, Port port) {
  return Channel{2 * number(receiver) + number(port)};
}
constexpr Position receiver_of(Channel channel) {
  return Position{number(channel) / 2};
}
constexpr Port port_of(Channel channel) {
  return static_cast<Port>(number(channel) % 2);
}

// Here a port is named by the channel into it.
class Wiring {
 public:
  // What is sent on a port with no link is addressed to this process, and to that same port.
  static constexpr Position nowhere = receiver_of(Channel{~std::uint32_t{0}});

  // With no links.
  explicit Wiring(std::size_t processes = 0) : far_ends_(2 * processes) {
    for (std::uint32_t port = 0; port < far_ends_.size(); ++port) {
      cut(Channel{port});
    }
  }

  const Channel& far_end(Channel port) const { return far_ends_[number(port)]; }
  Channel channel_from(Position sender, Port port) const {
    return far_end(channel_into(sender, port));
  }
  Position neighbour(Position sender, Port port) const {
    return receiver_of(channel_from(sender, port));
  }

  void join(Channel first, Channel second) {
    far_ends_[number(first)] = second;
    far_ends_[number(second)] = first;
  }
  void join_in_line(Position before, Position after) {
    join(channel_into(before, Port::right), channel_into(after, Port::left));
  }
  void cut(Channel port) { far_ends_[number(port)] = channel_into(nowhere, port_of(port)); }

 private:
  std::vector<Channel> far_ends_;
};

}  // namespace ringbound
