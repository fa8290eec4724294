// Chang and Roberts's election among the initiators. A process that is woken only relays.
#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct LcrAmongInitiators {
  struct Message {
    Id candidate;
    RINGBOUND_FIELDS(candidate)
  };
  bool relays = false;
  RINGBOUND_FIELDS(relays)

  static void start(Node<Message>& node) { node.send(Port::right, {node.id()}); }

  void wake(Node<Message>& /*node*/) { relays = true; }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) const {
    if (message.candidate == node.id()) {
      node.elect();
    } else if (relays || node.id() < message.candidate) {
      node.send(Port::right, message);
    }
  }
};
RINGBOUND_ALGORITHM(LcrAmongInitiators)
