// Time slices: the rounds from n * id on belong to that id. The first process whose slice comes
// wins, and one lap tells the others before the next slice begins.
#include <algorithm>
#include <cstdint>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct TimeSlice {
  struct Message {
    Id leader;
    RINGBOUND_FIELDS(leader)
  };
  bool heard = false;
  RINGBOUND_FIELDS(heard)

  static constexpr std::uint64_t last_round = (std::uint64_t{1} << 63) - 1;

  // An alarm cannot be taken back, so a loser must not set one that no run can reach.
  void start(Node<Message>& node) { node.alarm(std::min(slice(node), last_round)); }

  void tick(Node<Message>& node) {
    if (heard) {
      return;
    }
    if (node.round() < slice(node)) {
      node.alarm(slice(node));
    } else {
      node.elect();
      node.send(Port::right, {node.id()});
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    if (message.leader != node.id()) {
      heard = true;
      node.follow(message.leader);
      node.send(opposite(from), message);
    }
  }

  static std::uint64_t slice(Node<Message>& node) {
    const std::uint64_t id = node.id().value();
    const auto size = static_cast<std::uint64_t>(node.size());
    return id > last_round / size ? last_round + 1 : id * size;
  }
};
RINGBOUND_ALGORITHM(TimeSlice)
