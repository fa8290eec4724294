// Whatever either method proves must survive `verify` and plain runs. MUTANTS=5000 in the
// environment tries that many mutants, and prints the share of the correct ones that is proved.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "explorer/prove/shrinking_ring/shrinking_ring.hpp"
#include "explorer/prove/two_arcs/two_arcs.hpp"
#include "explorer/verify/verify.hpp"
#include "mutants.hpp"
#include "support/allowance.hpp"

namespace ringbound::test::mutants {
namespace {

using namespace std::chrono_literals;
using Method = Proof (*)(const Claim&, Limits&);
constexpr std::array<Method, 2> methods{prove_by_shrinking_ring, prove_by_two_arcs};

// Nothing cuts a method short: it ends with a proof, or gives up by itself.
Proof proof_by(Method method, const Setup& setup) {
  Limits limits;
  return method({setup}, limits);
}

std::uint64_t allowed_by(const std::optional<MessageBound>& bound, std::uint64_t size) {
  return bound ? size * (bound->n_squared * size + bound->n_lg_n * (std::bit_width(size) - 1) +
                         bound->n)
               : unlimited;
}

std::optional<std::string> fault_in_run(const Setup& setup, const Ring& ring, RunOptions options) {
  options.budget = 1000 + 4 * ring.size() * ring.size();
  try {
    const RunResult result = run_on(setup, ring, options);
    return result.violation ? std::optional(kind_of(result.violation)) : std::nullopt;
  } catch (const Error&) {
    return "a handler fails";
  }
}

// A description of an execution that breaks one of these rules, or the bound.
std::optional<std::string> refutation(Setup setup, ViolationKinds kinds, Channels channels,
                                      const std::optional<MessageBound>& bound) {
  setup.rules.checked = kinds.with({ViolationKind::too_many_messages});
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::size_t size = 1 + seed * seed / 48;
    const IdOrder order = seed % 2 == 0 ? IdOrder::random : enumerators<IdOrder>().at(seed / 2 % 4);
    setup.rules.max_messages = allowed_by(bound, size);
    if (const auto fault = fault_in_run(
            setup, {arrange_ids(size, order, seed), channels},
            {.schedule = Schedule::random, .seed = seed, .has_slow_processes = seed % 3 != 0})) {
      return fmt::format("{} in run {}", *fault, seed);
    }
  }
  for (std::size_t size = 1; size <= (channels == Channels::fifo ? 6 : 3); ++size) {
    setup.rules.max_messages = allowed_by(bound, size);
    Limits by_work;
    by_work.keep_time_by_work();
    Allowance allowance(by_work, by_work.now() + 50ms, 5000);
    const Verification result =
        verify(setup, {{.size = size, .channels = channels}}, allowance.limits());
    if (result.violation || result.error) {
      return fmt::format("{} at n = {}", kind_of(result.violation), size);
    }
    if (result.stopped_by != Stop::none) {
      break;
    }
  }
  return std::nullopt;
}

// Returns all that is proved.
ViolationKinds check_proofs(const Setup& setup, std::size_t method_count = 1) {
  ViolationKinds proved;
  for (const Method method : std::span(methods).first(method_count)) {
    const Proof proof = proof_by(method, setup);
    for (const auto& [kinds, channels] : {std::pair{proof.ruled_out, Channels::fifo},
                                          {proof.ruled_out_unordered, Channels::unordered}}) {
      if (!kinds.empty()) {
        const auto bound = channels == Channels::fifo ? proof.bound : std::nullopt;
        CHECK(refutation(setup, kinds, channels, bound).value_or("none") == "none");
      }
    }
    proved.add(proof.ruled_out);
    if (election_rules.is_within(proved)) {
      break;
    }
  }
  return proved;
}

TEST_CASE("the unchanged forms of the mutants are correct, and proved") {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Mutation form = unchanged_form(random);
    const Setup setup = setup_with(form);
    if (form.family >= Family::peterson) {
      CHECK(election_rules.is_within(check_proofs(setup)));
    } else {
      CHECK(refutation(setup, election_rules, Channels::fifo, {}).value_or("none") == "none");
    }
  }
}

TEST_CASE("no proof about a mutant is false") {
  const char* const asked = std::getenv("MUTANTS");
  const std::uint64_t count = asked != nullptr ? std::stoull(asked) : 16;
  // Quadratic and more: it stands in for a run that grows without end.
  constexpr MessageBound generous{.n_squared = 3, .n = 30};
  std::map<std::string, std::uint64_t> seen;
  for (std::uint64_t seed = 0; seen["reached"] < count; ++seed) {
    CAPTURE(seed);
    Setup setup = setup_with(mutation_from(seed));
    const auto fault = refutation(setup, election_rules, Channels::fifo, generous);
    const std::string truth = !fault                           ? "correct"
                              : fault->starts_with("too-many") ? "too costly to judge"
                                                               : "wrong";
    if (!change_was_reached) {
      continue;
    }
    setup.rules.winner = seed % 2 == 0 ? Winner::largest : Winner::smallest;
    // Two arcs takes long to give up on an election with phases, so it gets a few of those.
    const bool tries_both = mutation.family < Family::peterson || seed % 8 == 0;
    const ViolationKinds proved = check_proofs(setup, tries_both ? 2 : 1);
    const char* const extent = election_rules.is_within(proved) ? "the whole election"
                               : proved.empty()                 ? "nothing"
                                                                : "some rules";
    ++seen["reached"];
    ++seen[truth];
    ++seen[fmt::format("{}, proved: {}", truth, extent)];
    ++seen[fmt::format("{}, {}, proved: {}", name_of(mutation.family), truth, extent)];
  }
  CHECK(seen["wrong"] >= count / 2);
  CHECK(seen["wrong, proved: the whole election"] == 0);
  for (const auto& [name, times] : asked != nullptr ? seen : decltype(seen){}) {
    fmt::print("{:>6}  {}\n", times, name);
  }
}

// Returns whether the flaw shows on this ring.
bool shows_on(Setup setup, ViolationKind flaw, std::size_t size) {
  setup.rules.checked = {flaw};
  const IdOrder order =
      mutation.measure == Measure::phases ? IdOrder::bit_reversal : IdOrder::increasing;
  return run_on(setup, {arrange_ids(size, order)}).violation.has_value();
}

TEST_CASE("a rule that is broken only on large rings is not proved") {
  const bool is_whole = std::getenv("MUTANTS") != nullptr;
  struct Kin {
    Family family;
    Measure measure;
    bool stops_counting = false;
  };
  std::size_t turn = 0;
  for (const Kin kin : {Kin{Family::chang_roberts, Measure::hops},
                        {Family::chang_roberts, Measure::size},
                        {Family::le_lann, Measure::received},
                        {Family::peterson, Measure::phases},
                        {Family::peterson, Measure::phases, true},
                        {Family::peterson, Measure::size},
                        {Family::franklin, Measure::hops},
                        {Family::franklin, Measure::phases},
                        {Family::franklin, Measure::phases, true}}) {
    for (const ViolationKind flaw :
         {ViolationKind::two_leaders, ViolationKind::no_leader, ViolationKind::disagreement,
          ViolationKind::decision_changed, ViolationKind::livelock, ViolationKind::property,
          ViolationKind::wrong_winner, ViolationKind::forbidden}) {
      for (const unsigned size : {30U, 100U, 1000U}) {
        if (!is_whole && (++turn % 7 != 0 || size == 1000)) {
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
                        .measure = kin.measure,
                        .threshold = static_cast<int>(by_phase ? std::bit_width(size) : size),
                        .stops_counting = kin.stops_counting,
                        .late_flaw = flaw});
        setup.rules.winner = Winner::largest;
        setup.rules.forbidden = {Feature::coin};
        CHECK_FALSE(shows_on(setup, flaw, size - 1));
        CHECK(shows_on(setup, flaw, by_phase ? std::bit_ceil(size) : size));
        for (const Method method : methods) {
          CHECK_FALSE(proof_by(method, setup).ruled_out.has(flaw));
        }
      }
    }
  }
}

}  // namespace
}  // namespace ringbound::test::mutants
