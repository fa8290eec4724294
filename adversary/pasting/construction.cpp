#include "adversary/pasting/construction.hpp"

#include <tuple>

#include "adversary/pasting/budget.hpp"
#include "adversary/pasting/evidence.hpp"
#include "model/pasting_bound.hpp"
#include "model/schedules/open_execution.hpp"

namespace ringbound {
namespace {

// Thrown to leave the recursion before the whole line is built.
struct EarlyEnd {
  Ending ending;
  Stop stop = Stop::none;
};

TrialCounts gain_of(const Trial& trial) {
  return {trial.delivered, trial.sent, trial.arc};
}

class Paster {
 public:
  Paster(const Setup& setup, std::vector<Leaf> leaves, Keeping keeping, std::uint64_t seed,
         std::optional<std::uint64_t> budget, Limits& limits)
      : keeping_(keeping),
        seed_(seed),
        budget_(leaves.size(), budget),
        limits_(limits),
        coins_(seed, coin_streams_of(leaves)),
        execution_(setup, {ids_of(leaves)}, coins_),
        result_{PasteTree(std::move(leaves)), Ending::line} {}

  Construction run() && {
    Stop stop = Stop::none;
    try {
      stop = close(build(result_.tree.whole()));
    } catch (const EarlyEnd& end) {
      result_.ending = end.ending;
      stop = end.stop;
    } catch (const Interruption&) {
      result_.ending = before_closing_ ? Ending::closing : Ending::stopped;
      stop = limits_.reason();
    } catch (const Error& error) {
      result_.error = error;
    }
    result_.outcome = outcome_of(execution_, before_closing_, stop);
    return with_evidence(std::move(result_), execution_, current_);
  }

 private:
  // The induction: a quiescent line in which at least T(length) messages have been delivered.
  Line build(Span span) {
    if (span.length == 1) {
      return start(span);
    }
    Line a = build(span.first_half());
    Line b = build(span.second_half());
    current_ = span;

    try_paste(a, b, ab_);
    if (!ab_.stands) {
      try_paste(b, a, ba_);
    }
    Line line = ab_.stands || merit(ab_) >= merit(ba_) ? keep(a, b, ab_) : keep(b, a, ba_);
    if (paste().kept.delivered < quota(span.length)) {
      refute_missed_quota();
    }
    refute_any_leader();
    return line;
  }

  Line start(Span leaf) {
    current_ = leaf;
    Line line = execution_.start_line(position_at(leaf.first));
    budget_.spend(1);
    if (execution_.violation()) {
      throw EarlyEnd{Ending::line};
    }
    limits_.throw_if_stopped();
    refute_any_leader();
    return line;
  }

  // If the trial does not go quiet and keep the rules, it is made real and ends the construction.
  void try_paste(Line& left, Line& right, Trial& trial) {
    // Written down first, so that the tree leads to a handler that fails in this trial.
    if (&trial == &ba_) {
      paste() = {.rejected = gain_of(ab_), .swapped = true};
    }
    const bool may_stand = keeping_ == Keeping::first_that_will_do && &trial == &ab_ &&
                           current_.length < result_.tree.whole().length;
    execution_.try_paste(left, right, trial, budget_.for_trial(current_.length), limits_,
                         may_stand ? quota(current_.length) : unlimited);
    budget_.spend(trial.delivered);
    paste().kept = gain_of(trial);
    if (!trial.violation() && trial.stopped_by == Stop::none) {
      return;
    }
    const bool is_restless = trial.stopped_by == Stop::budget && !budget_.is_spent();
    const Ending unfinished = is_restless ? Ending::restless_line : Ending::stopped;
    const EarlyEnd end{trial.violation() ? Ending::line : unfinished, trial.stopped_by};
    execution_.keep(trial, std::move(left), std::move(right));
    throw end;
  }

  // A leader in a line is fatal if the line can be cloned. Otherwise the quota comes first. If it
  // is missed, holding on to a leader makes sure that only one chain of pastes falls short.
  std::tuple<bool, bool, bool, bool, std::uint64_t, std::uint64_t> merit(const Trial& trial) const {
    const bool has_leader = trial.counts().decisions.has_leader();
    const bool meets_quota = trial.delivered >= quota(current_.length);
    const bool keeps_order = keeping_ != Keeping::costlier && &trial == &ab_;
    return {has_leader && can_clone(),
            meets_quota,
            has_leader && !meets_quota,
            keeps_order,
            trial.sent,
            trial.delivered};
  }

  Line keep(Line& left, Line& right, Trial& trial) {
    const bool swapped = &trial == &ba_;
    paste() = {gain_of(trial),
               trial.stands ? std::nullopt : std::optional(gain_of(swapped ? ab_ : ba_)), swapped};
    return execution_.keep(trial, std::move(left), std::move(right));
  }

  // The two trials do not touch, so together they are a whole execution on the ring of A and B. Its
  // closing run is the rejected trial again, and so it too ends within the quota.
  void refute_missed_quota() {
    if (!is_uniform(execution_.observed())) {
      return;
    }
    const PasteTree ring = result_.tree.excerpt(std::array{current_});
    const std::uint64_t steps = ring.events() + quota(current_.length);
    if (execute_pastes(execution_.setup(), ring, seed_, steps, limits_).violation) {
      throw EarlyEnd{Ending::missed_quota};
    }
    limits_.throw_if_stopped();
    result_.shortfall += quota(current_.length) - paste().kept.delivered;
  }

  // A line that elects while its edge is open does so again as an order-equivalent copy beside it.
  void refute_any_leader() const {
    if (execution_.counts().decisions.has_leader() && can_clone()) {
      throw EarlyEnd{Ending::cloned_leader};
    }
  }

  Stop close(Line line) {
    result_.ending = Ending::closing;
    before_closing_ = execution_.counts();
    execution_.close(line);
    const Stop stop = execution_.advance(line, budget_.for_closing(), limits_);
    if (stop == Stop::none) {
      execution_.judge_end();
    }
    return stop;
  }

  bool can_clone() const {
    return is_uniform(execution_.observed()) && !execution_.observed().has(Feature::value) &&
           execution_.setup().rules.checks(ViolationKind::two_leaders);
  }
  Paste& paste() { return result_.tree.paste_of(current_); }

  Keeping keeping_;
  std::uint64_t seed_;
  Budget budget_;
  Limits& limits_;
  SeededCoins coins_;
  OpenExecution execution_;
  Construction result_;
  Trial ab_;
  Trial ba_;
  Span current_;  // The line that is being made.
  std::optional<Counts> before_closing_;
};

}  // namespace

Construction construct(const Setup& setup, std::vector<Leaf> leaves, Keeping keeping,
                       std::uint64_t seed, std::optional<std::uint64_t> budget, Limits& limits) {
  limits.reserve(leaves.size() * (2 * sizeof(Process) + sizeof(Paste) + sizeof(Leaf)));
  return Paster(setup, std::move(leaves), keeping, seed, budget, limits).run();
}

}  // namespace ringbound
