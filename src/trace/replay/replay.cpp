#include "trace/replay/replay.hpp"

#include <algorithm>

#include "model/lemmas/lemma_rules.hpp"
#include "trace/field.hpp"
#include "trace/replay/claims.hpp"
#include "trace/replay/event_match.hpp"
#include "trace/replay/lemma_claims.hpp"
#include "trace/replay/paste_claims.hpp"
#include "trace/replay/round_claims.hpp"

namespace ringbound {
namespace {

// With no events, only the other keys can tell.
bool is_in_rounds(const Trace& trace) {
  return trace.in_rounds ||
         (trace.events.size() == 0 && !trace.open &&
          (trace.lemma || trace.bound || !trace.active_rounds.empty() || !trace.classes.empty()));
}

void require_fitting_keys(const Trace& trace) {
  const bool has_order_keys = !trace.classes.empty() || !trace.active_rounds.empty();
  if (!is_in_rounds(trace) && (trace.lemma || has_order_keys)) {
    refute(0, "{} runs in rounds, but event 0 has no round",
           trace.lemma ? "a lemma check" : "a trace with `classes` or `active_rounds`");
  }
  if (is_in_rounds(trace) && (trace.open || !trace.pastes.empty())) {
    refute(0, "the trace has an open edge, but in rounds no message is held back");
  }
  if (trace.lemma == "symmetry") {
    return;
  }
  if (!trace.ring.swapped.empty() &&
      (trace.lemma || has_order_keys || trace.bound || !trace.pastes.empty())) {
    refute(0, "the proofs of the bounds need an oriented ring, but this has swapped ports");
  }
  if (!trace.ring.passive.empty() && (trace.lemma || has_order_keys || !trace.pastes.empty())) {
    refute(0, "the proofs of the bounds let every process start, but this lists its initiators");
  }
  try {
    require_distinct(trace.ring.ids);
  } catch (const Error& repeat) {
    refute(0, "{}", repeat.what());
  }
}

class Replay final : private EventSink {
 public:
  Replay(const Trace& trace, const Setup& setup, Limits& limits)
      : trace_(trace),
        setup_(trace.lemma ? with_lemma_rules(setup, !repeats_an_id(trace.ring)) : setup),
        limits_(limits),
        match_(*setup.algorithm),
        player_(make_player(is_in_rounds(trace), setup_, trace.ring, coins_, *this)),
        execution_(player_->execution()),
        rounds_(trace) {
    execution_.measure_every_cost();
  }

  ReplayResult run() {
    try {
      play_events();
      require_claims();
      require_legal_others();
    } catch (const FalseClaim& claim) {
      result_.run.violation = {ViolationKind::illegal_event, claim.message, culprit_, claim.event};
      result_.divergence.reset();
    } catch (const Interruption&) {
      result_.run.stopped_by = limits_.reason();
    }
    if (!has_played_all_) {
      note_outcome();
    }
    return result_;
  }

 private:
  // Steps past the last event of the trace have none to match.
  void record(const Event& event) override {
    if (!has_played_all_) {
      match_.record(event);
    }
    round_ = event.round.value_or(0);
    if (lemma_) {
      lemma_->record(event);
    }
  }

  void play_events() {
    require_fitting_keys(trace_);
    if (trace_.lemma) {
      lemma_.emplace(trace_, execution_, limits_);
    }
    if (const AsynchronousExecution* model = player_->asynchronous()) {
      pastes_.emplace(trace_, *model, limits_, result_.unchecked);
    }
    trace_.events.visit(limits_, [&](const TraceEvent& event) {
      culprit_.assign(1, event.process);
      const std::optional<Edge> crossed = play(event);
      if (pastes_) {
        pastes_->follow(event, crossed);
      } else if (player_->round_is_over()) {
        rounds_.end_round(round_, execution_.counts().sent);
        end_lemma_round();
      }
      if (execution_.counts().decisions.has_two_leaders() && !two_leaders_at_) {
        two_leaders_at_ = event.index;
      }
      result_.run.counts = execution_.counts();
      return true;
    });
    culprit_.clear();
    note_outcome();
    has_played_all_ = true;
  }

  std::optional<Edge> play(const TraceEvent& event) {
    if (event.index == trace_.loop) {
      player_->mark();
      before_loop_ = execution_.counts();
    }
    coins_.load(event.coins);
    match_.expect(event);
    for (const TraceSend& send : event.sends) {
      if (!trace_.ring.has_link(event.process, send.port)) {
        refute(event.index, "event {} sends on port {}, at which process {} has no edge",
               event.index, number(send.port), number(event.process));
      }
    }
    try {
      return player_->play(event);
    } catch (const Error& error) {
      if (error.kind != ErrorKind::exception) {
        throw;
      }
      refute(event.index, "the algorithm fails in event {}: {}", event.index, error.what());
    }
  }

  void end_lemma_round() {
    if (lemma_) {
      lemma_->end_round(round_);
    }
  }

  void note_outcome() {
    result_.run.costs = execution_.costs();
    result_.run.leaders = execution_.leaders();
    result_.run.outputs = execution_.outputs();
    result_.run.observed = execution_.observed();
    result_.run.rounds = player_->last_eventful_round();
    result_.open = pastes_ ? pastes_->open_counts() : std::nullopt;
  }

  void require_claims() {
    const std::optional<Violation> loop = closed_loop();
    result_.has_ended = player_->quiescent();
    if (result_.has_ended) {
      execution_.judge_end();
    }
    const std::optional<Violation>& broken = execution_.violation();
    const std::optional<Violation> found = lemma_ ? judge_lemma(loop) : broken ? broken : loop;
    if (!is_past_the_verdict(found)) {
      require_verdict(trace_, found, result_.has_ended || result_.run.loop, result_.unchecked);
    }
    if (found && !result_.rests_on_another_ring) {
      require_same_divergence(trace_, result_.divergence);
    }
    require_counts(trace_, "counts", result_.run.counts);
    require_same(*trace_.header,
                 {{"bits", result_.run.costs.bits}, {"wake", setup_.can_be_woken()}}, "",
                 trace_.events.size());
    if (pastes_) {
      pastes_->finish();
    } else if (trace_.lemma != "symmetry") {
      rounds_.finish(result_.run, limits_, result_.unchecked);
    }
    require_cause_of_end(trace_, *player_, result_.unchecked);
    result_.run.violation = found;
  }

  // State outside the fields depends on all that was run before, so it does not replay.
  void require_legal_others() {
    if (!Field(*trace_.header).find("argument")) {
      return;
    }
    std::string& unchecked = result_.unchecked["argument"];
    unchecked = "its sentences, and what they point at, are not checked";
    if (trace_.cause == name_of(DivergenceCause::hidden_state) && !trace_.others.empty()) {
      unchecked += ", nor are its other executions";
      return;
    }
    for (std::size_t index = 0; index < trace_.others.size(); ++index) {
      const ReplayResult other = Replay(trace_.others[index], setup_, limits_).run();
      limits_.throw_if_stopped();
      if (!other.is_legal()) {
        refute(trace_.events.size(), "in argument.executions[{}], {}", index,
               other.run.violation->message);
      }
      for (const auto& [key, reason] : other.unchecked) {
        result_.unchecked["argument.executions." + key] = reason;
      }
    }
  }

  // The `holds` of a lemma's trace vouches for no rule once the election has two leaders, nor for
  // `require` under symmetry. Replay still reports what it finds there.
  bool is_past_the_verdict(const std::optional<Violation>& found) {
    if (!lemma_ || !found || trace_.verdict != "holds" || trace_.violation ||
        lemma_->divergence()) {
      return false;
    }
    const bool is_past = (two_leaders_at_ && found->event >= two_leaders_at_ && !found->loop) ||
                         (trace_.lemma == "symmetry" && found->kind == ViolationKind::property);
    if (is_past) {
      result_.unchecked["verdict"] = "it is on the lemma, and does not cover the rule broken here";
    }
    return is_past;
  }

  // A lemma's trace may show a divergence and a broken rule, and claim either.
  std::optional<Violation> judge_lemma(const std::optional<Violation>& loop) {
    const std::optional<Violation>& claimed = trace_.violation;
    const bool claims_divergence = claimed && (claimed->kind == ViolationKind::dissimilar ||
                                               claimed->kind == ViolationKind::asymmetry);
    const bool is_whole = !trace_.truncated && !trace_.stopped_by && !trace_.failure;
    const bool is_at_last_event = claims_divergence && is_whole &&
                                  claimed->kind == ViolationKind::dissimilar &&
                                  claimed->event == trace_.events.size() - 1;
    if (is_at_last_event && trace_.lemma == "order" && claimed->processes.size() == 1 &&
        !lemma_->divergence() && !lemma_->compare_rings(limits_)) {
      result_.rests_on_another_ring = true;
      result_.unchecked["violation"] =
          "it compares this execution with one that is not in the trace; only `order` finds it "
          "afresh";
      return claimed;
    }
    const std::optional<Violation> broken = broken_lemma_rule(execution_);
    if (lemma_->divergence() && (claims_divergence || !broken)) {
      result_.divergence = lemma_->divergence();
      Violation found = result_.divergence->violation;
      // The synchronous adversary names no processes, and judges when the execution is over.
      if (claims_divergence && claimed->processes.empty() &&
          (is_at_last_event || (trace_.truncated && claimed->event >= trace_.events.size()))) {
        found.event = claimed->event;
      }
      return found;
    }
    if (broken || loop) {
      return broken ? broken : loop;
    }
    result_.has_ended = is_whole && (result_.has_ended || repeats_with_lemma_kept());
    if (trace_.lemma == "order" && trace_.verdict == "holds" &&
        result_.run.observed.has(Feature::value)) {
      result_.unchecked["verdict"] =
          "the algorithm reads values, and the order-equivalent rings are not in the trace";
    }
    return std::nullopt;
  }

  // A check ends once a configuration has come again, so one more lap is no longer than the trace.
  bool repeats_with_lemma_kept() {
    if (!player_->round_is_over()) {
      return false;
    }
    player_->mark();
    const std::uint64_t coins = execution_.counts().coins;
    for (std::uint64_t steps = 0; steps < trace_.events.size(); ++steps) {
      limits_.throw_if_stopped();
      if (!player_->step_on() || execution_.counts().coins != coins) {
        return false;
      }
      if (player_->round_is_over()) {
        end_lemma_round();
        if (lemma_->divergence() || player_->is_at_mark()) {
          return !lemma_->divergence();
        }
      }
    }
    return false;
  }

  std::optional<Violation> closed_loop() {
    if (trace_.loop && trace_.truncated) {
      result_.unchecked["loop"] = past_the_cut;
    }
    if (!trace_.loop || trace_.truncated) {
      return std::nullopt;
    }
    const std::uint64_t end = trace_.events.size();
    if (*trace_.loop >= end || !player_->is_at_mark()) {
      refute(std::min(*trace_.loop, end),
             "the events from {} on do not lead back to the configuration before them",
             *trace_.loop);
    }
    if (!lemma_ && !setup_.rules.checks(ViolationKind::livelock)) {
      if (execution_.counts().sent == before_loop_.sent || setup_.rules.allow_messages(unlimited)) {
        result_.run.loop = trace_.loop;
      }
      return std::nullopt;
    }
    result_.loop_draws_coins = execution_.counts().coins != before_loop_.coins;
    if (result_.loop_draws_coins) {
      result_.unchecked["violation"] =
          "the loop draws coins: this lap is possible, but only `verify` shows that no coins lead "
          "out of it";
    }
    const AsynchronousExecution* model = player_->asynchronous();
    return model != nullptr ? model->livelock_since(before_loop_) : livelock(*trace_.loop, end);
  }

  const Trace& trace_;
  const Setup setup_;
  Limits& limits_;
  RecordedCoins coins_;
  EventMatch match_;
  std::unique_ptr<Player> player_;
  Execution& execution_;
  RoundClaims rounds_;
  std::optional<LemmaClaims> lemma_;
  std::optional<PasteClaims> pastes_;
  Round round_ = 0;
  bool has_played_all_ = false;
  std::vector<Position> culprit_;  // The process of the event that is being checked.
  Counts before_loop_;
  std::optional<std::uint64_t> two_leaders_at_;
  ReplayResult result_;
};

}  // namespace

ReplayResult replay(const Trace& trace, const Setup& setup, Limits& limits) {
  return Replay(trace, setup, limits).run();
}

}  // namespace ringbound
