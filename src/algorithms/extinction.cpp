// Echo with extinction: every process starts a wave with its id, and joins any larger wave that
// reaches it. Only the largest comes back on all ports to where it began.
#include <optional>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Extinction {
  struct Message {
    Id wave;
    RINGBOUND_FIELDS(wave)
  };
  Id wave;
  std::optional<Port> parent;
  std::size_t heard = 0;
  RINGBOUND_FIELDS(wave, parent, heard)

  void start(Node<Message>& node) {
    join(node, node.id(), std::nullopt);
    echo_if_complete(node);
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    if (message.wave > wave) {
      join(node, message.wave, from);
    }
    if (message.wave == wave) {
      ++heard;
      echo_if_complete(node);
    }
  }

  void join(Node<Message>& node, Id larger, std::optional<Port> from) {
    *this = {larger, from};
    for (const Port port : node.ports()) {
      if (port != parent) {
        node.send(port, {wave});
      }
    }
  }

  void echo_if_complete(Node<Message>& node) const {
    if (heard == node.degree() && parent) {
      node.send(*parent, {wave});
    } else if (heard == node.degree()) {
      node.elect();
    }
  }
};
RINGBOUND_ALGORITHM(Extinction)
