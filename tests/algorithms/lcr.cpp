#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct ChangRoberts {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id best;
  RINGBOUND_FIELDS(best)

  void start(Node<Message>& node) { pass_on(node, node.id()); }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (best < message.id) {
      pass_on(node, message.id);
    }
  }

  void pass_on(Node<Message>& node, Id id) {
    best = id;
    node.send(Port::right, {id});
  }
};
RINGBOUND_ALGORITHM(ChangRoberts)
