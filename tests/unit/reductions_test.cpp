// Each reduction is compared with the reference checker on algorithms that call for it.
#include "comparison.hpp"
#include "model/learn_min.hpp"
#include "reduction_algorithms.hpp"

namespace ringbound::test {
namespace {

// Few generated algorithms elect, and one that breaks a rule has no counts to compare.
Setup with_fewer_rules(Setup setup, std::int64_t seed) {
  Random random(seed);
  for (const ViolationKind kind : {ViolationKind::no_leader, ViolationKind::two_leaders}) {
    if (random.below(kind == ViolationKind::no_leader ? 8 : 2) != 0) {
      setup.rules.checked = setup.rules.checked.without({kind});
    }
  }
  setup.rules.max_messages = random.below(6) == 0 ? 4 + random.below(6) : unlimited;
  return setup;
}

// The search without reductions has been compared with the reference on such costs.
void compare_cost(Setup setup, const Question& question, const std::string& cost = "own") {
  setup.cost = Cost(cost);
  setup.rules.max_messages = unlimited;
  const Verification plain = verified(setup, unreduced(question));
  if (!plain.violation) {
    const CostRange reduced = verified(setup, question).asked_cost.cost;
    CHECK(reduced.most == plain.asked_cost.cost.most);
    CHECK((reduced.least == plain.asked_cost.cost.least || setup.cost.is_time()));
  }
}

template <class Generated>
Comparison compare_one_way(std::int64_t seeds, bool coins) {
  Comparison comparison(6000);
  for (std::int64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Setup setup = with_fewer_rules(generated<Generated>(seed, coins), seed);
    setup = seed % 2 == 0 ? setup : mirrored(setup);
    const Question question{{.size = (seed % 5 == 0 ? 3U : 2U) + (coins ? 0 : 1)},
                            {.wants_histogram = seed % 3 == 0}};
    comparison.check_largest(setup, question);
    compare_cost(setup, {{.size = 2}});
  }
  return comparison;
}

TEST_CASE("one schedule stands for all in either direction") {
  compare_one_way<RandomOneWay>(60, false).check_seen(
      2, {"holds by one-schedule", "fails by one-schedule", "left"});
}

// It also loses and follows, and at its start sets a timer that a message mostly cancels.
template <bool HasTimer>
struct RandomOneWayDeciding : RandomOneWay {
  RINGBOUND_FIELDS(phase, fuel)

  void start(Node<Message>& node) {
    RandomOneWay::start(node);
    if (HasTimer) {
      node.set_timer();
    }
  }
  void receive(Node<Message>& node, Port from, const Message& message) {
    RandomOneWay::receive(node, from, message);
    Random row = table(node).fork(103).fork(phase);
    if (HasTimer && row.below(6) != 0) {
      node.cancel_timer();
    }
    if (message.id > node.id() && row.below(3) != 0) {
      row.below(3) == 0 ? node.follow(message.id) : node.lose();
    }
  }
};

struct RandomOneWayTimed : RandomOneWayDeciding<true> {
  RINGBOUND_FIELDS(phase, fuel)

  static void timeout(Node<Message>& node) { node.require(false, "a timer fires"); }
};

// Such algorithms are no elections, so only what `extend` adds and their own `require` are checked.
template <class Generated, class Extend>
void compare_extended_one_way(std::int64_t seeds, Extend extend) {
  Comparison comparison(6000);
  for (std::int64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Setup setup = generated<Generated>(seed, false);
    setup = seed % 2 == 0 ? setup : mirrored(setup);
    extend(setup, seed);
    setup.rules.checked = rules_that_apply(setup).without(
        {ViolationKind::no_leader, ViolationKind::disagreement, ViolationKind::decision_changed,
         ViolationKind::two_leaders});
    setup.rules.is_partial = true;
    comparison.check_largest(setup,
                             {{.size = 3}, {.wants_histogram = seed % 3 == 0 && !setup.task}});
  }
  comparison.check_seen(3, {"holds by one-schedule", "none"});
}

TEST_CASE("one schedule covers every choice of lost messages") {
  compare_extended_one_way<RandomOneWayDeciding<false>>(60, [](Setup& setup, std::int64_t seed) {
    setup.faults.of_each_kind[Fault::lose] = seed % 4 == 0 ? 2 : 1;
  });
}

TEST_CASE("one schedule stands for all while no timer is left set") {
  compare_extended_one_way<RandomOneWayTimed>(60, [](Setup& setup, std::int64_t seed) {
    setup.faults.of_each_kind[Fault::lose] = seed % 4 == 0 ? 1 : 0;
  });
}

TEST_CASE("one schedule gives a task every end and every order of decisions") {
  compare_extended_one_way<RandomOneWayDeciding<false>>(200, [](Setup& setup, std::int64_t seed) {
    setup.faults.of_each_kind[Fault::lose] = seed % 7 == 0 ? 1 : 0;
    setup.task = std::make_shared<RandomTask>(RandomTask::Recipe{
        .seed = static_cast<std::uint64_t>(seed),
        .functions = {seed % 4 == 0 ? TaskFunction::at_end : TaskFunction::invariant},
        .reads_ids = seed % 8 == 0,
        .rarity = 12,
        .reads_only_decisions = seed % 4 > 1});
  });
}

RandomTask::Recipe comparing_task(std::int64_t seed, std::uint64_t rarity) {
  return {.seed = static_cast<std::uint64_t>(seed),
          .functions = {seed % 3 == 0 ? TaskFunction::invariant : TaskFunction::at_end},
          .rarity = rarity,
          .reads_only_decisions = seed % 2 == 0,
          .compares_ids = true,
          .takes_symbols = true};
}

TEST_CASE("a task that compares ids is judged on symbols") {
  compare_extended_one_way<RandomOneWayDeciding<false>>(90, [](Setup& setup, std::int64_t seed) {
    setup.task = std::make_shared<RandomTask>(comparing_task(seed, 20));
  });
}

// These rings are large enough for wider classes to be tried.
TEST_CASE("a task that compares symbols is shown all that it is shown with numbers") {
  std::map<bool, int> by_verdict;
  for (std::int64_t seed = 1; seed < 90; seed += seed % 3) {
    CAPTURE(seed);
    if (RandomOneWay::has_no_fuel_limit(Random(seed)) || RandomOneWay::may_turn(Random(seed))) {
      continue;
    }
    Setup setup = generated<RandomOneWayDeciding<false>>(seed);
    setup.rules.checked = {ViolationKind::at_end};
    setup.rules.is_partial = true;
    RandomTask::Recipe recipe = comparing_task(seed, seed % 4 == 0 ? 40 : unlimited);
    const auto shown_by = [&](Verification& result) {
      setup.task = std::make_shared<RandomTask>(recipe);
      result = verified(setup, {{.size = 6}});
      return task_of(setup)->by_explorer.values;
    };
    Verification on_symbols;
    Verification on_numbers;
    const std::set<std::string> shown = shown_by(on_symbols);
    recipe.takes_symbols = false;
    const std::set<std::string> all = shown_by(on_numbers);
    CHECK(answer_of(on_symbols) == answer_of(on_numbers));
    CHECK(!on_symbols.coverage.task_reads_ids);
    CHECK((on_symbols.violation || std::ranges::includes(shown, all)));
    ++by_verdict[on_symbols.violation.has_value()];
  }
  CHECK(std::min(by_verdict[false], by_verdict[true]) >= 3);
}

TEST_CASE("lazy waking covers every set of initiators") {
  compare_one_way<RandomOneWayWaking>(120, false)
      .check_seen(8, {"holds by lazy-waking", "fails by lazy-waking", "left", "racing"});
}

TEST_CASE("the latest starts take the most time") {
  int measured = 0;
  for (std::int64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    if (RandomOneWay::has_no_fuel_limit(Random(seed))) {
      continue;
    }
    Setup setup = generated<RandomOneWayWaking>(seed);
    setup = seed % 2 == 0 ? setup : mirrored(setup);
    setup.rules.checked = {ViolationKind::livelock};
    setup.cost = Cost("time");
    const Question question{{.size = seed % 8 == 0 ? 4U : 3U},
                            {.wants_histogram = seed % 3 == 0, .wants_costliest = true}};
    const Verification reduced = verified(setup, question);
    const Verification plain = verified(setup, unreduced(question));
    CHECK(reduced.asked_cost.cost.most == plain.asked_cost.cost.most);
    CHECK(reduced.asked_cost.histogram == plain.asked_cost.histogram);
    CHECK(run_witness(setup, reduced.witness.value()).cost == plain.asked_cost.cost.most);
    measured += static_cast<int>(std::ranges::count(reduced.reductions, "latest-starts"));
  }
  CHECK(measured >= 50);
}

TEST_CASE("one schedule covers every fall of the coins") {
  compare_one_way<RandomOneWay>(150, true).check_seen(
      4, {"holds by postponed-coins", "fails by postponed-coins", "left", "unbounded", "livelock",
          "two-leaders", "too-many-messages"});
  compare_one_way<RandomOneWayWaking>(50, true).check_seen(
      4, {"holds by postponed-coins", "fails by postponed-coins", "holds by lazy-waking"});
}

// A token goes round. Each holder draws, and ends the game with one side of its coin unless it has
// drawn the other `patience` times.
struct Gambler {
  struct Message {
    RINGBOUND_FIELDS()
  };
  int losses = 0;
  RINGBOUND_FIELDS(losses)

  static void start(Node<Message>& node) {
    if (node.id().value() == 1) {
      node.send(Port::right, {});
    }
  }
  void receive(Node<Message>& node, Port /*from*/, const Message& message) {
    const bool gives_up = losses == node.parameter("patience", 0);
    if (node.coin(2) == 0 && !gives_up) {
      node.elect();
      return;
    }
    losses += gives_up ? 0 : 1;
    node.send(Port::right, message);
  }
};

TEST_CASE("a livelock that goes on drawing coins is found, and its loop closes") {
  Setup setup = setup_of<Gambler>();
  setup.parameters["patience"].value = 30;
  const Verification result =
      verified(setup, by(Engine::explicit_search, on_ring(ring_of({2, 1, 3}))));
  CHECK(kind_of(result.violation) == "livelock");
  CHECK(std::ranges::count(result.reductions, "postponed-coins") == 1);
  check_witness(setup, result);
}

TEST_CASE("a mirror image is searched in as many steps") {
  for (const std::string name : {"lcr", "peterson", "itai-rodeh"}) {
    CAPTURE(name);
    const Question question{{.size = name == "itai-rodeh" ? 4U : 7U}, {.wants_histogram = true}};
    const Verification right = verified(setup_of(name), question);
    const Verification left = verified(mirrored(setup_of(name)), question);
    CHECK(answer_of(left) == answer_of(right));
    CHECK(left.coverage.states == right.coverage.states);
    CHECK(left.coverage.observed.has(Feature::left));
  }
}

// Chang and Roberts's own form, in which a process that is woken only relays.
struct LcrWithInitiators {
  struct Message {
    Id id;
    RINGBOUND_FIELDS(id)
  };
  bool relays = false;
  RINGBOUND_FIELDS(relays)

  static void start(Node<Message>& node) { node.send(Port::right, {node.id()}); }
  void wake(Node<Message>& /*node*/) { relays = true; }
  void receive(Node<Message>& node, Port /*from*/, const Message& message) const {
    if (message.id == node.id()) {
      node.elect();
    } else if (relays || message.id > node.id()) {
      node.send(Port::right, message);
    }
  }
};

TEST_CASE("with initiators each arrangement is counted once, whatever the threads and shards") {
  const Setup setup = setup_of<LcrWithInitiators>();
  const Verification whole = verified(setup, {{.size = 8}}, 2);
  CHECK(answer_of(whole) == "8..36");  // One initiator, and all of them with falling ids.
  CHECK(whole.coverage.rings == 5040);
  Coverage joined;
  for (const std::uint64_t index : {1, 2, 3}) {
    joined.add(verified(setup, {{.size = 6}, {.shard = {index, 3}}}).coverage);
  }
  CHECK(answer_of({joined}) == "6..21");
  CHECK(joined.rings == 120);
}

// It wakes as it starts, but for a field that shows only at its second message.
struct RemembersWaking {
  struct Message {
    RINGBOUND_FIELDS()
  };
  bool woken = false;
  int heard = 0;
  RINGBOUND_FIELDS(woken, heard)

  static void start(Node<Message>& node) {
    node.send(Port::right, {});
    node.send(Port::right, {});
  }
  void wake(Node<Message>& node) {
    start(node);
    woken = true;
  }
  void receive(Node<Message>& node, Port /*from*/, const Message& /*message*/) {
    node.require(++heard < 2 || !woken, "it has started by itself");
  }
};

TEST_CASE("waking is not taken for a start if a field differs") {
  Setup setup = setup_of<RemembersWaking>();
  setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
  CHECK(kind_of(verified(setup, {{.size = 2}}).violation) == "property");
}

// On the ring 1,2,3 it breaks a rule only if the ports of id 2 are swapped. The parameter `bias`
// says what then differs first: a send, a decision, or a field after one of two races.
struct BiasedInTheMiddle {
  struct Message {
    int letter;
    RINGBOUND_FIELDS(letter)
  };
  int heard = 0;
  bool is_spoilt = false;
  RINGBOUND_FIELDS(heard, is_spoilt)

  static void send_both_ways(Node<Message>& node, int letter) {
    node.send(Port::left, {letter});
    node.send(Port::right, {letter});
  }

  static void start(Node<Message>& node) {
    if (node.id().value() == 1) {
      send_both_ways(node, 2);
      send_both_ways(node, 1);
    } else if (node.id().value() == 3) {
      node.elect();
      send_both_ways(node, 3);
    } else if (node.parameter("bias", 0) == 0) {
      node.send(Port::right, {0});
    }
  }

  void receive(Node<Message>& node, Port from, const Message& message) {
    const std::int64_t bias = node.parameter("bias", 0);
    node.require(node.id().value() != 1 || message.letter != 0, "id 2 sends to id 3");
    if (node.id().value() != 2) {
      return;
    }
    node.require(!is_spoilt, "the ports lie as they should");
    const bool is_swapped = (message.letter == 3) == (from == Port::left);
    if (bias == 1 && is_swapped) {
      node.elect();
    }
    is_spoilt = ++heard == 2 && is_swapped && bias > 1 && bias == message.letter;
  }
};

TEST_CASE("a process is not symmetric if a send, a decision or a later field differs") {
  for (const std::int64_t bias : {0, 1, 2, 3}) {
    CAPTURE(bias);
    Setup setup = setup_of<BiasedInTheMiddle>();
    setup.parameters["bias"].value = bias;
    Question question = by(Engine::explicit_search, on_ring(ring_of({1, 2, 3})));
    CHECK(kind_of(verified(setup, question).violation) == "none");
    question.unoriented = true;
    for (const Engine engine : {Engine::explicit_search, Engine::symbolic}) {
      CHECK(answer_of(verified(setup, by(engine, question))) == "violated");
    }
  }
}

TEST_CASE("lazy ports cover every orientation") {
  Comparison comparison(12'000);
  for (std::int64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Setup setup = generated<RandomSymmetric>(seed);
    setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
    comparison.check_largest(setup,
                             {{.size = seed % 3 == 0 ? 2U : 3U,
                               .channels = seed % 6 == 0 ? Channels::unordered : Channels::fifo,
                               .unoriented = true},
                              {.wants_histogram = seed % 2 == 0}});
    compare_cost(setup, {{.size = 2, .unoriented = true}});
  }
  comparison.check_seen(5, {"holds by lazy-ports", "fails by lazy-ports", "n = 3", "racing"});
}

TEST_CASE("lazy ports cover every orientation in rounds") {
  Comparison comparison(12'000);
  for (std::int64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Setup setup = seed % 3 == 0 ? random_setup_with_alarms(seed) : generated<RandomSymmetric>(seed);
    setup.rules.checked = setup.rules.checked.without({ViolationKind::no_leader});
    comparison.check_largest(setup, {{.size = seed % 4 == 0 ? 2U : 3U, .unoriented = true},
                                     {.in_rounds = true, .wants_histogram = seed % 2 == 0}});
  }
  comparison.check_seen(5, {"holds by lazy-ports", "fails by lazy-ports", "n = 3", "racing"});
}

TEST_CASE("an algorithm that treats its ports alike needs one orientation") {
  for (const std::string name : {"hs", "franklin"}) {
    CHECK(verified(setup_of(name), {{.size = 5, .unoriented = true}}).coverage.states ==
          verified(setup_of(name), {{.size = 5}}).coverage.states);
  }
}

// Id 1 is elected at its start, so only a lap can wake anybody, who then sends one message more.
struct ElectsAtOnce {
  struct Message {
    RINGBOUND_FIELDS()
  };
  RINGBOUND_FIELDS()

  static void start(Node<Message>& node) {
    if (node.id().value() == 1) {
      node.elect();
    }
  }
  static void wake(Node<Message>& node) {
    start(node);
    node.send(Port::right, {});
  }
  static void receive(Node<Message>& /*node*/, Port /*from*/, const Message& /*message*/) {}
};

TEST_CASE("the rules on messages and on the winner see the laps") {
  Setup setup = with_learn_min(setup_of("lcr"));
  setup.rules.max_messages = 15 + 10;
  CHECK(answer_of(verified(setup, {{.size = 5}})) == "19..25");
  --setup.rules.max_messages;
  CHECK(kind_of(verified(setup, {{.size = 5}}).violation) == "too-many-messages");
  setup.rules = {.winner = Winner::largest};
  CHECK(kind_of(verified(setup, {{.size = 5}}).violation) == "wrong-winner");
}

TEST_CASE("the laps of learn-min are added only where they are known") {
  Comparison comparison(6000);
  for (std::int64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Setup setup = with_learn_min(seed % 5 == 0 ? mirrored(random_setup(seed)) : random_setup(seed));
    setup.rules.winner =
        std::array{Winner::any, Winner::any, Winner::smallest, Winner::largest}.at(random.below(4));
    const Question question{
        {.size = 1 + random.below(3),
         .channels = seed % 7 == 0 ? Channels::unordered : Channels::fifo},
        {.in_rounds = seed % 7 == 1 && !setup.can_be_woken(), .wants_histogram = true}};
    comparison.check_largest(setup, question);
    const Expectation expected(setup, question);
    if (expected.is_known() && !expected.is_violated && expected.coverage.cost.most != unlimited) {
      setup.rules.max_messages = expected.coverage.cost.most - random.below(2);
      comparison.check(setup, question);
    }
  }
  for (const std::size_t size : {1, 2, 3}) {
    comparison.check(with_learn_min(setup_of("franklin")), {{.size = size, .unoriented = true}});
    comparison.check(with_learn_min(setup_of<LcrWithInitiators>()), {{.size = size}});
    comparison.check(with_learn_min(setup_of<ElectsAtOnce>()),
                     on_ring({arrange_ids(size, IdOrder::increasing)}));
    for (const std::string cost : {"time", "bits"}) {
      compare_cost(with_learn_min(setup_of("peterson")), {{.size = size + 1}}, cost);
    }
  }
  comparison.check_seen(15, {"holds by known-laps"});
  comparison.check_seen(1, {"too-many-messages", "wrong-winner", "livelock", "coin"});
}

}  // namespace
}  // namespace ringbound::test
