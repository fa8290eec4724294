// The built-in `lcr`, with every message sent to the left.
#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct LcrLeftwards {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id best;
  RINGBOUND_FIELDS(best)

  void start(Node<Message>& node) {
    best = node.id();
    node.send(Port::left, {best});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (message.id > best) {
      best = message.id;
      node.send(Port::left, message);
    }
  }
};
RINGBOUND_ALGORITHM(LcrLeftwards)
