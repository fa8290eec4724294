// LeLann: every id goes all the way round. On FIFO channels a process's own id is the last to
// return, so by then it has seen them all.
#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct LeLann {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  bool beaten = false;
  RINGBOUND_FIELDS(beaten)

  void start(Node<Message>& node) { node.send(Port::right, {node.id()}); }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.id != node.id()) {
      beaten = beaten || message.id > node.id();
      node.send(Port::right, message);
    } else if (!beaten) {
      node.elect();
    }
  }
};
RINGBOUND_ALGORITHM(LeLann)
