#include "api/searches/proof_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/searches/counterexample_search.hpp"
#include "explorer/prove/probes/probes.hpp"
#include "explorer/prove/shrinking_ring/shrinking_ring.hpp"
#include "explorer/prove/two_arcs/two_arcs.hpp"
#include "support/allowance.hpp"

namespace ringbound {
namespace {

// What is searched before a proof is tried. It takes milliseconds.
constexpr std::size_t first_verified_size = 3;
constexpr std::size_t first_attacked_size = 16;
constexpr std::size_t last_verified_size = 10;

// The budget cannot see that a handler is slow in itself. So if there is no time limit, one is set.
constexpr Seconds time_limit_for(Seconds budget) {
  return 10 * budget + Seconds(10);
}

struct ProofMethod {
  std::string_view name;
  Proof (*attempt)(const Claim&, Limits&);
  double share;  // Of the budget that is left.
};

constexpr std::array proof_methods{
    ProofMethod{"the shrinking-ring proof, for elections in phases", prove_by_shrinking_ring, 0.5},
    ProofMethod{"the proof by probes, for elections whose messages turn back", prove_by_probes,
                0.5},
    ProofMethod{"the two-arcs proof, for elections that the largest or smallest id wins",
                prove_by_two_arcs, 0.65},
};

ViolationKinds kinds_asked(const Specification& rules) {
  ViolationKinds idle;
  idle.add_if(rules.max_messages == unlimited, ViolationKind::too_many_messages);
  idle.add_if(rules.winner == Winner::any, ViolationKind::wrong_winner);
  idle.add_if(rules.forbidden.empty(), ViolationKind::forbidden);
  return rules.checked.without(idle);
}

class Prover {
 public:
  Prover(const Claim& claim, Seconds budget, const Limits& limits)
      : claim_(claim),
        limits_(limits),
        end_(limits.now() + std::chrono::duration_cast<Instant::duration>(budget)),
        search_(claim),
        result_{kinds_asked(claim.setup.rules)} {}

  ProveResult run() && {
    spend(0.3, [&](Limits& share) { search_.verify_up_to(first_verified_size, share); });
    spend(0.1, [&](Limits& share) { search_.attack(first_attacked_size, share); });
    for (const ProofMethod& method : proof_methods) {
      spend(method.share, [&](Limits& share) { attempt(method, share); });
    }
    spend(0.3, [&](Limits& share) { search_.follow_up(result_.proof, share); });
    spend(0.3, [&](Limits& share) { search_.verify_up_to(2 * first_verified_size, share); });
    spend(0.7, [&](Limits& share) { search_.try_large_rings(share); });
    spend(1, [&](Limits& share) { search_.verify_up_to(last_verified_size, share); });
    conclude();
    return std::move(result_);
  }

 private:
  // Gives the work that share of the budget that is left, unless the question is settled.
  void spend(double share, const std::function<void(Limits&)>& work) {
    if (search_.witness() || result_.holds() || limits_.stopped()) {
      return;
    }
    const auto left = std::chrono::duration_cast<Instant::duration>((end_ - limits_.now()) * share);
    Allowance allowance(limits_, limits_.now() + left);
    allowance.limits().threads = 1;  // With more, the work would differ from run to run.
    try {
      allowance.limits().throw_if_stopped();
      work(allowance.limits());
    } catch (const Interruption&) {
      // The next piece of work has its own share.
    }
  }

  void attempt(const ProofMethod& method, Limits& limits) {
    Proof found;
    try {
      found = method.attempt(claim_, limits);
    } catch (const Interruption&) {
      found.reason = out_of_work;
    }
    if (limits.stopped() && !found.reason.empty() && found.reason != out_of_work) {
      found.reason += fmt::format("; {}", out_of_work);
    }
    const auto& formula = claim_.setup.rules.message_formula;
    found.ruled_out.add_if(formula && found.bound && formula->allows(*found.bound),
                           ViolationKind::too_many_messages);
    Proof& all = result_.proof;
    const ViolationKinds unasked = ViolationKinds::all().without(result_.asked);
    if (!found.ruled_out.without(unasked).is_within(all.ruled_out)) {
      all.why.insert(all.why.end(), found.why.begin(), found.why.end());
      all.observed.add(found.observed);
    }
    all.ruled_out.add(found.ruled_out.without(unasked));
    all.ruled_out_unordered.add(found.ruled_out_unordered.without(unasked));
    all.bound = all.bound ? all.bound : found.bound;
    all.witness = all.witness ? all.witness : found.witness;
    all.suspect_rings.insert(all.suspect_rings.end(), found.suspect_rings.begin(),
                             found.suspect_rings.end());
    if (!found.reason.empty()) {
      result_.reasons.push_back(fmt::format("{}: {}", method.name, found.reason));
    }
  }

  void conclude() {
    Proof& proof = result_.proof;
    result_.checked_up_to = search_.checked_up_to();
    if (search_.witness()) {
      proof = {.witness = without_needless_steps(claim_.setup, *search_.witness())};
      const WitnessRun run = run_witness(claim_.setup, *proof.witness);
      result_.violation = run.violation;
      result_.error = run.error;
    } else if (!result_.holds()) {
      if (result_.asked.without(proof.ruled_out) ==
          ViolationKinds{ViolationKind::too_many_messages}) {
        result_.reasons = {
            "no ring that was tried passes the limit on messages, but a larger one may"};
      }
      proof.witness.reset();
      proof.reason = result_.reasons.empty() ? std::string(out_of_work)
                                             : fmt::format("{}", fmt::join(result_.reasons, "; "));
      result_.stopped_by = limits_.reason();
    }
    proof.observed.add(search_.observed());
  }

  const Claim& claim_;
  const Limits& limits_;
  Instant end_;
  CounterexampleSearch search_;
  ProveResult result_;
};

}  // namespace

ProveResult prove(const Claim& claim, Seconds budget, Limits& limits) {
  check_answerable(claim.setup,
                   {{.channels = claim.channels}, {.in_rounds = claim.setup.is_synchronous()}});
  if (limits.deadline.load() == Instant::max()) {
    limits.deadline = instant_after(time_limit_for(budget));
  }
  limits.keep_time_by_work();
  return Prover(claim, budget, limits).run();
}

}  // namespace ringbound
