// Peterson's improvement: the rounds alternate between keeping larger and smaller ids, so that the
// survivors thin out like the Fibonacci numbers.
#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct PetersonFibonacci {
  struct Message {
    Id id;
    int round = 0;
    RINGBOUND_FIELDS(id, round)
  };
  Message last_sent;
  RINGBOUND_FIELDS(last_sent)

  void start(Node<Message>& node) { send(node, {node.id(), 0}); }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.round != last_sent.round) {
      send(node, message);
    } else if (message.id == last_sent.id) {
      node.elect();
    } else if ((message.id > last_sent.id) == (message.round % 2 == 0)) {
      send(node, {message.id, message.round + 1});
    }
  }

  void send(Node<Message>& node, const Message& message) {
    last_sent = message;
    node.send(Port::right, message);
  }
};
RINGBOUND_ALGORITHM(PetersonFibonacci)
