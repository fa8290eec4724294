// The reductions for two-way rings are compared with the plain search, on algorithms that have one
// race or none.
#include "comparison.hpp"
#include "explorer/reductions/oldest_first.hpp"
#include "reduction_algorithms.hpp"

namespace ringbound::test {
namespace {

// Messages go both ways, and turn back or die by a table that is drawn from the parameter `seed`.
// Some are counted, and the second of those sets off a new wave. For most seeds, one kind of
// message does something else if it comes when the count has one value.
struct RandomTwoWay {
  enum class Race { none, silence, colour, detour, cost, failure, comparison, election, mark };
  struct Message {
    int hops_left;
    int colour;
    Id id;
    RINGBOUND_FIELDS(hops_left, colour, id)
  };
  int heard = 0;
  bool is_marked = false;
  Id first_heard;
  RINGBOUND_FIELDS(heard, is_marked, first_heard)

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  static void send_wave(Node<Message>& node, int hops, int colour) {
    const std::uint64_t way = table(node).fork(1).fork(colour).below(5);
    for (const Port port : {Port::left, Port::right}) {
      if (way != number(port)) {
        node.send(port, {hops, colour, node.id()});
      }
    }
  }

  static void start(Node<Message>& node) { send_wave(node, 1, 0); }

  Race race_of(Node<Message>& node, Port from, const Message& message) const {
    Random row = table(node).fork(2);
    const auto race = static_cast<Race>(row.below(9));
    const bool is_met = (message.hops_left > 0) == (race <= Race::detour || row.below(2) == 0) &&
                        heard == static_cast<int>(row.below(3));
    return is_met && row.below(4) != number(from) ? race : Race::none;
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const Race race = race_of(node, from, message);
    Random row = table(node).fork(3).fork(message.hops_left).fork(message.colour);
    if (row.below(2) == 0) {
      row = row.fork(message.id == node.id() ? 2 : static_cast<int>(message.id < node.id()));
    }
    if (table(node).fork(4).below(4) == 0) {
      row = row.fork(number(from));
    }
    const bool is_counted = row.below(2) == 0;
    const bool turns_back = (row.below(2) == 0) != (race == Race::detour);
    const bool has_other_colour = (row.below(2) == 0) != (race == Race::colour);
    if (message.hops_left > 0 && (row.below(4) == 0) == (race == Race::silence)) {
      node.send(turns_back ? from : opposite(from), {0, has_other_colour ? 1 : 0, message.id});
    }
    node.count("own", race == Race::cost ? 2 : 1);
    node.require(race != Race::failure, "a planted fault");
    node.require(race != Race::comparison || heard == 0 || message.id <= first_heard, "an order");
    if (race == Race::election) {
      node.elect();
    }
    is_marked = is_marked || race == Race::mark;
    if (is_counted && heard < 2) {
      first_heard = heard == 0 ? message.id : node.id();
      if (++heard == 2 && table(node).fork(5).below(2) == 0) {
        send_wave(node, 0, 2);
      }
    }
  }
};

Setup two_way_setup(std::int64_t seed) {
  Setup setup = generated<RandomTwoWay>(seed);
  setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
  return setup;
}

// Counts the questions that a reduction has answered, and those that it has left to another search.
class Tried {
 public:
  explicit Tried(std::string reduction = "confluence") : reduction_(std::move(reduction)) {}

  void compare(const Setup& setup, const Question& question) {
    const Verification plain = verified(setup, unreduced(question));
    const Verification reduced = verified(setup, question);
    CHECK(answer_of(reduced) == answer_of(plain));
    CHECK(answer_of({reduced.asked_cost}) == answer_of({plain.asked_cost}));
    CHECK((plain.violation || reduced.coverage.rings == plain.coverage.rings));
    if (std::ranges::count(reduced.reductions, reduction_) == 1) {
      answered_ += reduced.violation ? 0 : 1;
    } else {
      ++left_;
    }
  }
  void check_each_is_met(int times) const {
    CHECK(answered_ >= times);
    CHECK(left_ >= times);
  }

 private:
  std::string reduction_;
  int answered_ = 0;
  int left_ = 0;
};

TEST_CASE("confluence agrees with the reference checker") {
  Comparison comparison(3000);
  for (std::int64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    comparison.check_largest(two_way_setup(seed), {{.size = 2, .unoriented = seed % 2 == 0},
                                                   {.wants_histogram = seed % 3 == 0}});
  }
  comparison.check_seen(3, {"holds by confluence", "fails by confluence", "racing"});
}

TEST_CASE("confluence misses no race") {
  Tried tried;
  for (std::int64_t seed = 0; seed < 1000; ++seed) {
    CAPTURE(seed);
    Setup setup = two_way_setup(seed);
    setup.cost = seed % 2 == 0 ? Cost("own") : Cost();
    tried.compare(setup, {{.size = seed % 4 == 1 ? 3U : 2U,
                           .channels = seed % 4 == 2 ? Channels::unordered : Channels::fifo}});
  }
  tried.check_each_is_met(50);
}

// The ids 1, 2 and 3 lie in that order. 3 sets off a question from 1 to 2, and 1 a hint from 3
// to 2. 2 answers 1 as soon as either comes, or with `is_strict` only if the question comes first.
struct AnswersTooSoon {
  enum class Kind { go, question, hint, answer };
  struct Message {
    Kind kind;
    RINGBOUND_FIELDS(kind)
  };
  bool has_heard = false;
  RINGBOUND_FIELDS(has_heard)

  static void start(Node<Message>& node) {
    if (node.id().value() != 2) {
      node.send(node.id().value() == 1 ? Port::left : Port::right, {Kind::go});
    }
  }
  void receive(Node<Message>& node, Port from, const Message& message) {
    const bool is_strict = node.parameter("is_strict", 0) != 0;
    if (message.kind == Kind::answer) {
      node.require(has_heard, "the question comes before its answer");
      return;
    }
    if (message.kind == Kind::go) {
      node.send(opposite(from), {from == Port::left ? Kind::question : Kind::hint});
    } else if (!has_heard && (!is_strict || message.kind == Kind::question)) {
      node.send(Port::left, {Kind::answer});
    }
    has_heard = true;
  }
};

// On this ring the question is older than the hint, so the one execution shows nothing of that.
TEST_CASE("confluence sees that an answer may come without its question, or not at all") {
  Setup setup = setup_of<AnswersTooSoon>();
  setup.rules.checked = {ViolationKind::property};
  const Question question = on_ring(ring_of({3, 1, 2}));
  CHECK(kind_of(verified(setup, question).violation) == "property");
  setup.parameters["is_strict"].value = 1;
  CHECK(answer_of(verified(setup, question)) == "4..5");

  // Where messages are the cost, their sum alone shows that one is missing.
  setup.cost = Cost("own");
  const Ring ring = ring_of({3, 1, 2});
  Limits limits;
  StepTable steps(setup, ring.size(), ring.channels, {}, limits);
  LazyOrder order;
  CHECK_THROWS_AS(search_oldest_first({ring, order, steps, limits}, 0), BrokenAssumption);
}

TEST_CASE("confluence covers every orientation") {
  Tried tried;
  for (std::int64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    tried.compare(two_way_setup(seed), {{.size = seed % 8 == 0 ? 3U : 2U, .unoriented = true}});
  }
  tried.check_each_is_met(30);
}

TEST_CASE("confluence shows a task every end") {
  Tried tried;
  for (std::int64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Setup setup = two_way_setup(seed);
    setup.rules.checked = {ViolationKind::at_end};
    setup.rules.is_partial = true;
    setup.task =
        std::make_shared<RandomTask>(RandomTask::Recipe{.seed = static_cast<std::uint64_t>(seed),
                                                        .functions = {TaskFunction::at_end},
                                                        .rarity = 4});
    tried.compare(setup, {{.size = 2}});
  }
  tried.check_each_is_met(15);
}

// LCR that passes on only the best id so far, by the opposite port.
struct PassesTheBestAcross {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  Id best;
  int phase = 0;  // For the one below.
  RINGBOUND_FIELDS(best, phase)

  void start(Node<Message>& node) {
    best = node.id();
    node.send(Port::right, {best});
  }
  void receive(Node<Message>& node, Port from, const Message& message) {
    if (message.id == node.id()) {
      node.elect();
    } else if (message.id > best) {
      best = message.id;
      node.send(opposite(from), message);
    }
  }
};

// The same, with a phase that each better id changes by a table. For some seeds one phase does not
// ignore a worse id, and for some the table reads coins or the ids' values.
struct RandomExtinction : PassesTheBestAcross {
  RINGBOUND_FIELDS(best, phase)

  static Random table(Node<Message>& node) { return Random(node.parameter("seed", 0)); }

  void start(Node<Message>& node) {
    PassesTheBestAcross::start(node);
    if (table(node).fork(1).below(6) == 0 && node.coin(2) == 0) {
      node.send(Port::left, {best});
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    Random row = table(node).fork(2).fork(phase).fork(number(from));
    if (table(node).fork(3).below(6) == 0) {
      row = row.fork(message.id.value() % 2);
    }
    if (message.id > best) {
      node.count("own", static_cast<std::int64_t>(row.below(3)));
      phase = static_cast<int>(row.below(3));
      node.require(row.below(30) != 0, "a planted fault");
      if (row.below(4) == 0) {
        node.send(from, {best});
      }
    } else if (message.id < node.id() && phase == 2) {
      const std::uint64_t how = table(node).fork(4).below(6);
      node.require(how != 0, "it comes in time");
      node.count("own", how == 1 ? 1 : 0);
      if (how == 2) {
        node.send(from, {best});
      }
    }
    PassesTheBestAcross::receive(node, from, message);
  }
};

TEST_CASE("one diagram holds every arrangement and every orientation") {
  Comparison comparison(3000);
  Tried tried("dead-letters");
  for (std::int64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Setup setup = generated<RandomExtinction>(seed);
    comparison.check_largest(setup, {{.size = 2, .unoriented = true}});
    setup.cost = seed % 2 == 0 ? Cost("own") : Cost();
    tried.compare(setup, {{.size = seed % 10 == 1 ? 4U : 3U,
                           .channels = seed % 5 == 0 ? Channels::unordered : Channels::fifo,
                           .unoriented = true}});
  }
  tried.check_each_is_met(15);
}

TEST_CASE("one diagram finds the fewest and the most messages of LCR") {
  const Setup setup = setup_of<PassesTheBestAcross>();
  const Verification result =
      verified(setup, {{.size = 7, .unoriented = true}, {.wants_costliest = true}});
  CHECK(std::ranges::count(result.reductions, "dead-letters") == 1);
  CHECK(answer_of(result) == "13..28");  // 2n - 1 and n(n + 1)/2, as on an oriented ring.
  check_witness(setup, result);
}

TEST_CASE("the algorithms with phases are confluent, and cost what the symbolic engine finds") {
  for (const std::string name : {"hs", "franklin"}) {
    CAPTURE(name);
    const Question question{{.size = 6}, {.wants_histogram = true}};
    const Verification reduced = verified(setup_of(name), question, 2);
    CHECK(std::ranges::count(reduced.reductions, "confluence") == 1);
    CHECK(answer_of(reduced) ==
          answer_of(verified(setup_of(name), by(Engine::symbolic, question))));
  }
}

}  // namespace
}  // namespace ringbound::test
