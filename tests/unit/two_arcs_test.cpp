#include "explorer/prove/two_arcs/two_arcs.hpp"

#include <doctest/doctest.h>

#include "explorer/prove/two_arcs/checker/checker.hpp"
#include "explorer/prove/two_arcs/fixpoint.hpp"
#include "explorer/prove/two_arcs/id_order.hpp"
#include "support.hpp"
#include "two_arcs_algorithms.hpp"

namespace ringbound::test::arcs {
namespace {

using two_arcs::Certificate;
using two_arcs::Fact;

Proof proof_of(const Setup& setup, Channels channels = Channels::fifo) {
  Limits limits;
  return prove_by_two_arcs({setup, channels}, limits);
}

// The rules of an election that are not proved.
std::string left_open(ViolationKinds ruled_out) {
  std::string names;
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (election_rules.has(kind) && !ruled_out.has(kind)) {
      names.append(names.empty() ? "" : " ").append(name_of(kind));
    }
  }
  return names;
}

Setup with_flaw_at(Setup setup, std::int64_t hops) {
  setup.parameters["at"].value = hops;
  return setup;
}

bool fails_on(const Setup& setup, const std::vector<RawId>& ids) {
  try {
    return run_on(setup, Ring{ids}).violation.has_value();
  } catch (const Error&) {
    return true;
  }
}

Certificate certificate_of(const Setup& setup, const two_arcs::Hypothesis& hypothesis = {}) {
  Limits limits;
  return find_invariants(setup, hypothesis, {100'000}, limits).certificate;
}

bool confirmed(const Setup& setup, const Certificate& certificate) {
  Limits limits;
  return is_confirmed(setup, certificate, limits);
}

template <Flaw Chosen, class Counter = GrowingInt>
void check_flaw(std::optional<ViolationKind> kind, std::int64_t hops) {
  CAPTURE(hops);
  CAPTURE(number(Chosen));
  const Setup setup = with_flaw_at(setup_of<Counting<Chosen, Counter>>(), hops);
  const Proof proof = proof_of(setup);
  CHECK((kind ? !proof.ruled_out.has(*kind) : proof.ruled_out.empty()));
  CHECK(!proof.reason.empty());
  CHECK(std::ranges::any_of(proof.suspect_rings,
                            [&](const auto& ids) { return fails_on(setup, ids); }));
}

}  // namespace

TEST_CASE("two arcs: the whole election of the LCR family") {
  for (const Setup& setup : {setup_of("lcr"), setup_of("lelann"), setup_of<Counting<Flaw::none>>(),
                             setup_of<Waking<Woken::competes>>(), setup_of<Waking<Woken::relays>>(),
                             setup_of<AllLearn>(), setup_of<BothWays<Flaw::none>>()}) {
    const Proof proof = proof_of(setup);
    CAPTURE(proof.reason);
    CHECK(left_open(proof.ruled_out) == "");
  }
}

TEST_CASE("two arcs: what needs FIFO is not claimed of unordered channels") {
  CHECK(left_open(proof_of(setup_of("lcr")).ruled_out_unordered) == "");
  CHECK(proof_of(setup_of("lelann")).ruled_out_unordered.empty());
  CHECK(proof_of(setup_of("lelann"), Channels::unordered).ruled_out.empty());
}

TEST_CASE("two arcs: Hirschberg and Sinclair never have two leaders") {
  for (const Channels channels : {Channels::fifo, Channels::unordered}) {
    CHECK(left_open(proof_of(setup_of("hs"), channels).ruled_out_unordered) ==
          "no-leader livelock");
  }
}

TEST_CASE("two arcs: a winner is claimed only if it is the one that always wins") {
  const auto proves = [](Setup setup, Winner winner) {
    setup.rules.winner = winner;
    return proof_of(setup).ruled_out.has(ViolationKind::wrong_winner);
  };
  CHECK(proves(setup_of("lcr"), Winner::largest));
  CHECK(!proves(setup_of("lcr"), Winner::smallest));
  CHECK(proves(setup_of<AllLearn>(), Winner::smallest));
  CHECK(!proves(setup_of<Waking<Woken::relays>>(), Winner::largest));
}

TEST_CASE("two arcs: what is forbidden is ruled out only if no step does it") {
  Setup setup = setup_of<AllLearn>();
  setup.rules.forbidden = {Feature::size};
  CHECK(proof_of(setup).ruled_out.has(ViolationKind::forbidden));
  setup.rules.forbidden = {Feature::left};
  CHECK(!proof_of(setup).ruled_out.has(ViolationKind::forbidden));
}

TEST_CASE("two arcs: rounds, and n in C++, are beyond the method") {
  CHECK(proof_of(setup_of("time-slice")).ruled_out.empty());
  const Proof proof = proof_of(setup_of("itai-rodeh"));
  CHECK(proof.ruled_out.empty());
  CHECK(!proof.reason.empty());
}

TEST_CASE("two arcs: a flaw of large rings is never proved away, and leads to such a ring") {
  for (const std::int64_t hops : {30, 100}) {
    check_flaw<Flaw::second_leader>(ViolationKind::two_leaders, hops);
    check_flaw<Flaw::second_leader, int>(ViolationKind::two_leaders, hops);
    check_flaw<Flaw::exception>(std::nullopt, hops);
  }
  check_flaw<Flaw::second_leader, int>(ViolationKind::two_leaders, 1000);
}

TEST_CASE("two arcs: so it is with each other rule") {
  check_flaw<Flaw::requirement>(ViolationKind::property, 30);
  check_flaw<Flaw::lost_candidate>(ViolationKind::no_leader, 100);
  check_flaw<Flaw::changed_decision>(ViolationKind::decision_changed, 30);

  check_flaw<Flaw::lost_announcement>(ViolationKind::disagreement, 30);
  check_flaw<Flaw::silent_follower>(ViolationKind::disagreement, 30);
  check_flaw<Flaw::endless_lap>(ViolationKind::livelock, 30);
}

TEST_CASE("two arcs: neither of two tokens may be lost") {
  const auto check_unproved = [](const Setup& flawed, ViolationKind kind, Fact fact) {
    const Setup setup = with_flaw_at(flawed, 30);
    const Proof proof = proof_of(setup);
    CAPTURE(proof.reason);
    CHECK(!proof.ruled_out.has(kind));
    Certificate certificate = certificate_of(setup, {.both_ways = true});
    REQUIRE(confirmed(setup, certificate));
    certificate.facts.add(fact);
    CHECK(!confirmed(setup, certificate));
  };
  check_unproved(setup_of<BothWays<Flaw::lost_candidate>>(), ViolationKind::no_leader,
                 Fact::b_ends_as_leader);
  check_unproved(setup_of<BothWays<Flaw::lost_announcement>>(), ViolationKind::disagreement,
                 Fact::others_end_following_b);
}

TEST_CASE("two arcs: a plain counter is named") {
  const Proof proof = proof_of(setup_of<Counting<Flaw::none, int>>());
  CHECK(proof.ruled_out.empty());
  CHECK(proof.reason.find("`message.hops`") != std::string::npos);
  CHECK(proof.reason.find("GrowingInt") != std::string::npos);
}

// Two ordered sets of 1 to 3 ids can be merged, with ties, in a Delannoy number of ways.
TEST_CASE("two arcs: every placing of ids is tried") {
  const std::vector<RawId> ids{RawId{100}, RawId{200}, RawId{300}};
  const auto count = [&](std::size_t first, std::size_t second) {
    return two_arcs::placings(std::span(ids).first(first), std::span(ids).first(second)).size();
  };
  CHECK(count(1, 1) == 3);
  CHECK(count(2, 2) == 13);
  CHECK(count(2, 3) == 25);
  CHECK(count(3, 3) == 63);
}

TEST_CASE("two arcs: the checker misses no view that is taken out of an invariant") {
  const Setup setup = setup_of("lelann");
  const Certificate whole = certificate_of(setup, {.uses_fifo = true});
  REQUIRE(confirmed(setup, whole));
  const auto take_out_each = [&](auto views) {
    for (std::size_t index = 0; index < (whole.invariants[1].*views).size(); index += 3) {
      Certificate cut = whole;
      (cut.invariants[1].*views).erase((cut.invariants[1].*views).begin() + index);
      CHECK(!confirmed(setup, cut));
    }
  };
  take_out_each(&two_arcs::Invariant::processes);
  take_out_each(&two_arcs::Invariant::messages);
  Certificate without_ring_of_one = whole;
  without_ring_of_one.invariants[0] = whole.invariants[1];
  CHECK(!confirmed(setup, without_ring_of_one));
}

TEST_CASE("two arcs: the checker confirms no fact that is false") {
  const auto check_rejected = [](const Setup& flawed, Fact fact) {
    const Setup setup = with_flaw_at(flawed, 30);
    Certificate certificate = certificate_of(setup);
    REQUIRE(confirmed(setup, certificate));
    certificate.facts.add(fact);
    CHECK(!confirmed(setup, certificate));
  };
  check_rejected(setup_of<Counting<Flaw::none>>(), Fact::nobody_follows);
  check_rejected(setup_of<Counting<Flaw::requirement>>(), Fact::requirements_hold);
  check_rejected(setup_of<Counting<Flaw::changed_decision>>(), Fact::decisions_stay);
  check_rejected(setup_of<Counting<Flaw::lost_candidate>>(), Fact::b_ends_as_leader);
  check_rejected(setup_of<Counting<Flaw::lost_announcement>>(), Fact::others_end_following_b);
  check_rejected(setup_of<Counting<Flaw::silent_follower>>(), Fact::others_end_following_b);
  check_rejected(setup_of<Counting<Flaw::endless_lap>>(), Fact::every_run_ends);
}

TEST_CASE("a GrowingInt computes as an int does, and stops where an int would overflow") {
  for (int first = -9; first <= 9; ++first) {
    for (int second = 1; second <= 5; ++second) {
      const GrowingInt number = first;
      CHECK((number + second - 2 * number).value() == second - first);
      CHECK((number / second).value() == first / second);
      CHECK((number % second).value() == first % second);
      CHECK(((number & second) ^ (number | 3)).value() == ((first & second) ^ (first | 3)));
      CHECK((number << second).value() == first << second);
      CHECK((number >> second).value() == first >> second);
      CHECK((number <= second) == (first <= second));
    }
  }
  constexpr GrowingInt most = GrowingInt::largest;
  CHECK((most + 1).value() == GrowingInt::largest);
  CHECK((-most - 1).value() == -GrowingInt::largest);
  CHECK((1 << GrowingInt(100)).value() == GrowingInt::largest);
  CHECK((8 << GrowingInt(-2)).value() == 2);
  CHECK_THROWS(most / 0);
}

}  // namespace ringbound::test::arcs
