// Small generated algorithms, on which the searches are compared.
#pragma once

#include "support.hpp"

namespace ringbound::test {

// LCR, so that many are correct, beside a second protocol whose transition table is drawn from the
// parameter `seed`. That one compares ids, reads their values and n, draws coins, uses both ports,
// races, cycles, and now and then breaks a rule.
struct RandomAlgorithm {
  enum class Kind { election, red, blue, result };
  struct Message {
    Kind kind;
    Id id;
    RINGBOUND_FIELDS(kind, id)
  };
  Id best;
  Id held;
  int phase = 0;
  int fuel = 2;
  int alarms_left = 2;
  bool is_deaf = false;
  RINGBOUND_FIELDS(best, held, phase, fuel, alarms_left, is_deaf)

  struct Traits {
    bool two_way;
    bool coins;
    bool cycles;
    bool faults;
    bool values;
    bool size;
    bool announces;
    bool is_very_faulty;
  };

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  static Traits traits(const Random& table) {
    Random random = table.fork(1000);
    return {.two_way = random.below(3) != 0,
            .coins = random.below(3) == 0,
            .cycles = random.below(3) == 0,
            .faults = random.below(2) == 0,
            .values = random.below(4) == 0,
            .size = random.below(4) == 0,
            .announces = random.below(4) == 0,
            .is_very_faulty = random.below(3) == 0};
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
    if (is_election && is_deaf) {
      return;
    }
    if (message.kind == Kind::result) {
      node.follow(message.id);
      if (message.id != node.id()) {
        node.send(opposite(from), message);
      }
    } else if (is_election && message.id == node.id()) {
      node.elect();
      if (traits(table(node)).announces) {
        node.send(Port::right, {Kind::result, node.id()});
      }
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
    if (has.values && row.below(2) == 0) {
      row = row.fork(message.id.value() % 3);
    }
    if (has.size && row.below(2) == 0) {
      row = row.fork(node.size());
    }
    if (has.coins && row.below(2) == 0) {
      row = row.fork(node.coin(2));
    }
    node.count("own", static_cast<std::int64_t>(row.fork(0).below(3)));
    phase = static_cast<int>(row.below(3));
    held = row.below(4) == 0 ? message.id : held;
    if (row.below(4) != 0 && (has.cycles || fuel > 0)) {
      fuel -= has.cycles ? 0 : 1;
      node.send(has.two_way && row.below(2) == 0 ? from : opposite(from),
                {row.below(2) == 0 ? Kind::red : Kind::blue, held});
    }
    if (has.faults) {
      misbehave(node, row.below(has.is_very_faulty ? 12 : 60));
    }
  }

  void misbehave(Node<Message>& node, std::uint64_t how) {
    node.require(how != 0, "a planted fault");
    if (how == 1) {
      node.elect();
    } else if (how <= 4) {
      node.follow(how == 2 ? best : held);
    }
    is_deaf = is_deaf || how == 5 || how == 6;
    if ((how == 7 || how == 8) && best != node.id()) {
      node.follow(best);
    }
  }
};

struct RandomWithInitiators : RandomAlgorithm {
  RINGBOUND_FIELDS(best, held, phase, fuel, alarms_left, is_deaf)

  void wake(Node<Message>& node) {
    best = held = node.id();
    node.send(Port::right, {Kind::election, best});
    phase = 2;
  }
};

// It also sets alarms, for this round or a later one. A tick may send nothing, and may set an alarm
// for its own round again and again.
struct RandomWithAlarms : RandomAlgorithm {
  RINGBOUND_FIELDS(best, held, phase, fuel, alarms_left, is_deaf)

  void start(Node<Message>& node) {
    RandomAlgorithm::start(node);
    set_alarm(node, table(node).fork(1002));
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    RandomAlgorithm::receive(node, from, message);
    set_alarm(node, table(node).fork(1003).fork(phase).fork(number(from)));
  }

  void tick(Node<Message>& node) {
    Random row = table(node).fork(1004).fork(phase).fork(node.round() % 2);
    if (row.below(2) == 0) {
      look_up(node, Port::left, {Kind::blue, best});
    } else if (row.below(3) == 0) {
      phase = static_cast<int>(row.below(3));
      node.alarm(node.round());
    }
    set_alarm(node, row);
  }

  void set_alarm(Node<Message>& node, Random row) {
    if (alarms_left > 0 && row.below(3) != 0) {
      --alarms_left;
      node.alarm(node.round() + std::array{0, 1, 2, 7}.at(row.below(4)));
    }
  }
};

// It also loses and decides values: in time, too late, or where it may still be elected.
template <class Base>
struct RandomWithLosers : Base {
  using Base::best, Base::held, Base::phase, Base::fuel, Base::alarms_left, Base::is_deaf;
  using typename Base::Message;
  RINGBOUND_FIELDS(best, held, phase, fuel, alarms_left, is_deaf)

  void receive(Node<Message>& node, Port from, const Message& message) {
    Base::receive(node, from, message);
    Random row = Base::table(node).fork(1005);
    const bool is_beaten = best != node.id();
    if (std::array{is_beaten, is_beaten, is_beaten && phase != 1, is_beaten && held == node.id(),
                   message.id > node.id() || phase == 2}
            .at(row.below(5))) {
      node.lose();
    }
    const std::uint64_t how = row.below(8);
    if (how == 0 && is_beaten) {
      node.decide(best);
    } else if (how == 1) {
      is_beaten ? node.decide(phase / 2) : node.output(phase);
    } else if (how == 2 && is_beaten && phase == 1) {
      node.follow(best);
    }
  }
};

inline bool has_cycles(const Setup& setup) {
  const auto seed = setup.parameters.find("seed");
  return seed != setup.parameters.end() &&
         RandomAlgorithm::traits(Random(seed->second.value)).cycles;
}

// With alarms the round is part of a configuration, so messages that cycle would have no finite
// search.
inline Setup random_setup_with_alarms(std::int64_t seed) {
  Setup setup = setup_of<RandomWithAlarms>();
  setup.parameters["seed"].value = seed;
  while (has_cycles(setup)) {
    setup.parameters["seed"].value += 1'000'000;
  }
  return setup;
}

inline Setup random_setup(std::int64_t seed, bool may_wake = true) {
  Setup setup =
      may_wake && seed % 4 == 0 ? setup_of<RandomWithInitiators>() : setup_of<RandomAlgorithm>();
  setup.parameters["seed"].value = seed;
  return setup;
}

}  // namespace ringbound::test
