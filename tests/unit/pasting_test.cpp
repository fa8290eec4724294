#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "adversary/pasting/choice.hpp"
#include "adversary/pasting/evidence.hpp"
#include "adversary/worst/candidate.hpp"
#include "faulty_algorithms.hpp"
#include "model/learn_min.hpp"
#include "model/pasting_bound.hpp"
#include "model/schedules/open_execution.hpp"
#include "support.hpp"

namespace ringbound::test {
namespace {

Attack attack_on(const Setup& setup, const AttackOptions& options) {
  Limits limits;
  return confirm(setup, construct_costliest(setup, options, limits).construction, options.seed,
                 limits);
}

std::string key_of(const Execution& execution) {
  Key key(*execution.setup().algorithm);
  key.add_in_order(execution.processes(), {});
  key.add_number(execution.counts().events);
  key.add_number(execution.counts().sent);
  return key.bytes();
}

}  // namespace

TEST_CASE("T(n) has its known values and its closed form") {
  const std::array<std::uint64_t, 8> sizes{1, 2, 3, 4, 8, 16, 100, 1024};
  const std::array<std::uint64_t, 8> bounds{0, 1, 2, 3, 8, 20, 199, 2816};
  for (std::size_t index = 0; index < sizes.size(); ++index) {
    CHECK(pasting_bound(sizes[index]) == bounds[index]);
  }
  for (std::uint64_t power = 1; power <= 24; ++power) {
    CHECK(4 * pasting_bound(1U << power) == (power + 1) << power);
  }
}

TEST_CASE("every sharing uses each id once") {
  for (const Sharing sharing : all_sharings) {
    for (std::size_t size = 1; size < 40; ++size) {
      std::vector<RawId> ids = share_ids(size, sharing, 1);
      std::ranges::sort(ids);
      CHECK(ids == arrange_ids(size, IdOrder::increasing));
    }
  }
}

TEST_CASE("a trial leaves no mark, and keeping it equals pasting") {
  const Setup setup = setup_of("franklin");
  SeededCoins coins(1);
  Limits limits;
  OpenExecution tried(setup, ring_of({3, 1, 2}), coins);
  OpenExecution pasted(setup, ring_of({3, 1, 2}), coins);
  Line by_trial = tried.start_line(Position{0});
  Line by_paste = pasted.start_line(Position{0});
  for (const Position next : {Position{1}, Position{2}}) {
    const Line leaf = tried.start_line(next);
    const std::string before = key_of(tried);
    Trial kept;
    Trial rejected;
    tried.try_paste(by_trial, leaf, kept, unlimited, limits);
    tried.try_paste(leaf, by_trial, rejected, unlimited, limits);
    CHECK(kept.delivered >= 2);
    CHECK(key_of(tried) == before);
    by_trial = tried.keep(kept, by_trial, leaf);
    by_paste = pasted.paste(by_paste, pasted.start_line(next));
    pasted.advance(by_paste, unlimited, limits);
    CHECK(key_of(tried) == key_of(pasted));
    CHECK(by_trial.waiting[0].size() == by_paste.waiting[0].size());
    CHECK(by_trial.waiting[1].size() == by_paste.waiting[1].size());
  }
}

TEST_CASE("any leaves meet the bound, and close as a plain run does") {
  const auto property = [] {
    const auto name = *rc::gen::element<std::string>("lcr", "hs", "peterson", "franklin");
    const auto size = *rc::gen::inRange<std::size_t>(1, 24);
    const auto leaves = arrange_ids(size, IdOrder::random, *rc::gen::arbitrary<std::uint64_t>());
    Limits limits;
    const Setup setup = setup_of(name);
    const Construction made =
        construct(setup, leaves_of(leaves), Keeping::costlier, 1, std::nullopt, limits);
    RC_ASSERT(made.holds());
    RC_ASSERT(made.outcome.open.delivered >= pasting_bound(size));
    // These algorithms send as many under every FIFO schedule.
    const Ring ring{ids_of(made.tree.arrangement())};
    RC_ASSERT(made.outcome.closed->sent == run_on(setup, ring).counts.sent);
  };
  CHECK(rc::check(property));
}

TEST_CASE("to leave out the trials that are not needed changes no kept one") {
  std::size_t left_out = 0;
  std::size_t swapped = 0;
  for (const char* name : {"lcr", "hs", "peterson", "franklin"}) {
    for (std::size_t size = 2; size < 70; size += 3) {
      Limits limits;
      const Setup setup = setup_of(name);
      const auto leaves = leaves_of(arrange_ids(size, IdOrder::random, size));
      const Construction both = construct(setup, leaves, Keeping::order_of_leaves, 1, {}, limits);
      Construction few = construct(setup, leaves, Keeping::first_that_will_do, 1, {}, limits);
      REQUIRE(few.holds());
      CHECK(ids_of(few.tree.arrangement()) == ids_of(both.tree.arrangement()));
      CHECK(few.outcome.open.delivered == both.outcome.open.delivered);
      CHECK(few.outcome.counts.sent == both.outcome.counts.sent);
      CHECK(few.tree.paste_of(few.tree.whole()).rejected);
      for (Span span = few.tree.whole(); span.length > 1; span = span.second_half()) {
        CHECK(few.tree.paste_of(span).kept.arc == both.tree.paste_of(span).kept.arc);
        left_out += few.tree.paste_of(span).rejected ? 0 : 1;
        swapped += few.tree.paste_of(span).swapped ? 1 : 0;
      }
    }
  }
  CHECK(left_out > 100);
  CHECK(swapped > 0);
}

TEST_CASE("the worst-case search sets out from the adversary's own execution") {
  const Setup setup = setup_of<PaysForRaces>();
  bool differs_from_oldest_first = false;
  for (std::size_t size = 1; size <= 20; ++size) {
    Limits limits;
    const Construction made = construct_costliest(setup, {size}, limits).construction;
    REQUIRE(made.holds());
    const Conditions conditions{setup, Schedules::any, {}, 1, std::nullopt};
    const Candidate candidate = candidate_of(made.tree);
    CHECK(conditions.run(candidate, limits).counts.sent == made.outcome.closed->sent);
    differs_from_oldest_first |=
        conditions.run({candidate.processes}, limits).counts.sent != made.outcome.closed->sent;
  }
  CHECK(differs_from_oldest_first);
}

TEST_CASE("halves that miss the quota are closed into a counterexample") {
  const Attack attack = attack_on(setup_of<SaysNothing>(), {1000});
  CHECK(attack.ending == Ending::missed_quota);
  CHECK(kind_of(attack.outcome.violation) == "no-leader");
  CHECK(attack.ids.size() == 2);
  CHECK_FALSE(attack.bound);
}

TEST_CASE("a line that elects is cloned") {
  const Attack attack = attack_on(setup_of<WinsAfterThreeHops>(), {1000});
  CHECK(attack.ending == Ending::cloned_leader);
  CHECK(kind_of(attack.outcome.violation) == "two-leaders");
  CHECK(attack.ids.size() == 8);
  CHECK_NOTHROW(require_distinct(attack.ids));
  CHECK(attack.outcome.leaders.at(1) == position_at(number(attack.outcome.leaders.at(0)) + 4));
}

TEST_CASE("a clone draws the same coins") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Attack attack = attack_on(setup_of<WinsByLuck>(), {.size = 500, .seed = seed});
    CHECK(attack.ending == Ending::cloned_leader);
    CHECK(attack.ids.size() == 2);
  }
}

TEST_CASE("two lines that each hold a leader are put side by side") {
  const Attack attack = attack_on(setup_of<MultiplesOfSevenWin>(),
                                  {10, ring_of({7, 1, 2, 3, 4, 5, 6, 8, 9, 14}).ids});
  CHECK(kind_of(attack.outcome.violation) == "two-leaders");
  CHECK(attack.ids.size() == 6);
}

TEST_CASE("a trial that elects and tells no one is kept, and its shortfall comes off the bound") {
  // Each trial delivers one message, and only the last paste has a quota of two.
  const Attack attack =
      attack_on(setup_of<NextAfterSixWins>(), {6, ring_of({1, 2, 3, 4, 5, 6}).ids});
  CHECK(kind_of(attack.outcome.violation) == "none");
  CHECK(attack.ids == ring_of({4, 5, 6, 1, 2, 3}).ids);
  CHECK(attack.shortfall == 1);
  CHECK(attack.bound == pasting_bound(6) - 1);
  CHECK(attack.outcome.open.delivered == attack.bound);
}

TEST_CASE("an algorithm that counts on the id 1 meets other ids") {
  CHECK(kind_of(attack_on(setup_of<IdOneWins>(), {2}).outcome.violation) == "no-leader");
  CHECK(kind_of(attack_on(setup_of<IdNWins>(), {300}).outcome.violation) == "no-leader");
}

TEST_CASE("a smaller ring is no counterexample to an algorithm that reads the size") {
  const Attack sound = attack_on(setup_of<IdNWins>(), {9, arrange_ids(9, IdOrder::increasing)});
  CHECK(kind_of(sound.outcome.violation) == "none");
  CHECK(sound.outcome.closed->sent == 0);
  CHECK_FALSE(sound.bound);
  CHECK(attack_on(setup_of<IdNWins>(), {300}).ids.size() == 300);
}

TEST_CASE("a line that never goes quiet is a livelock only if it repeats") {
  const Attack repeating = attack_on(setup_of<Bounces<0>>(), {100'000});
  CHECK(kind_of(repeating.outcome.violation) == "livelock");
  CHECK(repeating.ids.size() == 2);

  const Attack counting = attack_on(setup_of<Bounces<1>>(), {100'000});
  CHECK(counting.ending == Ending::restless_line);
  CHECK(counting.outcome.stopped_by == Stop::budget);
  CHECK(counting.outcome.open.events < 20'000);

  CHECK(attack_on(setup_of<BouncesWithCoins>(), {8}).outcome.stopped_by == Stop::budget);
}

TEST_CASE("a closing run that never ends is a livelock") {
  const Attack attack = attack_on(setup_of<LapsForEver>(), {6});
  CHECK(attack.ending == Ending::closing);
  CHECK(kind_of(attack.outcome.violation) == "livelock");
  CHECK(attack.outcome.violation->loop >= attack.outcome.open.events);
}

TEST_CASE("the budget counts rejected trials, and the result says what was forced") {
  const Attack attack = attack_on(setup_of("lcr"), {.size = 1000, .budget = 50'000});
  CHECK(attack.ending == Ending::stopped);
  CHECK(attack.outcome.stopped_by == Stop::budget);
  CHECK(attack.outcome.open.events > 40'000);
  CHECK(attack.outcome.open.events < 50'000);
  CHECK_FALSE(attack.bound);
}

TEST_CASE("learning the smallest id costs 2n more under the adversary") {
  const Attack attack = attack_on(with_learn_min(setup_of("lcr")), {37});
  CHECK(attack.outcome.closed->sent == 37 * 38 / 2 + 2 * 37);
  CHECK(attack.ids.at(number(attack.outcome.leaders.at(0))) == RawId{1});
}

TEST_CASE("a fault that does not come about again is not reported as a violation") {
  try {
    attack_on(setup_of<FailsOnlyOnce>(), {4});
    FAIL("no error");
  } catch (const Error& error) {
    CHECK(error.kind == ErrorKind::nondeterministic);
  }
}

}  // namespace ringbound::test
