#include "explorer/prove/two_arcs/two_arcs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explorer/prove/two_arcs/checker/checker.hpp"
#include "explorer/prove/two_arcs/fixpoint.hpp"
#include "explorer/prove/two_arcs/suspects.hpp"
#include "explorer/prove/two_arcs/wording.hpp"

namespace ringbound::two_arcs {
namespace {

constexpr Premises premises{
    .traits = {Trait::unordered, Trait::wake, Trait::endless_runs},
    .actions = {ActionKind::start, ActionKind::deliver},
    .rules = rules_blind_to_interleaving,
    .features = {Feature::left, Feature::size, Feature::coin},
};

constexpr std::uint64_t most_steps = 100'000;
// For an attempt that can only add to a proof that there are never two leaders.
constexpr std::uint64_t most_steps_for_more = 5'000;
constexpr std::uint64_t most_steps_with_finer_views = 30'000;
constexpr std::size_t most_suspects = 24;

constexpr Facts facts_that_all_decide{Fact::others_decide_on_first_lap, Fact::others_end_decided};

ViolationKinds ruled_out_by(Facts facts, const Hypothesis& hypothesis, Winner required) {
  ViolationKinds kinds;
  for (const auto& [fact, kind] : facts_of_one_step) {
    kinds.add_if(facts.has(fact), kind);
  }
  const bool has_leader = facts.has(Fact::b_ends_as_leader);
  kinds.add_if(has_leader, ViolationKind::no_leader);
  kinds.add_if(
      facts.has(Fact::nobody_follows) || (has_leader && facts.has(Fact::others_end_following_b)),
      ViolationKind::disagreement);
  kinds.add_if(
      has_leader && facts.overlap(facts_that_all_decide.with({Fact::others_end_following_b})),
      ViolationKind::undecided);
  kinds.add_if(facts.has(Fact::every_run_ends), ViolationKind::livelock);
  kinds.add_if(facts.has(Fact::only_b_is_elected) && !hypothesis.among_initiators &&
                   required == hypothesis.winner,
               ViolationKind::wrong_winner);
  return kinds;
}

// Tries one hypothesis after another. Once one shows that only its B is elected, the others keep
// that B, so the facts of all can be put together.
class Attempts {
 public:
  Attempts(const Claim& claim, Limits& limits) : claim_(claim), limits_(limits) {}

  void run() {
    growth_ = guess_growth(claim_.setup, limits_);
    attempt_one_way_and_both({});
    attempt_one_way_and_both({.stops_rivals = true});
    if (!growth_.slopes.empty()) {
      attempt_with_processions();
      attempt_one_way_and_both({.counting = Counting::hops});
    }
    // A counter may be bounded after all, or lead to a failure on a large ring.
    const Findings* best = best_attempt();
    if (const auto goal = first_obstacle(best);
        goal && best->obstacles.at(*goal).rests_on_unknown) {
      is_over_ = is_refused_;
      Hypothesis hypothesis = best->certificate.hypothesis;
      hypothesis.counting = Counting::none;
      attempt(hypothesis, {most_steps, true, {*goal}});
    }
  }

  Proof conclude(std::string reason) {
    const Winner required = claim_.setup.rules.winner;
    proof_.ruled_out = ruled_out_by(facts_, chosen_, required);
    proof_.ruled_out_unordered = ruled_out_by(facts_on_any_channels_, chosen_, required);
    const Findings* best = best_attempt();
    if (const auto fact = first_obstacle(best)) {
      reason = best->obstacles.at(*fact).reason;
      add_suspects(attempts_.back());
      add_suspects(*best);
    } else if (!facts_.empty() && required != Winner::any &&
               !proof_.ruled_out.has(ViolationKind::wrong_winner)) {
      reason = "the winner is " + description_of_b(chosen_);
    }
    proof_.reason = std::move(reason);
    return proof_;
  }

 private:
  // The facts that the claim needs and that are not shown yet.
  Facts missing() const {
    const Specification& rules = claim_.setup.rules;
    Facts needed{Fact::only_b_is_elected};
    if (facts_.empty()) {
      return needed;
    }
    for (const auto& [fact, kind] : facts_of_one_step) {
      needed.add_if(rules.checks(kind), fact);
    }
    const bool must_agree =
        rules.checks(ViolationKind::disagreement) && !facts_.has(Fact::nobody_follows);
    const bool must_decide = rules.checks(ViolationKind::undecided);
    needed.add_if(must_agree || (must_decide && rules.everyone == Everyone::follows),
                  Fact::others_end_following_b);
    needed.add_if(must_decide && rules.everyone == Everyone::decides &&
                      !facts_.overlap(facts_that_all_decide),
                  Fact::others_end_decided);
    needed.add_if(must_agree || must_decide || rules.checks(ViolationKind::no_leader),
                  Fact::b_ends_as_leader);
    needed.add_if(rules.checks(ViolationKind::livelock), Fact::every_run_ends);
    return needed.without(facts_);
  }

  void attempt_one_way_and_both(Hypothesis hypothesis) {
    attempt_with_each_b(hypothesis);
    if (proof_.observed.has(Feature::left)) {
      hypothesis.both_ways = true;
      attempt_with_each_b(hypothesis);
    }
  }

  void attempt_with_processions() {
    const Port direction = proof_.observed.has(Feature::left) ? Port::left : Port::right;
    for (const Counting counting : {Counting::procession, Counting::short_procession}) {
      if (!claim_.setup.can_be_woken()) {
        attempt_with_each_b({.counting = counting, .direction = direction});
      }
    }
  }

  void attempt_with_each_b(Hypothesis hypothesis) {
    is_over_ = is_refused_;
    for (const bool among_initiators : {false, true}) {
      for (const Winner winner : {Winner::largest, Winner::smallest}) {
        hypothesis.winner = winner;
        hypothesis.among_initiators = among_initiators;
        if (facts_.empty()
                ? !among_initiators || claim_.setup.can_be_woken()
                : winner == chosen_.winner && among_initiators == chosen_.among_initiators) {
          attempt_with_each_owner(hypothesis);
        }
      }
    }
  }

  void attempt_with_each_owner(Hypothesis hypothesis) {
    attempt_on_both_channels(hypothesis);
    if (facts_.has(Fact::b_ends_as_leader) &&
        missing().overlap({Fact::others_end_following_b, Fact::others_end_decided})) {
      hypothesis.token_owner = Zone::a;
      attempt_on_both_channels(hypothesis);
    }
  }

  Facts goals_of(const Hypothesis& hypothesis) const {
    Facts goals = missing();
    if (hypothesis.token_owner == Zone::a) {
      return goals.without(
          Facts::all().without({Fact::others_end_following_b, Fact::others_end_decided}));
    }
    // Tokens both ways cost much, and are of no use without this.
    if (hypothesis.both_ways && goals.overlap({Fact::only_b_is_elected, Fact::b_ends_as_leader})) {
      return {Fact::b_ends_as_leader};
    }
    goals.add_if(goals.has(Fact::others_end_following_b), Fact::nobody_follows);
    goals.add_if(goals.has(Fact::others_end_decided), Fact::others_decide_on_first_lap);
    return goals;
  }

  void attempt_on_both_channels(Hypothesis hypothesis) {
    const bool is_finer =
        hypothesis.both_ways || hypothesis.stops_rivals || hypothesis.counting != Counting::none;
    Effort effort{is_finer ? most_steps_with_finer_views : most_steps, false, goals_of(hypothesis),
                  growth_};
    if (!hypothesis.has_procession()) {
      attempt(hypothesis, effort);
    }
    if (claim_.channels == Channels::fifo) {
      hypothesis.uses_fifo = true;
      effort.goals = goals_of(hypothesis);
      if (!facts_.empty() && !facts_.has(Fact::b_ends_as_leader) && !is_finer) {
        effort.most_steps = most_steps_for_more;
      }
      attempt(hypothesis, effort);
    }
  }

  void attempt(const Hypothesis& hypothesis, const Effort& effort) {
    if (is_over_ || missing().empty()) {
      return;
    }
    Findings findings = find_invariants(claim_.setup, hypothesis, effort, limits_);
    proof_.observed.add(findings.observed);
    is_over_ = findings.is_final;
    if (!findings.certificate.facts.is_within(facts_)) {
      accept(findings);
    }
    findings.certificate.invariants.clear();
    if (!effort.is_exact || !findings.is_final) {
      attempts_.push_back(std::move(findings));
    }
  }

  void accept(Findings& findings) {
    Certificate& certificate = findings.certificate;
    std::string_view refusal;
    if (!claim_.circumstances(findings.observed).are_within(premises)) {
      refusal = "it does not cover all that the algorithm does";
    } else if (!is_confirmed(claim_.setup, certificate, limits_)) {
      refusal = "the checker has rejected an invariant, which is a fault in ringbound";
    }
    if (!refusal.empty()) {
      certificate.facts = {};
      findings.obstacles = {{Fact::only_b_is_elected, {std::string(refusal)}}};
      findings.is_final = is_over_ = is_refused_ = true;
      return;
    }
    for (std::string& sentence : explanation(certificate, facts_)) {
      proof_.why.push_back(std::move(sentence));
    }
    chosen_ = certificate.hypothesis;
    facts_.add(certificate.facts);
    if (!chosen_.uses_fifo) {
      facts_on_any_channels_.add(certificate.facts);
    }
  }

  // The one that came nearest to a proof: by its facts, or else by how far it got.
  const Findings* best_attempt() const {
    const auto merit = [&](const Findings& findings) {
      const Facts facts = findings.certificate.facts;
      return std::tuple(
          std::ranges::count_if(enumerators<Fact>(), [&](Fact fact) { return facts.has(fact); }),
          findings.is_final, findings.steps);
    };
    const auto best = std::ranges::max_element(attempts_, {}, merit);
    return best == attempts_.end() ? nullptr : &*best;
  }

  std::optional<Fact> first_obstacle(const Findings* findings) const {
    for (const Fact fact : enumerators<Fact>()) {
      if (findings != nullptr && missing().has(fact) && findings->obstacles.contains(fact)) {
        return fact;
      }
    }
    return std::nullopt;
  }

  void add_suspects(const Findings& findings) {
    const auto add = [&](const Rings& rings) {
      Rings& suspects = proof_.suspect_rings;
      for (const auto& ring : rings) {
        if (suspects.size() < most_suspects && std::ranges::count(suspects, ring) == 0) {
          suspects.push_back(ring);
        }
      }
    };
    for (const auto& [fact, obstacle] : findings.obstacles) {
      if (!obstacle.chain.empty() && (facts_.empty() || missing().has(fact))) {
        add(rings_along(obstacle, findings.certificate.hypothesis.winner));
      }
    }
    for (const std::int64_t threshold : findings.thresholds) {
      add(rings_reaching(threshold));
    }
  }

  const Claim& claim_;
  Limits& limits_;
  Growth growth_;
  Proof proof_;
  std::vector<Findings> attempts_;
  bool is_over_ = false;  // For views of this kind.
  bool is_refused_ = false;
  Hypothesis chosen_;
  Facts facts_;
  Facts facts_on_any_channels_;
};

}  // namespace
}  // namespace ringbound::two_arcs

namespace ringbound {

Proof prove_by_two_arcs(const Claim& claim, Limits& limits) {
  if (!claim.circumstances().are_within(two_arcs::premises)) {
    return {.reason = "it covers only asynchronous elections on reliable links"};
  }
  two_arcs::Attempts attempts(claim, limits);
  try {
    attempts.run();
  } catch (const Interruption&) {
    return attempts.conclude(std::string(out_of_work));
  }
  return attempts.conclude("");
}

}  // namespace ringbound
