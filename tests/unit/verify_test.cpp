// The explorer against published figures, and on algorithms that are built to trap a reduction.
#include <doctest/doctest.h>

#include <bit>

#include "faulty_algorithms.hpp"
#include "verifying.hpp"

namespace ringbound::test {
namespace {

using Histogram = std::map<std::uint64_t, Uint128>;

Verification all_rings(const std::string& name, std::size_t size) {
  return verified(setup_of(name), {{.size = size}}, 2);
}

// (n-1)! Fn, where F1 = y and Fn is the sum of Fk F(n-k) y^k / (n-1) (Chen, TCS 369, 2006).
std::vector<Histogram> chens_histograms(std::size_t largest) {
  std::vector<Histogram> scaled{{}, {{1, 1}}};
  for (std::size_t size = 2; size <= largest; ++size) {
    Histogram sum;
    for (std::size_t part = 1; part < size; ++part) {
      const Uint128 ways = factorial(size - 2) / factorial(part - 1) / factorial(size - part - 1);
      for (const auto& [first, first_rings] : scaled[part]) {
        for (const auto& [second, second_rings] : scaled[size - part]) {
          sum[first + second + part] += ways * first_rings * second_rings;
        }
      }
    }
    scaled.push_back(sum);
  }
  return scaled;
}

TEST_CASE("the unreduced states of the textbook ring are those that Spin finds") {
  const Question question = unreduced(on_ring(ring_of({3, 7, 1, 5, 2})));
  for (const Engine engine : {Engine::explicit_search, Engine::symbolic}) {
    CHECK(verified(setup_of("lcr"), by(engine, question)).coverage.states == 169);
    CHECK(verified(setup_of("peterson"), by(engine, question)).coverage.states == 316);
    CHECK(verified(setup_of("hs"), by(engine, question)).coverage.states == 9426);
  }
}

TEST_CASE("threads that share one search count the states that the diagram has" *
          doctest::test_suite("threads")) {
  const Question question = unreduced(on_ring(ring_of({6, 3, 5, 1, 4, 2})));
  const Verification shared = verified(setup_of("hs"), question, 4);
  const Verification symbolic = verified(setup_of("hs"), by(Engine::symbolic, question));
  CHECK(shared.coverage.states > 30'000);
  CHECK(shared.coverage.states == symbolic.coverage.states);
  CHECK(answer_of(shared) == answer_of(symbolic));
}

TEST_CASE("LCR's histogram is that of Chen's recurrence" * doctest::test_suite("threads")) {
  const std::vector<Histogram> expected = chens_histograms(12);
  for (std::size_t size = 1; size < expected.size(); ++size) {
    CAPTURE(size);
    const Question question{{.size = size}, {.wants_histogram = true}};
    CHECK((verified(setup_of("lcr"), question, 2).coverage.histogram == expected[size]));
  }
}

TEST_CASE("the known best and worst cases") {
  const std::vector<std::uint64_t> hs_worst{10, 23, 32, 55, 68, 78, 89};
  for (std::size_t size = 2; size <= 8; ++size) {
    CAPTURE(size);
    const std::uint64_t phases = std::bit_width(size) - 1;
    CHECK(all_rings("lcr", size).coverage.cost.least == 2 * size - 1);
    CHECK(all_rings("lcr", size).coverage.cost.most == size * (size + 1) / 2);
    CHECK(all_rings("lelann", size).coverage.cost.least == size * size);
    CHECK(all_rings("peterson", size).coverage.cost.most == 2 * size * phases + size);
    CHECK(all_rings("franklin", size).coverage.cost.most == 2 * size * phases + 2 * size);
    CHECK(all_rings("hs", size).coverage.cost.most == hs_worst[size - 2]);
  }
}

// LCR, in which a process shuns one pattern of the ids that it passes on (1) and swallows (0).
struct ShunsAPattern {
  using Message = Token;
  Id best;
  std::int64_t pattern = 1;
  RINGBOUND_FIELDS(best, pattern)

  void start(Node<Token>& node) { node.send(Port::right, {best = node.id()}); }
  void receive(Node<Token>& node, Port /*from*/, const Token& token) {
    pattern = 2 * pattern + (token.id > best ? 1 : 0);
    node.require(pattern != node.parameter("shunned", 0), "it does not see the pattern");
    if (token.id == node.id()) {
      node.elect();
    } else if (token.id > best) {
      node.send(Port::right, {best = token.id});
    }
  }
};

TEST_CASE("one schedule finds rare rings deep in its depth-first part") {
  CHECK(answer_of(all_rings("lcr", 14)) == "27..105");
  // A process gets all eleven other ids only where they fall towards it, in any place among them.
  for (int swallowed = 0; swallowed <= 10; ++swallowed) {
    Setup setup = setup_of<ShunsAPattern>();
    setup.parameters["shunned"].value = (1 << 11) + (1 << (11 - swallowed)) - 1;
    const Verification result = verified(setup, {{.size = 12}});
    REQUIRE(kind_of(result.violation) == "property");
    CHECK(result.witness->ring.size() == 12);
  }
}

TEST_CASE("what unordered channels and swapped ports break") {
  const auto unordered = [](const std::string& name, std::size_t size) {
    return verified(setup_of(name), {{.size = size, .channels = Channels::unordered}});
  };
  CHECK(answer_of(verified(setup_of("lcr"), on_ring(ring_of({4, 3, 2, 1}, Channels::unordered)))) ==
        "7..10");
  CHECK(kind_of(unordered("lelann", 3).violation) == "two-leaders");
  CHECK(unordered("peterson", 3).violation);
  CHECK(unordered("hs", 4).coverage.cost.most == 32);
  CHECK(verified(setup_of("hs"), {{.size = 4, .unoriented = true}}).coverage.cost.most == 32);
  CHECK(verified(setup_of("peterson"), {{.size = 3, .unoriented = true}}).violation);
}

TEST_CASE("Itai and Rodeh's election is as Fokkink and Pang found it") {
  for (const std::int64_t values : {2, 3}) {
    Setup setup = setup_of("itai-rodeh");
    setup.parameters["values"].value = values;
    const Verification fifo = verified(setup, {{.size = 3}});
    CHECK(kind_of(fifo.violation) == "none");
    CHECK(fifo.coverage.cost.most == unlimited);
    const Verification unordered = verified(setup, {{.size = 3, .channels = Channels::unordered}});
    CHECK(answer_of(unordered) == (values == 3 ? "violated" : answer_of(fifo)));
  }
}

// On the ring 1,2,3, id 3 asks id 1 for a coin and id 2 which of two messages came first, and asks
// again while they match. A scheduler that waits to see the coin can make them match for ever.
struct MatchesACoin {
  enum class Kind { pass_on, toss, race, answer };
  struct Message {
    Kind kind;
    int side = 0;
    RINGBOUND_FIELDS(kind, side)
  };
  std::optional<int> first;
  RINGBOUND_FIELDS(first)

  static void start(Node<Message>& node) {
    if (node.id().value() == 3) {
      node.send(Port::right, {Kind::pass_on});
      node.send(Port::right, {Kind::toss});
      node.send(Port::left, {Kind::race, 0});
    }
  }
  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    if (message.kind == Kind::pass_on) {
      node.send(Port::right, {Kind::race, 1});
    } else if (message.kind == Kind::toss) {
      node.send(Port::left, {Kind::answer, static_cast<int>(node.coin(2))});
    } else if (!first) {
      first = message.side;
    } else if (const int side = *std::exchange(first, {}); message.kind == Kind::race) {
      node.send(Port::right, {Kind::answer, side});
    } else {
      side == message.side ? start(node) : node.elect();
    }
  }
};

TEST_CASE("a scheduler may wait to see a coin") {
  const Verification result = verified(setup_of<MatchesACoin>(), on_ring(ring_of({1, 2, 3})));
  CHECK(kind_of(result.violation) == "livelock");
}

TEST_CASE("a race is seen although the first steps all go to the right") {
  const Verification result = verified(setup_of<PaysForRaces>(), {{.size = 4}});
  CHECK(answer_of(result) ==
        answer_of(verified(setup_of<PaysForRaces>(), unreduced({{.size = 4}}))));
  CHECK(result.coverage.cost.most == 10 + 2 * 4);
}

TEST_CASE("counting on particular ids does not pass") {
  CHECK(kind_of(verified(setup_of<IdOneWins>(), {{.size = 4}}).violation) == "no-leader");
  CHECK(kind_of(verified(setup_of<IdNWins>(), {{.size = 4}}).violation) == "no-leader");
}

TEST_CASE("a counterexample is on the smallest ring that fails" * doctest::test_suite("threads")) {
  // On the ring 4,3,2,1 both 4 and 3 make three hops. On a smaller one only the largest id does.
  const Verification result = verified(setup_of<WinsAfterThreeHops>(), {{.size = 9}}, 2);
  REQUIRE(kind_of(result.violation) == "two-leaders");
  CHECK(result.witness->ring.size() == 4);
}

TEST_CASE("a livelock's script returns to its loop, and coins that cannot end it are no excuse") {
  for (const Setup& setup :
       {setup_of<LapsForEver>(), setup_of<Bounces<0>>(), setup_of<BouncesWithCoins>()}) {
    const Verification result = verified(setup, {{.size = 4}});
    REQUIRE(kind_of(result.violation) == "livelock");
    CHECK(result.violation->loop.value() < result.witness->script.steps.size());
  }
}

TEST_CASE("the symbolic engine gives up on a cycle, and says so") {
  const Verification result = verified(setup_of("itai-rodeh"), by(Engine::symbolic, {{.size = 2}}));
  CHECK(result.stopped_by == Stop::engine);
  CHECK(result.why_undecided.find("cycle") != std::string_view::npos);
}

TEST_CASE("the shards add up to the whole") {
  for (const char* name : {"lcr", "hs"}) {
    Question question{{.size = 6}, {.wants_histogram = true}};
    const Verification whole = verified(setup_of(name), question);
    Verification joined;
    for (question.shard = {1, 7}; question.shard.index <= 7; ++question.shard.index) {
      const Coverage part = verified(setup_of(name), question).coverage;
      CHECK((part.rings == 17 || part.rings == 18));
      joined.coverage.add(part);
    }
    CHECK(answer_of(joined) == answer_of(whole));
  }
}

}  // namespace
}  // namespace ringbound::test
