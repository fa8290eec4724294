// Whatever a method proves must survive `verify` and plain runs. tests/mutants/run does the same at
// length.
#include <doctest/doctest.h>

#include "mutants.hpp"
#include "refutation.hpp"

namespace ringbound::test::mutants {
namespace {

TEST_CASE("the unchanged forms of the mutants are correct, and proved") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Limits limits;
    const Trial trial = Judge(setup_with(unchanged_form(random)), limits, 24).try_methods();
    CHECK(trial.false_proof == "");
    CHECK(election_rules.is_within(trial.proved));
  }
}

TEST_CASE("no proof about a mutant is false") {
  std::size_t wrong = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Limits limits;
    const Judge judge(setup_with(mutation_from(seed)), limits, 24);
    wrong += judge.truth() == Truth::wrong ? 1 : 0;
    CHECK(judge.try_methods().false_proof == "");
  }
  CHECK(wrong >= 4);
}

// Returns whether the flaw shows on this ring.
bool shows_on(Setup setup, ViolationKind flaw, std::size_t size) {
  setup.rules.checked = {flaw};
  const IdOrder order =
      mutation.measure == Measure::phases ? IdOrder::bit_reversal : IdOrder::increasing;
  return run_on(setup, {arrange_ids(size, order)}).violation.has_value();
}

TEST_CASE("a rule that is broken only on large rings is not proved") {
  struct Kin {
    Family family;
    Measure measure;
    bool stops_counting = false;
    bool is_other_form = false;
  };
  std::size_t turn = 0;
  for (const Kin kin : {Kin{Family::chang_roberts, Measure::hops},
                        {Family::chang_roberts, Measure::size},
                        {Family::le_lann, Measure::received},
                        {Family::peterson, Measure::phases},
                        {Family::peterson, Measure::phases, true},
                        {Family::franklin, Measure::phases, false, true},
                        {Family::peterson, Measure::size},
                        {Family::franklin, Measure::hops},
                        {Family::franklin, Measure::phases},
                        {Family::franklin, Measure::phases, true}}) {
    for (const ViolationKind flaw :
         {ViolationKind::two_leaders, ViolationKind::no_leader, ViolationKind::disagreement,
          ViolationKind::decision_changed, ViolationKind::livelock, ViolationKind::property,
          ViolationKind::wrong_winner, ViolationKind::forbidden}) {
      for (const unsigned size : {30U, 100U}) {
        if (++turn % 7 != 0) {
          continue;
        }
        CAPTURE(name_of(kin.family));
        CAPTURE(number(kin.measure));
        CAPTURE(name_of(flaw));
        CAPTURE(size);
        const bool owner_wins =
            kin.family == Family::peterson && flaw == ViolationKind::wrong_winner;
        const bool by_phase = kin.measure == Measure::phases;
        Setup setup =
            setup_with({.family = kin.family,
                        .announces = owner_wins,
                        .owner_wins = owner_wins,
                        .is_other_form = kin.is_other_form,
                        .measure = kin.measure,
                        .threshold = static_cast<int>(by_phase ? std::bit_width(size) : size),
                        .stops_counting = kin.stops_counting,
                        .late_flaw = flaw});
        setup.rules.winner = Winner::largest;
        setup.rules.forbidden = {Feature::coin};
        CHECK_FALSE(shows_on(setup, flaw, size - 1));
        CHECK(shows_on(setup, flaw, by_phase ? std::bit_ceil(size) : size));
        // Two arcs takes long to give up on an election with phases.
        const std::chrono::milliseconds work(kin.family < Family::peterson ? 5000 : 50);
        for (const Method method : methods) {
          Limits limits;
          CHECK_FALSE(Judge(setup, limits, 0).proof_by(method, work).ruled_out.has(flaw));
        }
      }
    }
  }
}

}  // namespace
}  // namespace ringbound::test::mutants
