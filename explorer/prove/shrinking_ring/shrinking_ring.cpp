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

// The first few phases may be special, as when a handler asks whether the phase is 0.
constexpr std::size_t few_phases = 4;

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
  const std::string ending =
      certificate.owners_listen
          ? "Until then no id reaches its owner. Each ring of so few was run to its end."
          : fmt::format("That one sends {} round the ring.",
                        counted(confirmed.ending.most_sent, "last message"));
  return {fmt::format("In each phase, an active process {}. Then it stays active, or becomes a "
                      "relay that passes every message on.",
                      exchange),
          fmt::format("Some process stays active, and no two neighbours both do. So after at most "
                      "lg n phases, {} left.",
                      certificate.owners_listen ? fmt::format("at most {} are", certificate.rounds)
                                                : "exactly one is"),
          fmt::format("{} The election ends with {}{}.", ending, leader,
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

Proof attempt(const Claim& claim, const Algorithm& algorithm, Approach approach, Terms& terms,
              Limits& limits) {
  Setup setup = proving::with_rules_of_one_step(claim.setup);
  setup.algorithm = borrow(algorithm);
  Stepper stepper(setup, 1, terms);
  Proof proof;
  try {
    const Certificate certificate = find_certificate(setup, approach, stepper, terms, limits);
    const checker::Confirmed confirmed =
        checker::confirm(certificate, setup, stepper, terms, limits);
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

Proof attempt_with_terms(const Claim& claim, bool owners_listen, Limits& limits) {
  const Algorithm& algorithm = *claim.setup.algorithm;
  Terms terms(algorithm);
  Proof proof = attempt(claim, algorithm, {owners_listen, few_phases}, terms, limits);
  if (terms.has_met_a_key) {
    terms.allows_keys = true;
    proof = attempt(claim, algorithm, {owners_listen, all_phases}, terms, limits);
  }
  if (!terms.stays_within_limits(all_phases, 0)) {
    return {.reason = "a GrowingInt may reach its limit"};
  }
  proof.why.push_back(
      terms.allows_keys
          ? fmt::format("The phase is used as a key, so each of the first {} was tried. No ring "
                        "has more, since ids have {} bits.",
                        all_phases, all_phases - 1)
          : "The handlers count the phases, and do the same whatever the count is.");
  if (terms.has_limited()) {
    proof.why.emplace_back(proving::growing_int_has_no_limit);
  }
  return proof;
}

Proof attempt_with_and_without_counters(const Claim& claim, bool owners_listen, Limits& limits) {
  WithoutCounters algorithm(*claim.setup.algorithm);
  Terms choices(algorithm);
  Proof exact = attempt(claim, algorithm, {owners_listen}, choices, limits);
  const std::optional<std::string> counter = algorithm.forget_counters();
  if (!exact.ruled_out.empty() || !counter || exact.reason == uncovered) {
    return exact;
  }
  if (algorithm.is_plain(*counter)) {
    exact.reason +=
        fmt::format(" (the field `{}` is a plain integer; make it a GrowingInt)", *counter);
    return exact;
  }
  Proof proof = attempt(claim, algorithm, {owners_listen}, choices, limits);
  if (!choices.has_tested_unknown && !proof.ruled_out.empty()) {
    proof.why.push_back(
        fmt::format("The field `{}` may hold any integer, since no handler tests it.", *counter));
    return proof;
  }
  if (exact.reason == never_alike) {
    return attempt_with_terms(claim, owners_listen, limits);
  }
  exact.reason += fmt::format(" (the field `{}` keeps growing, and a handler tests it)", *counter);
  return choices.has_tested_unknown ? exact : proof;
}

}  // namespace
}  // namespace ringbound::shrinking_ring

namespace ringbound {

Proof prove_by_shrinking_ring(const Claim& claim, Limits& limits) {
  if (!claim.circumstances().are_within(shrinking_ring::premises)) {
    return {.reason = shrinking_ring::uncovered};
  }
  Proof plain = shrinking_ring::attempt_with_and_without_counters(claim, false, limits);
  if (!plain.ruled_out.empty() || plain.reason == shrinking_ring::uncovered) {
    return plain;
  }
  Proof with_owners = shrinking_ring::attempt_with_and_without_counters(claim, true, limits);
  return with_owners.ruled_out.empty() ? plain : with_owners;
}

}  // namespace ringbound
