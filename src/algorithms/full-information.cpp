// The full-information protocol: in every round a process tells both neighbours all that it knows.
// No algorithm can learn more. Once an id shows up twice, the view spans the ring.
#include <algorithm>
#include <vector>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct FullInformation {
  struct Message {
    std::vector<Id> view;  // From the end that is farthest from the receiver.
    RINGBOUND_FIELDS(view)
  };
  std::vector<Id> view;  // From left to right, with the process's own id in the middle.
  RINGBOUND_FIELDS(view)

  void start(Node<Message>& node) {
    view = {node.id()};
    tell(node);
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    view.insert(from == Port::left ? view.begin() : view.end(), message.view.front());
    node.alarm(node.round());
  }

  void tick(Node<Message>& node) {
    if (is_repeated(view.front()) || is_repeated(view.back())) {
      node.follow(*std::max_element(view.begin(), view.end()));
    } else {
      tell(node);
    }
  }

  void tell(Node<Message>& node) const {
    node.send(Port::left, {{view.rbegin(), view.rend()}});
    node.send(Port::right, {view});
  }

  bool is_repeated(Id id) const { return std::count(view.begin(), view.end(), id) > 1; }
};
RINGBOUND_ALGORITHM(FullInformation)
