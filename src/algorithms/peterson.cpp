// Peterson: an active process learns the ids that the two active ones before it hold, and stays
// active only if the nearer is the largest of the three. The others relay.
#include <optional>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Peterson {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  std::optional<Id> held;  // A relay holds none.
  std::optional<Id> first;
  RINGBOUND_FIELDS(held, first)

  void start(Node<Message>& node) {
    held = node.id();
    node.send(Port::right, {*held});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (!held) {
      node.send(Port::right, message);
    } else if (first) {
      end_phase(node, message.id);
    } else if (message.id == *held) {
      node.elect();
    } else {
      first = message.id;
      node.send(Port::right, message);
    }
  }

  void end_phase(Node<Message>& node, Id second) {
    if (*first > *held && *first > second) {
      held = first;
      node.send(Port::right, {*held});
    } else {
      held.reset();
    }
    first.reset();
  }
};
RINGBOUND_ALGORITHM(Peterson)
