// No reduction and no engine may change an answer.
#include <doctest/doctest.h>

#include <map>

#include "explorer/explicit/stored_search.hpp"
#include "random_algorithm.hpp"
#include "reference_checker.hpp"
#include "verifying.hpp"

namespace ringbound::test {
namespace {

constexpr std::int64_t random_algorithms = 300;

void check_witness(const Setup& setup, const Verification& result) {
  if (result.stopped_by != Stop::none) {
    return;
  }
  const Performance performance = perform(setup, result.witness.value());
  CHECK(kind_of(performance.violation) == kind_of(result.violation));
  if (!result.violation) {
    const Coverage& coverage = result.coverage;
    CHECK(performance.counts.sent >= coverage.fewest);
    CHECK((performance.counts.sent == coverage.most || coverage.most == unlimited));
    CHECK(performance.counts.sent == performance.counts.delivered);
  }
}

// It may give up only where there can be a cycle: a search that is violated need not have met it.
void check_symbolic(const Setup& setup, const Question& question, const Verification& plain) {
  const Verification symbolic = verified(setup, by(Engine::symbolic, question));
  if (symbolic.stopped_by == Stop::engine) {
    CHECK((plain.violation || plain.coverage.most == unlimited));
    return;
  }
  CHECK(answer_of(symbolic) == answer_of(plain));
  check_witness(setup, symbolic);
  if (!plain.violation && !question.ids.empty()) {
    CHECK(symbolic.coverage.states == plain.coverage.states);
  }
}

// Returns the unreduced result.
Verification check_agreement(const Setup& setup, Question question) {
  question.wants_costliest = true;
  Verification plain = verified(setup, unreduced(question));
  check_witness(setup, plain);
  for (const Engine engine : {Engine::explicit_search, Engine::automatic}) {
    const Verification reduced = verified(setup, by(engine, question));
    CHECK(answer_of(reduced) == answer_of(plain));
    check_witness(setup, reduced);
  }
  // The symbolic search can take long to give up on a cycle.
  const bool may_cycle =
      setup.parameters.contains("seed") &&
      RandomAlgorithm::traits(Random(setup.parameters.at("seed").value)).cycles &&
      (plain.violation || plain.coverage.most == unlimited);
  if (!question.in_rounds && (!may_cycle || question.size < 3)) {
    check_symbolic(setup, question, plain);
  }
  return plain;
}

// The largest size up to `size` at which a ring has few configurations, and so the test is quick.
std::size_t quick_size(const Setup& setup, std::size_t size, Channels channels = Channels::fifo) {
  for (; size > 1; --size) {
    Limits limits;
    LazyOrder order;
    const Ring ring{arrange_ids(size, IdOrder::decreasing), channels};
    StepTable steps(setup, size, channels, {}, limits);
    try {
      search_stored({ring, order, steps, {}, limits}, {.most_states = 8000});
      break;
    } catch (const Unsuited&) {
      continue;
    }
  }
  return size;
}

TEST_CASE("the engines agree on the built-in algorithms") {
  for (const BuiltIn& entry : built_ins()) {
    Setup setup = setup_of(std::string(entry.name));
    setup.parameters["prefixes"].value = 2;
    setup.parameters["values"].value = 2;
    for (const Channels channels : {Channels::fifo, Channels::unordered}) {
      for (std::size_t size = 1; size <= (channels == Channels::fifo ? 4 : 3); ++size) {
        CAPTURE(entry.name);
        CAPTURE(size);
        Question question{.size = size, .channels = channels, .wants_histogram = size > 2};
        question.in_rounds = setup.is_synchronous();
        check_agreement(setup, question);
        question.unoriented = size <= 3 && !question.in_rounds && entry.name != "itai-rodeh";
        check_agreement(setup, question);
      }
    }
  }
}

TEST_CASE("the engines agree on random algorithms") {
  std::map<std::string, int> seen;
  int rings_of_three_or_more = 0;
  for (std::int64_t seed = 0; seed < random_algorithms; ++seed) {
    for (const Channels channels : {Channels::fifo, Channels::unordered}) {
      CAPTURE(seed);
      CAPTURE(name_of(channels));
      const Setup setup = random_setup(seed);
      const std::size_t size = quick_size(setup, seed % 5 == 0 ? 4 : 3, channels);
      rings_of_three_or_more += size >= 3 ? 1 : 0;
      const Verification result = check_agreement(
          setup, {.size = size, .channels = channels, .wants_histogram = seed % 2 == 0});
      const Coverage& coverage = result.coverage;
      ++seen[kind_of(result.violation)];
      seen["unbounded"] += !result.violation && coverage.most == unlimited ? 1 : 0;
      seen["racing"] += !result.violation && coverage.fewest != coverage.most ? 1 : 0;
      seen["coins"] += coverage.observed.has(Feature::coin) ? 1 : 0;
    }
  }
  CHECK(rings_of_three_or_more > random_algorithms);
  for (const std::string kind : {"none", "livelock", "property", "two-leaders", "disagreement",
                                 "decision-changed", "unbounded", "racing", "coins"}) {
    CAPTURE(kind);
    CHECK(seen[kind] >= 3);
  }
}

TEST_CASE("the engines agree on one ring, unoriented rings, rounds and the extra rules") {
  for (std::int64_t seed = 1000; seed < 1060; ++seed) {
    CAPTURE(seed);
    Setup setup = random_setup(seed);
    if (quick_size(setup, 3) < 3) {
      continue;
    }
    check_agreement(setup, on_ring(ring_of({2, 9, 4})));
    check_agreement(setup, {.size = 2, .unoriented = true});
    check_agreement(setup, {.size = 3, .in_rounds = true, .wants_histogram = true});
    setup.rules.max_messages = 9 + seed % 8;
    setup.rules.winner = seed % 3 == 0 ? Winner::largest : Winner::any;
    check_agreement(setup, {.size = 3});
  }
}

TEST_CASE("the unreduced search agrees with the reference checker") {
  for (std::int64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Setup setup = random_setup(seed);
    const Ring ring = seed % 3 == 0 ? ring_of({5, 3}, Channels::unordered)
                                    : (seed % 10 == 1 ? ring_of({1, 3, 2}) : ring_of({3, 5}));
    const ReferenceChecker reference(setup, ring);
    const Verification result = verified(setup, unreduced(on_ring(ring)));
    REQUIRE(result.violation.has_value() == reference.fails);
    if (!reference.fails) {
      CHECK(result.coverage.states == reference.states);
      CHECK(result.coverage.fewest == reference.fewest);
      CHECK(result.coverage.most == reference.most);
    }
  }
}

}  // namespace
}  // namespace ringbound::test
