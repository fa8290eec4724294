// LCR on (random prefix, id). The prefixes shuffle the ring, so no arrangement of ids is costly.
#include <cstdint>
#include <tuple>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct RandomizedLcr {
  struct Message {
    std::int64_t prefix = 0;
    Id id;
    RINGBOUND_FIELDS(prefix, id)
  };
  Message best;
  RINGBOUND_FIELDS(best)

  void start(Node<Message>& node) {
    const std::int64_t prefixes = node.parameter("prefixes", 1024 * node.size() * node.size());
    best = {node.coin(prefixes), node.id()};
    node.send(Port::right, best);
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (std::tie(message.prefix, message.id) > std::tie(best.prefix, best.id)) {
      best = message;
      node.send(Port::right, message);
    }
  }
};
RINGBOUND_ALGORITHM(RandomizedLcr)
