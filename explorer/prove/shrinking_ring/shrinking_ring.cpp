#include "explorer/prove/shrinking_ring/shrinking_ring.hpp"

#include <fmt/format.h>

#include "explorer/prove/shrinking_ring/checker/checker.hpp"
#include "explorer/prove/shrinking_ring/counters.hpp"
#include "explorer/prove/shrinking_ring/search.hpp"
#include "support/number_text.hpp"

namespace ringbound::shrinking_ring {
namespace {

constexpr Premises premises{.traits = {Trait::wake, Trait::endless_runs},
                            .actions = {ActionKind::start, ActionKind::deliver},
                            .rules = rules_blind_to_interleaving,
                            .features = {Feature::left}};

constexpr const char* uncovered =
    "it needs reliable FIFO channels and an asynchronous election that uses no id's value, no "
    "coin, no timer and not n";

std::vector<std::string> explanation(const Certificate& certificate,
                                     const checker::Confirmed& confirmed) {
  std::size_t actives = 0;
  for (const Stage& stage : certificate.stages) {
    actives += stage.actives.size();
  }
  const std::string exchange =
      certificate.ports.size() == 2
          ? "sends one message each way and receives one from each side"
          : fmt::format("sends {} and receives as many", counted(certificate.rounds, "message"));
  const std::string leader =
      confirmed.winner == Winner::any
          ? "one leader"
          : fmt::format("the process with the {} id as the leader", name_of(confirmed.winner));
  return {fmt::format("In each phase, an active process {}. Then it stays active, or becomes a "
                      "relay that passes every message on.",
                      exchange),
          "Some process stays active, and no two neighbours both do. So after at most lg n "
          "phases, exactly one is left.",
          fmt::format("That one sends {} round the ring. The election ends with {}{}.",
                      counted(confirmed.ending.most_sent, "last message"), leader,
                      confirmed.ending.is_announced ? ", whom the others follow" : ""),
          fmt::format("This was checked by running the handlers on {} of an active process and {} "
                      "of a relay, with their ids in every order.",
                      counted(actives, "state"), certificate.relays.size())};
}

Proof proof_from(const Certificate& certificate, const checker::Confirmed& confirmed,
                 const Specification& rules, Features observed) {
  Proof proof{.ruled_out = {ViolationKind::two_leaders, ViolationKind::no_leader,
                            ViolationKind::disagreement, ViolationKind::decision_changed,
                            ViolationKind::livelock},
              .why = explanation(certificate, confirmed),
              .bound = MessageBound{.n_lg_n = certificate.rounds * certificate.ports.size(),
                                    .n = confirmed.ending.most_sent},
              .observed = observed};
  proof.ruled_out.add_if(rules.checks(ViolationKind::property), ViolationKind::property);
  proof.ruled_out.add_if(!observed.overlap(rules.forbidden), ViolationKind::forbidden);
  if (!confirmed.ending.decisions.falls_short_of(rules.everyone)) {
    proof.ruled_out.add(ViolationKind::undecided);
  } else if (rules.asks_of_everyone()) {
    proof.reason = fmt::format("it does not show that everyone {}", name_of(rules.everyone));
  }
  if (rules.winner == Winner::any || rules.winner == confirmed.winner) {
    proof.ruled_out.add(ViolationKind::wrong_winner);
  } else {
    proof.reason = fmt::format("it does not show that the {} id wins", name_of(rules.winner));
  }
  return proof;
}

// The argument allows for no choice at all. It is noted and not thrown, since a handler could
// catch.
class NoChoices final : public Choices {
 public:
  std::uint64_t coin(Position /*process*/, std::uint32_t /*draw*/,
                     std::uint64_t /*sides*/) override {
    return 0;  // The stepper observes it.
  }
  bool test_unknown(std::int64_t /*other*/) override {
    has_tested_unknown = true;
    return false;
  }

  bool has_tested_unknown = false;
};

Proof attempt(const Claim& claim, const Algorithm& algorithm, NoChoices& choices, Limits& limits) {
  Setup setup = claim.setup;
  setup.algorithm = borrow(algorithm);
  // The argument needs these two rules, whatever is asked.
  setup.rules = {.checked = {ViolationKind::two_leaders, ViolationKind::decision_changed},
                 .forbidden = claim.setup.rules.forbidden};
  setup.rules.checked.add_if(claim.setup.rules.checks(ViolationKind::property),
                             ViolationKind::property);
  Stepper stepper(setup, 1, choices);
  Proof proof;
  try {
    const Certificate certificate = find_certificate(setup, stepper, limits);
    const checker::Confirmed confirmed = checker::confirm(certificate, setup, stepper, limits);
    proof = proof_from(certificate, confirmed, claim.setup.rules, stepper.observed());
  } catch (const NoProof& failure) {
    proof.reason = failure.reason;
  } catch (const Error& error) {
    proof.reason = fmt::format("a handler fails on a state and a message that may never meet: {}",
                               error.what());
  }
  return claim.circumstances(stepper.observed()).are_within(premises) ? proof
                                                                      : Proof{.reason = uncovered};
}

Proof attempt_with_and_without_counters(const Claim& claim, Limits& limits) {
  WithoutCounters algorithm(*claim.setup.algorithm);
  NoChoices choices;
  Proof exact = attempt(claim, algorithm, choices, limits);
  const std::optional<std::string> counter = algorithm.forget_counters();
  if (!exact.ruled_out.empty() || !counter || exact.reason == uncovered) {
    return exact;
  }
  if (algorithm.is_plain(*counter)) {
    exact.reason += fmt::format(
        " (the field `{}` is a plain integer; if no handler tests it, make it a GrowingInt)",
        *counter);
    return exact;
  }
  Proof proof = attempt(claim, algorithm, choices, limits);
  if (choices.has_tested_unknown) {
    exact.reason += fmt::format(
        " (the field `{}` keeps growing, and a handler tests it; a count modulo 2 may do)",
        *counter);
    return exact;
  }
  proof.why.push_back(
      fmt::format("The field `{}` may hold any integer, since no handler tests it.", *counter));
  return proof;
}

}  // namespace
}  // namespace ringbound::shrinking_ring

namespace ringbound {

Proof prove_by_shrinking_ring(const Claim& claim, Limits& limits) {
  if (!claim.circumstances().are_within(shrinking_ring::premises)) {
    return {.reason = shrinking_ring::uncovered};
  }
  return shrinking_ring::attempt_with_and_without_counters(claim, limits);
}

}  // namespace ringbound
