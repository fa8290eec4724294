// Humblet's election, for a complete graph: a candidate captures its neighbours one port at a time,
// and wins with a majority. Whoever attacks a captured process has to beat that one's owner.
#include <optional>

#include <ringbound/algorithm.hpp>
using namespace ringbound;

struct Humblet {
  enum class Kind { capture, accept, reject, challenge, yield, resist, leader };
  // Of two candidates the one with more processes is the stronger, and then the larger id.
  struct Rank {
    std::size_t size;
    Id id;
    RINGBOUND_FIELDS(size, id)
  };
  struct Message {
    Kind kind;
    std::optional<Rank> rank = {};
    RINGBOUND_FIELDS(kind, rank)
  };
  struct Attack {
    Port port;
    Rank rank;
    RINGBOUND_FIELDS(port, rank)
  };
  bool candidate = true;
  std::size_t size = 0;
  std::optional<Port> owner;
  std::vector<Attack> attacks;  // The owner has been challenged for the first of them.
  RINGBOUND_FIELDS(candidate, size, owner, attacks)

  void start(Node<Message>& node) { advance(node); }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Rank rank = message.rank.value_or(Rank{});
    if (message.kind == Kind::capture && !owner) {
      answer(node, from, gives_way(node, rank));
    } else if (message.kind == Kind::capture) {
      attacks.push_back({from, rank});
      challenge_owner_if(node, attacks.size() == 1);
    } else if (message.kind == Kind::challenge) {
      node.send(from, {gives_way(node, rank) ? Kind::yield : Kind::resist});
    } else if (message.kind == Kind::yield || message.kind == Kind::resist) {
      answer(node, attacks.at(0).port, message.kind == Kind::yield);
      attacks.erase(attacks.begin());
      challenge_owner_if(node, !attacks.empty());
    } else if (message.kind == Kind::leader) {
      node.follow(rank.id);
    } else if (message.kind == Kind::reject) {
      candidate = false;
    } else if (candidate) {
      advance(node);
    }
  }

  void advance(Node<Message>& node) {
    const Rank rank{++size, node.id()};
    if (2 * size <= node.degree() + 1) {
      node.send(port_at(size - 1), {Kind::capture, rank});
      return;
    }
    node.elect();
    for (const Port port : node.ports()) {
      node.send(port, {Kind::leader, rank});
    }
  }

  bool gives_way(Node<Message>& node, const Rank& attacker) {
    const bool is_beaten = attacker.size == size ? attacker.id >= node.id() : attacker.size > size;
    candidate = candidate && !is_beaten;
    return is_beaten;
  }

  void answer(Node<Message>& node, Port attacker, bool has_won) {
    owner = has_won ? attacker : owner;
    node.send(attacker, {has_won ? Kind::accept : Kind::reject});
  }

  void challenge_owner_if(Node<Message>& node, bool is_due) {
    if (is_due) {
      node.send(owner.value(), {Kind::challenge, attacks.front().rank});
    }
  }
};
RINGBOUND_ALGORITHM(Humblet)
