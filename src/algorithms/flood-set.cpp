// FloodSet: consensus in rounds on a complete graph. In every round each process tells all others
// the inputs that it knows of, and in the end it decides the least. With f stops, one of f + 1
// rounds has none, and after that round all know the same. By default it takes n rounds.
#include <cstdint>
#include <set>

#include <ringbound/algorithm.hpp>

using namespace ringbound;

struct FloodSet {
  struct Message {
    std::set<std::int64_t> values;
    RINGBOUND_FIELDS(values)
  };

  std::set<std::int64_t> known;
  RINGBOUND_FIELDS(known)

  void start(Node<Message>& node) {
    known.insert(node.input());
    node.alarm(0);
  }

  void receive(Node<Message>& /*node*/, Port /*from*/, const Message& message) {
    known.insert(message.values.begin(), message.values.end());
  }

  void tick(Node<Message>& node) {
    if (static_cast<std::int64_t>(node.round()) >= node.parameter("rounds", node.size())) {
      node.decide(*known.begin());
      return;
    }
    for (const Port port : node.ports()) {
      node.send(port, {known});
    }
    node.alarm(node.round() + 1);
  }
};

RINGBOUND_ALGORITHM(FloodSet)
