// Franklin: an active process swaps ids with the nearest active one on each side, and stays active
// only if it beats both. The others relay.
#include <vector>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Franklin {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  bool active = true;
  std::vector<Id> from_left;
  std::vector<Id> from_right;
  RINGBOUND_FIELDS(active, from_left, from_right)

  void start(Node<Message>& node) {
    node.send(Port::left, {node.id()});
    node.send(Port::right, {node.id()});
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    if (!active) {
      node.send(opposite(from), message);
    } else if (message.id == node.id()) {
      node.elect();
    } else {
      (from == Port::left ? from_left : from_right).push_back(message.id);
      if (!from_left.empty() && !from_right.empty()) {
        end_phase(node);
      }
    }
  }

  void end_phase(Node<Message>& node) {
    active = node.id() > from_left.front() && node.id() > from_right.front();
    from_left.erase(from_left.begin());
    from_right.erase(from_right.begin());
    if (active) {
      start(node);
    } else {
      relay(node, from_left, Port::right);
      relay(node, from_right, Port::left);
    }
  }

  static void relay(Node<Message>& node, std::vector<Id>& queue, Port onward) {
    for (const Id id : queue) {
      node.send(onward, {id});
    }
    queue.clear();
  }
};
RINGBOUND_ALGORITHM(Franklin)
