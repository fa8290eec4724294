// LeLann, Chang and Roberts: an id travels to the right until it meets a larger one.
#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Lcr {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id best;
  RINGBOUND_FIELDS(best)

  void start(Node<Message>& node) {
    best = node.id();
    node.send(Port::right, {best});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (message.id > best) {
      best = message.id;
      node.send(Port::right, message);
    }
  }
};
RINGBOUND_ALGORITHM(Lcr)
