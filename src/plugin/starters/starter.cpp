// A leader election: every id travels to the right until it meets a larger one.
//
//   ringbound verify FILE -n 6         is it correct on every ring of 6, under every schedule?
//   ringbound adversary FILE -n 256    how many messages can it be forced to send?
#include <ringbound/algorithm.hpp>
using namespace ringbound;

// Every process is one of these, and its fields are all that it remembers. They may be ids,
// integers, booleans, enums, strings, structs and the standard containers.
struct Election {
  enum class Kind { candidate, elected };
  struct Message {
    Kind kind;
    Id id;
    RINGBOUND_FIELDS(kind, id)
  };

  // Ids can be compared, but are no numbers.
  Id best;
  // Each struct lists all its fields.
  RINGBOUND_FIELDS(best)

  // Runs once, before any message arrives.
  void start(Node<Message>& node) {
    best = node.id();
    // There is a Port::left too.
    node.send(Port::right, {Kind::candidate, node.id()});
  }

  // Runs for each message. A handler never waits: it notes what it has to, and returns.
  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.kind == Kind::candidate) {
      if (message.id == node.id()) {
        // It has been all the way round, so no id is larger.
        node.elect();
        node.send(Port::right, {Kind::elected, node.id()});
      } else if (message.id > best) {
        best = message.id;
        node.send(Port::right, message);
      }
    } else if (message.id != node.id()) {
      // Telling the others is optional, but if one follows the leader, all must.
      node.follow(message.id);
      node.send(Port::right, message);
    }
  }
};
RINGBOUND_ALGORITHM(Election)
