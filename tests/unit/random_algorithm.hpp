// Small generated algorithms, on which the searches are compared.
#pragma once

#include "support.hpp"

namespace ringbound::test {

// LCR, so that many are correct, beside a second protocol whose transition table is drawn from the
// parameter `seed`. That one compares ids, draws coins, uses both ports, races, cycles, and now and
// then breaks a rule.
struct RandomAlgorithm {
  enum class Kind { election, red, blue };
  struct Message {
    Kind kind;
    Id id;
    RINGBOUND_FIELDS(kind, id)
  };
  Id best;
  Id held;
  int phase = 0;
  int fuel = 2;
  RINGBOUND_FIELDS(best, held, phase, fuel)

  struct Traits {
    bool two_way;
    bool coins;
    bool cycles;
    bool faults;
  };

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  static Traits traits(const Random& table) {
    Random random = table.fork(1000);
    return {random.below(3) != 0, random.below(3) == 0, random.below(3) == 0, random.below(2) == 0};
  }

  void start(Node<Message>& node) {
    best = held = node.id();
    node.send(Port::right, {Kind::election, best});
    Random row = table(node).fork(1001);
    if (row.below(2) == 0) {
      node.send(traits(table(node)).two_way ? Port::left : Port::right, {Kind::red, held});
      phase = 1;
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const bool is_election = message.kind == Kind::election;
    if (is_election && message.id == node.id()) {
      node.elect();
    } else if (is_election && message.id > best) {
      best = message.id;
      node.send(opposite(from), message);
    } else if (!is_election || phase == 0) {
      look_up(node, from, message);
    }
  }

  void look_up(Node<Message>& node, Port from, const Message& message) {
    const Traits has = traits(table(node));
    Random row = table(node).fork(phase).fork(number(message.kind)).fork(number(from));
    if (row.below(3) != 0) {
      row = row.fork(message.id == held ? 2 : static_cast<int>(message.id < held));
    }
    if (has.coins && row.below(2) == 0) {
      row = row.fork(node.coin(2));
    }
    phase = static_cast<int>(row.below(3));
    held = row.below(4) == 0 ? message.id : held;
    if (row.below(4) != 0 && (has.cycles || fuel > 0)) {
      fuel -= has.cycles ? 0 : 1;
      node.send(has.two_way && row.below(2) == 0 ? from : opposite(from),
                {row.below(2) == 0 ? Kind::red : Kind::blue, held});
    }
    if (has.faults) {
      misbehave(node, row.below(60));
    }
  }

  void misbehave(Node<Message>& node, std::uint64_t how) const {
    node.require(how != 0, "a planted fault");
    if (how == 1) {
      node.elect();
    } else if (how <= 4) {
      node.follow(how == 2 ? best : held);
    }
  }
};

struct RandomWithInitiators : RandomAlgorithm {
  RINGBOUND_FIELDS(best, held, phase, fuel)

  void wake(Node<Message>& node) {
    best = held = node.id();
    node.send(Port::right, {Kind::election, best});
    phase = 2;
  }
};

inline Setup random_setup(std::int64_t seed) {
  Setup setup = seed % 4 == 0 ? setup_of<RandomWithInitiators>() : setup_of<RandomAlgorithm>();
  setup.parameters["seed"].value = seed;
  return setup;
}

}  // namespace ringbound::test
