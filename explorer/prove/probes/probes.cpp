#include "explorer/prove/probes/probes.hpp"

#include <fmt/format.h>

#include "explorer/prove/probes/checker.hpp"
#include "explorer/prove/probes/search.hpp"
#include "support/number_text.hpp"

namespace ringbound::probes {
namespace {

constexpr Premises premises{.traits = {Trait::unordered, Trait::wake, Trait::endless_runs},
                            .actions = {ActionKind::start, ActionKind::deliver},
                            .rules = rules_blind_to_interleaving,
                            .features = {Feature::left}};

constexpr const char* uncovered =
    "it needs reliable channels and an asynchronous election that uses no id's value, no coin, no "
    "timer and not n";

std::vector<std::string> explanation(const Certificate& certificate, const Confirmed& confirmed) {
  std::vector<std::string> why{fmt::format(
      "Each message is a probe of one process, and turns back at most once. No other's probe "
      "passes the process with the {} id, and no other process is elected.",
      name_of(certificate.winner))};
  if (confirmed.b_ends_as_leader) {
    why.emplace_back("Until that process is elected, it always has a probe on its way.");
  }
  if (confirmed.every_run_ends) {
    why.emplace_back(
        "A process begins a phase only when a probe has turned back at its full reach. The reach "
        "grows with each phase, and in the end it passes n.");
  }
  why.push_back(fmt::format(
      "This was checked by running the handlers on {} of a process and {} of a probe, for every "
      "phase and distance, with their ids in every order.",
      counted(certificate.scenes.size(), "state"), certificate.legs.size()));
  return why;
}

Proof proof_from(const Certificate& certificate, const Confirmed& confirmed,
                 const Specification& rules, Features observed) {
  Proof proof{.ruled_out = {ViolationKind::two_leaders, ViolationKind::decision_changed},
              .why = explanation(certificate, confirmed),
              .observed = observed};
  const auto rule_out = [&](ViolationKind kind, bool is_shown, std::string_view reason) {
    proof.ruled_out.add_if(is_shown, kind);
    if (!is_shown && rules.checks(kind) && proof.reason.empty()) {
      proof.reason = reason;
    }
  };
  const auto all_end = [&](Decided decided) {
    return confirmed.b_ends_as_leader && confirmed.others >= decided;
  };
  proof.ruled_out.add_if(rules.checks(ViolationKind::property), ViolationKind::property);
  proof.ruled_out.add_if(!observed.overlap(rules.forbidden), ViolationKind::forbidden);
  rule_out(ViolationKind::no_leader, confirmed.b_ends_as_leader,
           "the process with the best id may be left waiting with no probe on its way");
  rule_out(ViolationKind::livelock, confirmed.every_run_ends,
           "a process may send probes again and again that reach no further");
  rule_out(ViolationKind::disagreement, confirmed.nobody_follows || all_end(Decided::follows),
           "some processes may follow the leader while others do not");
  rule_out(ViolationKind::undecided,
           !rules.asks_of_everyone() ||
               all_end(rules.everyone == Everyone::decides ? Decided::lost_or_follows
                                                           : Decided::follows),
           fmt::format("it does not show that everyone {}", name_of(rules.everyone)));
  rule_out(ViolationKind::wrong_winner,
           rules.winner == Winner::any || rules.winner == certificate.winner,
           fmt::format("it does not show that the {} id wins", name_of(rules.winner)));
  return proof;
}

Proof attempt(const Claim& claim, const Setup& setup, Stepper& stepper, Terms& terms,
              const Limits& limits) {
  const Handlers handlers(*setup.algorithm, stepper, {both_ports.begin(), both_ports.end()},
                          limits);
  const Certificate certificate = find_certificate(setup, handlers, terms);
  const std::optional<Confirmed> confirmed = examine(certificate, setup, handlers, terms).confirmed;
  if (!confirmed) {
    return {.reason = "the checker has rejected an invariant, which is a fault in ringbound"};
  }
  check(terms.stays_within_limits(confirmed->most_laps, largest_ring),
        "a GrowingInt may reach its limit");
  Proof proof = proof_from(certificate, *confirmed, claim.setup.rules, stepper.observed());
  proof.ruled_out_unordered = proof.ruled_out;
  if (terms.has_limited()) {
    proof.why.emplace_back(proving::growing_int_has_no_limit);
  }
  return proof;
}

}  // namespace
}  // namespace ringbound::probes

namespace ringbound {

Proof prove_by_probes(const Claim& claim, Limits& limits) {
  if (!claim.circumstances().are_within(probes::premises)) {
    return {.reason = probes::uncovered};
  }
  const Setup setup = proving::with_rules_of_one_step(claim.setup);
  proving::Terms terms(*setup.algorithm);
  Stepper stepper(setup, 1, terms);
  Proof proof;
  try {
    proof = probes::attempt(claim, setup, stepper, terms, limits);
  } catch (const proving::NoProof& failure) {
    proof.reason = failure.reason;
  } catch (const Error& error) {
    proof.reason = fmt::format("a handler fails on a state and a message that may never meet: {}",
                               error.what());
  }
  return claim.circumstances(stepper.observed()).are_within(probes::premises)
             ? proof
             : Proof{.reason = probes::uncovered};
}

}  // namespace ringbound
