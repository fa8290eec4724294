// Every engine, with and without reductions, must give the reference checker's answer.
#include "comparison.hpp"
#include "model/learn_min.hpp"

namespace ringbound::test {
namespace {

TEST_CASE("the engines agree on the built-in algorithms") {
  Comparison comparison;
  for (const BuiltIn& entry : built_ins()) {
    if (entry.network != NetworkNeed::ring) {
      continue;
    }
    Setup setup = setup_of(std::string(entry.name));
    setup.parameters["prefixes"].value = 2;
    setup.parameters["values"].value = 2;
    for (const Channels channels : {Channels::fifo, Channels::unordered}) {
      for (std::size_t size = 1; size <= (channels == Channels::fifo ? 4 : 3); ++size) {
        CAPTURE(entry.name);
        Question question{{.size = size, .channels = channels}, {.wants_histogram = size > 2}};
        question.in_rounds = setup.is_synchronous();
        if (question.in_rounds && channels == Channels::unordered) {
          continue;
        }
        if (!comparison.check(setup, question)) {
          comparison.check_engines(setup, question);
        }
        question.unoriented = size <= 3 && !question.in_rounds && entry.name != "itai-rodeh";
        if (question.unoriented && !comparison.check(setup, question)) {
          comparison.check_engines(setup, question);
        }
      }
    }
  }
  comparison.check_seen(3, {"n = 4", "none", "two-leaders", "round", "unbounded"});
}

TEST_CASE("the engines agree on all rings of random algorithms") {
  Comparison comparison;
  for (std::int64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    comparison.check_largest(random_setup(seed),
                             {{.size = seed % 5 == 0 ? 4U : 3U,
                               .channels = seed % 3 == 0 ? Channels::unordered : Channels::fifo},
                              {.wants_histogram = seed % 2 == 0}});
  }
  comparison.check_seen(100, {"n = 3", "none", "symbolic proof"});
  comparison.check_seen(3, {"n = 4", "livelock", "property", "two-leaders", "no-leader",
                            "disagreement", "decision-changed", "symbolic violation", "unbounded",
                            "racing", "coin", "value", "size", "left"});
}

TEST_CASE("the engines agree on one ring and on unoriented rings") {
  Comparison comparison;
  for (std::int64_t seed = 1000; seed < 1100; ++seed) {
    CAPTURE(seed);
    const Setup setup = random_setup(seed);
    comparison.check(setup, on_ring(ring_of({2, 9, 4})));
    comparison.check(setup, on_ring(ring_of({5, 3}, Channels::unordered)));
    comparison.check_largest(setup, {{.size = seed % 10 == 0 ? 3U : 2U, .unoriented = true}});
  }
  comparison.check_seen(30, {"n = 3", "none", "racing", "symbolic proof"});
}

TEST_CASE("the engines agree in rounds") {
  Comparison without_alarms;
  Comparison with_alarms;
  for (std::int64_t seed = 2000; seed < 2150; ++seed) {
    CAPTURE(seed);
    const Question question{{.size = seed % 2 == 0 ? 3U : 2U, .unoriented = seed % 10 == 1},
                            {.in_rounds = true, .wants_histogram = true}};
    without_alarms.check_largest(random_setup(seed, false), question);
    with_alarms.check_largest(random_setup_with_alarms(seed), question);
  }
  for (Comparison* comparison : {&without_alarms, &with_alarms}) {
    comparison->check_seen(40, {"n = 3", "none"});
    comparison->check_seen(1, {"livelock", "property", "two-leaders", "no-leader", "disagreement",
                               "decision-changed", "racing", "coin", "value", "size", "left"});
  }
  without_alarms.check_seen(1, {"unbounded"});
}

TEST_CASE("the engines agree when only some rules are checked") {
  Comparison comparison;
  for (std::int64_t seed = 4000; seed < 4250; ++seed) {
    CAPTURE(seed);
    Setup setup = random_setup(seed, seed % 5 != 1);
    Random random(seed);
    setup.rules.winner = Winner::largest;
    setup.rules.max_messages = 12;
    setup.rules.checked = {};
    for (const ViolationKind kind : enumerators<ViolationKind>()) {
      setup.rules.checked.add_if(Specification().checks(kind) && random.below(3) == 0, kind);
    }
    comparison.check_largest(setup,
                             {{.size = 2 + random.below(2),
                               .channels = seed % 5 == 0 ? Channels::unordered : Channels::fifo},
                              {.in_rounds = seed % 5 == 1}});
  }
  comparison.check_seen(1, {"none", "endless", "livelock", "property", "two-leaders",
                            "disagreement", "decision-changed", "too-many-messages"});
}

TEST_CASE("the engines agree on processes that lose and decide") {
  Comparison comparison;
  for (std::int64_t seed = 6000; seed < 6240; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool wakes = random.below(4) == 0;
    Setup setup = wakes ? setup_of<RandomWithLosers<RandomWithInitiators>>()
                        : setup_of<RandomWithLosers<RandomAlgorithm>>();
    setup.parameters["seed"].value = seed;
    setup = random.below(10) == 0 ? with_learn_min(setup) : setup;
    setup.rules.everyone = std::array{Everyone::may_stay_undecided, Everyone::decides,
                                      Everyone::decides, Everyone::follows}
                               .at(seed % 4);
    setup.rules.checked = rules_that_apply(setup);
    if (random.below(5) == 0) {
      setup.rules.checked = setup.rules.checked.without({ViolationKind::decision_changed});
    }
    const std::uint64_t model = random.below(8);
    comparison.check_largest(setup, {{.size = 2 + random.below(2),
                                      .channels = model == 0 ? Channels::unordered : Channels::fifo,
                                      .unoriented = model == 1},
                                     {.in_rounds = model == 2 && !wakes}});
  }
  comparison.check_seen(
      3, {"none", "undecided", "disagreement", "decision-changed", "symbolic proof"});
}

TEST_CASE("the engines agree where only some processes start by themselves") {
  Comparison comparison;
  for (std::int64_t seed = 7000; seed < 7200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Setup setup = seed % 9 == 0 ? random_setup_with_alarms(seed) : random_setup(seed);
    const std::uint64_t model = random.below(8);
    Question question{{.size = 2 + random.below(2), .unoriented = model == 0},
                      {.in_rounds = setup.is_synchronous() || model > 5}};
    question.channels = model == 1 && !question.in_rounds ? Channels::unordered : Channels::fifo;
    question.has_any_initiators = seed % 2 == 0;
    if (!question.has_any_initiators) {
      question.initiators = {position_at(random.below(2))};
    }
    if (random.below(3) == 0) {
      question.size = 3;
      question.ids = ring_of({2, 3, 1}).ids;
    }
    comparison.check(setup, question);
  }
  comparison.check_seen(3, {"none", "no-leader", "two-leaders", "racing"});
}

TEST_CASE("the engines agree on the extra rules") {
  Comparison comparison;
  for (std::int64_t seed = 3000; seed < 3120; ++seed) {
    CAPTURE(seed);
    Setup setup = seed % 7 == 0 ? random_setup_with_alarms(seed) : random_setup(seed);
    Random random(seed);
    const Question question{
        {.size = 2 + random.below(2)},
        {.in_rounds = setup.is_synchronous() || (random.below(5) == 0 && !setup.can_be_woken())}};
    setup.rules.winner = std::array{Winner::any, Winner::largest, Winner::smallest}.at(seed % 3);
    if (random.below(3) == 0) {
      setup.rules.forbidden.add(
          std::array{Feature::left, Feature::value, Feature::size, Feature::coin}.at(
              random.below(4)));
    }
    comparison.check(setup, question);
    // The limit is tried at the most messages and just below, where a fault would show.
    const Expectation expected(setup, question);
    if (expected.is_known() && !expected.is_violated) {
      setup.rules.max_messages = std::min<std::uint64_t>(expected.coverage.cost.most, 30);
      comparison.check(setup, question);
      --setup.rules.max_messages;
      comparison.check(setup, question);
    }
  }
  comparison.check_seen(5, {"none", "too-many-messages", "wrong-winner", "forbidden"});
}

}  // namespace
}  // namespace ringbound::test
