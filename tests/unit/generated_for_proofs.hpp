// Generated algorithms for the proofs. Each kind is a correct algorithm that a seed may spoil: it
// stops too early, stays silent, talks for ever, or does what a premise rules out.
#pragma once

#include <algorithm>

#include <ringbound/algorithm.hpp>

#include "support/random.hpp"

namespace ringbound::test {

struct Quirks {
  template <class AnyNode>
  explicit Quirks(AnyNode& node) : table(node.parameter("seed", 0)) {}
  explicit Quirks(Random&& drawn) : table(drawn) {}

  enum class Quirk { hasty, silent, id_dependent, chatty, coins, fails, breaks_premise };
  bool has(Quirk quirk) const {
    return draw(static_cast<int>(quirk), quirk == Quirk::coins ? 4 : 8) == 0;
  }
  int draw(int what, int below) const { return static_cast<int>(table.fork(what).below(below)); }

  // Whether this process is one of those that a quirk strikes.
  template <class AnyNode>
  bool strikes(Quirk quirk, AnyNode& node, bool has_id = true) const {
    if (!has(quirk)) {
      return false;
    }
    if (has(Quirk::coins)) {
      return node.coin(2) == 0;
    }
    return !has_id || !has(Quirk::id_dependent) ||
           table.fork(20 + static_cast<int>(quirk)).fork(node.id().value()).below(3) == 0;
  }

  Random table;
};
using Quirk = Quirks::Quirk;

// LCR or Le Lann.
struct GeneratedOneWay {
  struct Message {
    Id id;
    int hops;
    RINGBOUND_FIELDS(id, hops)
  };
  bool is_beaten = false;
  RINGBOUND_FIELDS(is_beaten)

  static void start(Node<Message>& node) {
    const Quirks quirks(node);
    if (!quirks.strikes(Quirk::silent, node)) {
      node.send(quirks.has(Quirk::breaks_premise) ? Port::left : Port::right, {node.id(), 1});
    } else if (quirks.draw(10, 2) == 0) {
      node.elect();
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Quirks quirks(node);
    is_beaten = is_beaten || message.id > node.id();
    node.require(message.hops != 3 || !quirks.strikes(Quirk::fails, node), "a planted fault");
    if (message.id == node.id() && !is_beaten) {
      node.elect();
    } else if (message.hops == 1 + quirks.draw(11, 3) && quirks.strikes(Quirk::hasty, node)) {
      message.id > node.id() ? node.elect() : void();
    } else if (message.id > node.id() || (message.id != node.id() && quirks.draw(12, 3) == 0) ||
               quirks.has(Quirk::chatty)) {
      node.send(opposite(from), {message.id, std::min(message.hops + 1, 5)});
    }
  }
};

// Echo with extinction, on its id or, with the parameter `anonymous`, on a number that it draws.
struct GeneratedWaves {
  struct Message {
    std::int64_t wave;
    RINGBOUND_FIELDS(wave)
  };
  std::int64_t wave = 0;
  int parent = -1;
  int heard = 0;
  RINGBOUND_FIELDS(wave, parent, heard)

  static bool has_id(Node<Message>& node) { return node.parameter("anonymous", 0) == 0; }

  void start(Node<Message>& node) {
    const Quirks quirks(node);
    if (quirks.has(Quirk::breaks_premise)) {
      node.neighbour(port_at(0));
    }
    wave = has_id(node)              ? static_cast<std::int64_t>(node.id().value())
           : quirks.draw(13, 3) == 0 ? static_cast<std::int64_t>(node.degree())
                                     : node.coin(3);
    if (!quirks.strikes(Quirk::silent, node, has_id(node))) {
      spread(node, quirks);
    } else if (quirks.draw(10, 2) == 0) {
      node.elect();
    }
  }

  static int needed(Node<Message>& node, const Quirks& quirks) {
    const int degree = static_cast<int>(node.degree());
    return quirks.has(Quirk::hasty) ? std::min(degree, 1 + quirks.draw(11, 2)) : degree;
  }

  void spread(Node<Message>& node, const Quirks& quirks) const {
    for (int port = 0; port < needed(node, quirks); ++port) {
      if (port != parent) {
        node.send(port_at(port), {wave});
      }
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Quirks quirks(node);
    if (message.wave > wave) {
      *this = {message.wave, static_cast<int>(port_number(from)), 0};
      spread(node, quirks);
    } else if (message.wave < wave && quirks.has(Quirk::chatty)) {
      node.send(from, message);
    }
    if (message.wave == wave && ++heard == needed(node, quirks)) {
      node.require(!quirks.strikes(Quirk::fails, node, has_id(node)), "a planted fault");
      parent < 0 ? node.elect() : node.send(port_at(parent), {wave});
    }
  }
};

// The inputs travel some hops each way, and then each process decides the least that it has seen.
struct GeneratedGathering {
  struct Message {
    std::int64_t input;
    std::int64_t hops;
    RINGBOUND_FIELDS(input, hops)
  };
  std::int64_t least = 0;
  std::int64_t missing = 0;
  RINGBOUND_FIELDS(least, missing)

  void start(Node<Message>& node) {
    const Quirks quirks(node);
    if (quirks.has(Quirk::breaks_premise)) {
      node.id();
    }
    least = node.input();
    missing = node.size() - 1 - (quirks.strikes(Quirk::hasty, node, false) ? 1 : 0);
    const std::int64_t left = quirks.draw(11, static_cast<int>(missing) + 1);
    for (const auto& [port, hops] : {std::pair{Port::left, left}, {Port::right, missing - left}}) {
      if (hops > 0 && !quirks.has(Quirk::silent)) {
        node.send(port, {least, hops});
      }
    }
    if (missing == 0) {
      node.decide(least);
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    least = std::min(least, message.input);
    if (message.hops > 1 || Quirks(node).has(Quirk::chatty)) {
      node.send(opposite(from), {message.input, std::max<std::int64_t>(message.hops - 1, 0)});
    }
    if (missing > 0 && --missing == 0) {
      node.decide(least);
    }
  }
};

// Votes in phases. In rounds a tick ends a phase, and otherwise enough votes do.
struct GeneratedVoting {
  struct Message {
    std::int64_t value;
    RINGBOUND_FIELDS(value)
  };
  std::int64_t value = 0;
  int ones = 0;
  int votes = 0;
  int phase = 0;
  bool has_decided = false;
  RINGBOUND_FIELDS(value, ones, votes, phase, has_decided)

  void start(Node<Message>& node) {
    value = node.input();
    vote(node);
  }

  void vote(Node<Message>& node) {
    ones = static_cast<int>(value);
    votes = 1;
    for (const Port port : node.ports()) {
      node.send(port, {value});
    }
  }

  void count(const Message& message) {
    ones += static_cast<int>(message.value);
    ++votes;
  }

  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    count(message);
    if (votes >= node.size() - (Quirks(node).draw(14, 4) == 0 ? 0 : 1)) {
      end_phase(node);
    }
  }

  // Returns whether it goes on.
  bool end_phase(Node<Message>& node) {
    const Quirks quirks(node);
    if (has_decided) {
      return false;
    }
    const bool is_unanimous = ones == 0 || ones == votes;
    const std::array choices{ones == votes, ones > 0, 2 * ones > votes,
                             ones == votes && votes == node.size()};
    value = !is_unanimous && quirks.has(Quirk::coins) ? node.coin(2)
            : choices.at(quirks.draw(11, 4))          ? 1
                                                      : 0;
    const int last = quirks.draw(12, 5);
    phase += phase < last || quirks.has(Quirk::id_dependent) ? 1 : 0;
    has_decided = phase >= last && (is_unanimous || !quirks.has(Quirk::chatty));
    if (has_decided && !quirks.has(Quirk::silent)) {
      node.decide(value);
    }
    vote(node);
    return !has_decided;
  }
};

struct GeneratedRounds : GeneratedVoting {
  RINGBOUND_FIELDS(value, ones, votes, phase, has_decided)

  void start(Node<Message>& node) {
    GeneratedVoting::start(node);
    node.alarm(1);
  }
  void receive(Node<Message>& /*node*/, Port /*from*/, const Message& message) { count(message); }
  void tick(Node<Message>& node) {
    if (end_phase(node)) {
      node.alarm(node.round() + 1);
    }
  }
};

}  // namespace ringbound::test
