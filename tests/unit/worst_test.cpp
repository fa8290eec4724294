#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "adversary/worst/insertion.hpp"
#include "adversary/worst/lines/line_runner.hpp"
#include "adversary/worst/lines/pivots.hpp"
#include "adversary/worst/moves.hpp"
#include "adversary/worst/worst_case.hpp"
#include "faulty_algorithms.hpp"
#include "support.hpp"

namespace ringbound::test {
namespace {

Worst worst_of(const Setup& setup, const Instances& instances, std::uint64_t iterations) {
  WorstOptions options{instances};
  options.iterations = iterations;
  Limits limits;
  return search_worst(setup, options, limits);
}

}  // namespace

TEST_CASE("moves keep the set of ids, and reach every ring") {
  Random random(1);
  const std::vector<RawId> sorted = arrange_ids(5, IdOrder::increasing);
  std::vector<Leaf> ring = PasteTree(sorted).arrangement();
  std::set<std::vector<RawId>> seen;
  for (int move = 0; move < 3000; ++move) {
    move_ids(ring, random);
    REQUIRE(std::ranges::is_permutation(ids_of(ring), sorted));
    seen.insert(ids_of(ring));
  }
  CHECK(seen.size() == 120);
}

TEST_CASE("a plan puts ids between neighbours, and fills the ring up evenly") {
  RingPlan doubling{{0, 1}, {{{Standing::low}, {Standing::low}}}};
  CHECK(doubling.grown(9) == Ranks{6, 2, 4, 0, 7, 3, 5, 1});
  CHECK(ranks_in(doubling.ring(6).processes) == Ranks{4, 0, 1, 5, 2, 3});

  const RingPlan pairs{{1, 0}, {{{Standing::above}, {Standing::above}}}, true};
  CHECK(pairs.grown(7) == Ranks{4, 5, 2, 3, 0, 1});

  const RingPlan in_rises{{0, 1}, {{{Standing::low}, {}, true}}};
  for (const std::size_t fibonacci : {3, 5, 8, 13, 21, 34}) {
    CHECK(in_rises.grown(fibonacci + 1).size() == fibonacci);
  }
}

// The real model shares no code with the runner but the step itself.
TEST_CASE("a pasted line, with the order that was decided, runs the same on the real model") {
  struct OpenPart final : EventSink {
    void record(const Event& event) override {
      const auto channel = event.delivered != nullptr ? index_in_ring(event.delivered->channel) : 1;
      is_closed = is_closed || channel == 0 || channel == last_channel;
      sent += is_closed ? 0 : event.sends.size();
    }
    std::uint32_t last_channel = 0;
    bool is_closed = false;
    std::uint64_t sent = 0;
  };
  Random random(5);
  Limits limits;
  for (const Setup& setup :
       {setup_of("hs"), setup_of("higham-przytycka"), setup_of<PaysForRaces>()}) {
    const Conditions conditions{setup, Schedules::any, {}, 1, {}};
    LineRunner runner(conditions, 1000, limits);
    std::vector<Layout> layouts{Layout(Ranks{0})};
    while (layouts.size() < 200) {
      const Layout left = layouts[random.below(layouts.size())];
      const Layout right = layouts[random.below(std::min<std::size_t>(layouts.size(), 20))];
      Joint joint{static_cast<Pivot>(random.below(3)),
                  static_cast<Preference>(random.below(preferences)),
                  random.next() & random.next()};
      std::ranges::generate(joint.stages, [&] { return random.below(4); });
      const QuietLine left_line = runner.run(left);
      std::uint64_t cost = runner.added_cost();
      const QuietLine right_line = runner.run(right);
      cost += runner.added_cost();
      const std::uint64_t of_right = runner.added_cost();
      runner.try_paste({left, left_line}, {right, right_line}, joint);
      cost += runner.added_cost();
      const Layout& pasted = layouts.emplace_back(runner.pasted(left, right, joint));

      OpenPart open;
      open.last_channel = 2 * pasted.length() - 1;
      conditions.run(pasted.closed(pasted.length()), limits, &open);
      REQUIRE(open.sent == cost);
      runner.run(pasted, &right_line, pasted.length() - right.length());
      REQUIRE(runner.added_cost() == cost - of_right);
    }
  }
}

TEST_CASE("pivots alone give the worst rings of Hirschberg and Sinclair") {
  Limits limits;
  std::size_t size = 2;
  for (const std::uint64_t worst : {10, 23, 32, 55, 68, 78, 89}) {
    Evaluator evaluator({setup_of("hs"), Schedules::any, {}, 1, {}}, limits);
    evaluator.evaluate(candidate_of(arrange_ids(size++, IdOrder::increasing)));
    try_pivots(evaluator);
    CHECK(evaluator.best().cost == worst);
  }
}

TEST_CASE("the search finds what trying every ring finds") {
  const Setup setup = setup_of("peterson-fibonacci");
  for (std::size_t size = 2; size <= 8; ++size) {
    Ring ring{arrange_ids(size, IdOrder::increasing)};
    std::uint64_t most = 0;
    do {
      most = std::max(most, run_on(setup, ring).counts.sent);
    } while (std::next_permutation(ring.ids.begin() + 1, ring.ids.end()));
    CHECK(worst_of(setup, {.size = size}, 3000).result.counts.sent == most);
  }
}

TEST_CASE("the search finds the costliest FIFO schedule") {
  const Worst worst = worst_of(setup_of<PaysForRaces>(), {.size = 12}, 4000);
  CHECK(worst.behaviour.timing_matters);
  CHECK(worst.first_sent < worst.result.counts.sent);
  CHECK(worst.result.counts.sent == 12 * 13 / 2 + 2 * 12);
}

TEST_CASE("a given ring stays as it is") {
  const Ring ring = ring_of({1, 2, 3, 4, 5, 6});
  const Worst worst = worst_of(setup_of<PaysForRaces>(), {.size = 6, .ids = ring.ids}, 1000);
  CHECK(worst.ring.ids == ring.ids);
  CHECK(worst.result.counts.sent == (2 * 6 - 1) + 2 * 6);
}

TEST_CASE("the search chooses the initiators") {
  // On a ring of two: 3 messages if both start, and 4 if one is woken.
  const Worst worst = worst_of(setup_of<LcrOfInitiators>(), {.size = 2}, 500);
  CHECK(worst.first_sent == 3);
  CHECK(worst.result.counts.sent == 4);
}

TEST_CASE("the search chooses the coins") {
  const Worst worst = worst_of(setup_of("randomized-lcr"), {.size = 6}, 3000);
  CHECK(worst.result.counts.sent == 6 * 7 / 2);
}

TEST_CASE("after the hand-over the time limit stops only the search") {
  Limits limits;
  Limits& timed = limits.hand_over_time_limit();
  limits.stop(Stop::time);
  CHECK(timed.reason() == Stop::time);
  CHECK_FALSE(limits.stopped());
  limits.stop(Stop::signal);
  CHECK(limits.reason() == Stop::signal);
}

}  // namespace ringbound::test
