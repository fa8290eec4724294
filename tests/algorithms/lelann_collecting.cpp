// Le Lann's election, in which a process keeps every id that passes. Nearly each arrangement then
// gives it states that no other does.
#include <set>

#include <ringbound/algorithm.hpp>

using namespace ringbound;

struct CollectingLeLann {
  struct Message {
    Id origin;
    RINGBOUND_FIELDS(origin)
  };

  std::set<Id> known;
  RINGBOUND_FIELDS(known)

  void start(Node<Message>& node) {
    known.insert(node.id());
    node.send(Port::right, {node.id()});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.origin != node.id()) {
      known.insert(message.origin);
      node.send(Port::right, message);
    } else if (node.id() == *known.rbegin()) {
      node.elect();
    }
  }
};
RINGBOUND_ALGORITHM(CollectingLeLann)
