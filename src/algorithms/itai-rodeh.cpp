// Itai and Rodeh, in Fokkink and Pang's form without round numbers. It uses no ids: the active
// processes draw values, and those that tie for the largest draw again.
#include <algorithm>
#include <cstdint>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct ItaiRodeh {
  enum class Role { active, passive, leader };
  struct Message {
    std::int64_t value;
    std::int64_t hops;
    bool clean;  // Whether it has met no active process with the same value.
    RINGBOUND_FIELDS(value, hops, clean)
  };
  Role role = Role::active;
  std::int64_t value = 0;
  RINGBOUND_FIELDS(role, value)

  void start(Node<Message>& node) {
    value = node.coin(node.parameter("values", std::max<std::int64_t>(2, node.size())));
    node.send(Port::right, {value, 1, true});
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (role == Role::active) {
      compete(node, message);
    } else if (role == Role::passive && message.hops < node.size()) {
      pass_on(node, message, message.clean);
    }
  }

  void compete(Node<Message>& node, const Message& message) {
    if (message.hops == node.size() && message.clean) {
      role = Role::leader;
      node.elect();
    } else if (message.hops == node.size()) {
      start(node);
    } else if (message.value == value) {
      pass_on(node, message, false);
    } else if (message.value > value) {
      role = Role::passive;
      pass_on(node, message, message.clean);
    }
  }

  static void pass_on(Node<Message>& node, const Message& message, bool clean) {
    node.send(Port::right, {message.value, message.hops + 1, clean});
  }
};
RINGBOUND_ALGORITHM(ItaiRodeh)
