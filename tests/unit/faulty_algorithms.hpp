// Small algorithms, most of them wrong, that lead the adversary to each of its endings.
#pragma once

#include <utility>

#include <ringbound/algorithm.hpp>

namespace ringbound::test {

struct Token {
  Id id;
  int count = 0;
  RINGBOUND_FIELDS(id, count)
};

// Makes an algorithm of static handlers, which can inherit from each other.
template <class Rule>
struct Stateless {
  using Message = Token;
  RINGBOUND_FIELDS()
  void start(Node<Token>& node) { Rule::start(node); }
  void receive(Node<Token>& node, Port from, const Token& token) {
    Rule::receive(node, from, token);
  }
};

struct Silence {
  static void start(Node<Token>& /*node*/) {}
  static void receive(Node<Token>& /*node*/, Port /*from*/, const Token& /*token*/) {}
};
using SaysNothing = Stateless<Silence>;

// LCR without memory, counting the hops.
struct LargestWins {
  static void start(Node<Token>& node) { node.send(Port::right, {node.id()}); }
  static void receive(Node<Token>& node, Port /*from*/, const Token& token) {
    if (token.id > node.id()) {
      node.send(Port::right, {token.id, token.count + 1});
    } else if (token.id == node.id()) {
      node.elect();
    }
  }
};

struct ThreeHops : LargestWins {
  static void receive(Node<Token>& node, Port from, const Token& token) {
    if (token.count == 2) {
      node.elect();
    } else {
      LargestWins::receive(node, from, token);
    }
  }
};
using WinsAfterThreeHops = Stateless<ThreeHops>;

struct Luck : LargestWins {
  static void start(Node<Token>& node) {
    LargestWins::start(node);
    if (node.coin(20) == 0) {
      node.elect();
    }
  }
};
using WinsByLuck = Stateless<Luck>;

struct Sevens : LargestWins {
  static void start(Node<Token>& node) {
    LargestWins::start(node);
    if (node.id().value() % 7 == 0) {
      node.elect();
    }
  }
};
using MultiplesOfSevenWin = Stateless<Sevens>;

struct AfterSix : LargestWins {
  static void receive(Node<Token>& node, Port /*from*/, const Token& token) {
    if (token.id.value() == 6) {
      node.elect();
    }
  }
};
using NextAfterSixWins = Stateless<AfterSix>;

struct One : Silence {
  static void start(Node<Token>& node) {
    if (node.id().value() == 1) {
      node.elect();
    }
  }
};
using IdOneWins = Stateless<One>;

struct Last : Silence {
  static void start(Node<Token>& node) {
    if (std::cmp_equal(node.id().value(), node.size())) {
      node.elect();
    }
  }
};
using IdNWins = Stateless<Last>;

template <int Step>
struct Bounce : LargestWins {
  static void receive(Node<Token>& node, Port from, const Token& token) {
    node.send(from, {token.id, token.count + Step});
  }
};
template <int Step>
using Bounces = Stateless<Bounce<Step>>;

struct CoinBounce : LargestWins {
  static void receive(Node<Token>& node, Port from, const Token& token) {
    node.coin(2);
    node.send(from, token);
  }
};
using BouncesWithCoins = Stateless<CoinBounce>;

struct EndlessLaps : LargestWins {
  static void receive(Node<Token>& node, Port /*from*/, const Token& token) {
    node.send(Port::right, token);
  }
};
using LapsForEver = Stateless<EndlessLaps>;

struct HiddenFlag : LargestWins {
  static void start(Node<Token>& node) {
    static bool has_failed = false;
    LargestWins::start(node);
    node.require(std::exchange(has_failed, true), "it is not the first time");
  }
};
using FailsOnlyOnce = Stateless<HiddenFlag>;

// LCR, in which each process also greets its left neighbour. One that is greeted only after it has
// had a token sends one message more, so a ring's worst schedule sends 2n more than LCR.
struct PaysForRaces {
  using Message = Token;
  static constexpr int greeting = -1;
  static constexpr int complaint = -2;
  bool has_had_token = false;
  RINGBOUND_FIELDS(has_had_token)

  void start(Node<Token>& node) {
    node.send(Port::left, {node.id(), greeting});
    LargestWins::start(node);
  }
  void receive(Node<Token>& node, Port from, const Token& token) {
    if (token.count >= 0) {
      has_had_token = true;
      LargestWins::receive(node, from, token);
    } else if (token.count == greeting && has_had_token) {
      node.send(from, {node.id(), complaint});
    }
  }
};

// LCR, in which only initiators compete.
struct LcrOfInitiators {
  using Message = Token;
  bool competes = false;
  RINGBOUND_FIELDS(competes)

  void start(Node<Token>& node) {
    competes = true;
    LargestWins::start(node);
  }
  void wake(Node<Token>& node) {
    node.send(Port::left, {node.id(), -1});
    node.send(Port::left, {node.id(), -1});
  }
  void receive(Node<Token>& node, Port from, const Token& token) {
    if (token.count < 0) {
      return;
    }
    competes ? LargestWins::receive(node, from, token) : node.send(Port::right, token);
  }
};

}  // namespace ringbound::test
