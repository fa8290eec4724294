// Variable speeds: id v takes 2^v rounds for a hop, and dies where a smaller id has been seen. The
// smallest is round the ring before the others together have made as many hops.
#include <algorithm>
#include <cstdint>
#include <optional>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct VariableSpeeds {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id smallest;
  std::optional<std::uint64_t> departure;  // The round in which `smallest` leaves, while it waits.
  RINGBOUND_FIELDS(smallest, departure)

  void start(Node<Message>& node) { hold(node, node.id()); }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (message.id < smallest) {
      hold(node, message.id);
    }
  }

  void tick(Node<Message>& node) {
    if (departure == node.round()) {
      node.send(Port::right, {smallest});
      departure.reset();
    } else if (departure) {
      sleep(node);
    }
  }

  void hold(Node<Message>& node, Id id) {
    constexpr std::uint64_t never = std::uint64_t{1} << 63;
    smallest = id;
    departure = id.value() < 63 ? node.round() + (std::uint64_t{1} << id.value()) - 1 : never;
    sleep(node);
  }

  // An alarm cannot be taken back, so a slow id naps in doubling steps. If it dies meanwhile, it
  // leaves no alarm that is out of reach.
  void sleep(Node<Message>& node) const { node.alarm(std::min(*departure, 2 * node.round() + 1)); }
};
RINGBOUND_ALGORITHM(VariableSpeeds)
