#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Franklin {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  bool passive = false;
  std::vector<Id> waiting[2];  // By port.
  RINGBOUND_FIELDS(passive, waiting)

  void start(Node<Message>& node) {
    for (const Port port : {Port::left, Port::right}) {
      node.send(port, {node.id()});
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    if (passive) {
      node.send(opposite(from), message);
      return;
    }
    if (message.id == node.id()) {
      node.elect();
      return;
    }
    queue(from).push_back(message.id);
    if (queue(opposite(from)).empty()) {
      return;
    }
    const Id left = take(Port::left);
    const Id right = take(Port::right);
    passive = left > node.id() || right > node.id();
    if (!passive) {
      start(node);
    }
    for (const Port port : {Port::left, Port::right}) {
      while (passive && !queue(port).empty()) {
        node.send(opposite(port), {take(port)});
      }
    }
  }

  std::vector<Id>& queue(Port port) { return waiting[static_cast<int>(port)]; }

  Id take(Port port) {
    const Id first = queue(port).front();
    queue(port).erase(queue(port).begin());
    return first;
  }
};
RINGBOUND_ALGORITHM(Franklin)
