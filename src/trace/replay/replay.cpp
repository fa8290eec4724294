#include "trace/replay/replay.hpp"

#include "trace/replay/claims.hpp"
#include "trace/replay/event_match.hpp"
#include "trace/replay/illegal.hpp"
#include "trace/replay/player.hpp"

namespace ringbound {
namespace {

class Replay {
 public:
  Replay(const Trace& trace, const Setup& setup)
      : trace_(trace),
        match_(*setup.algorithm),
        player_(make_player(trace.in_rounds, setup, trace.ring, coins_, match_)),
        execution_(player_->execution()) {}

  ReplayResult run(Limits& limits) {
    try {
      check(limits);
    } catch (const Illegal& illegal) {
      result_.run.violation = {ViolationKind::illegal_event, illegal.message, culprit_,
                               illegal.event};
    } catch (const Interruption&) {
      result_.run.stopped_by = limits.reason();
    }
    result_.run.counts = legal_counts_;
    result_.run.leaders = execution_.leaders();
    result_.run.observed = execution_.observed();
    result_.run.rounds = player_->last_eventful_round();
    return result_;
  }

 private:
  void check(Limits& limits) {
    ProofClaims proof(trace_);
    trace_.events.visit(limits, [&](const TraceEvent& event) {
      culprit_.assign(1, event.process);
      play(event);
      proof.follow(event, event.kind == EventKind::deliver ? player_->last_edge() : std::nullopt,
                   execution_.counts());
      legal_counts_ = execution_.counts();
      return true;
    });
    culprit_.clear();
    result_.open = proof.open_counts();
    const std::optional<Violation> found = judge();
    require_verdict(trace_, found, result_.has_ended);
    require_counts("counts", trace_.counts, execution_.counts());
    proof.finish();
    result_.run.violation = found;
  }

  void play(const TraceEvent& event) {
    if (event.index == trace_.loop) {
      player_->mark();
      coins_before_loop_ = execution_.counts().coins;
    }
    coins_.load(event.coins);
    match_.expect(event);
    try {
      player_->play(event);
    } catch (const Error& error) {
      if (error.kind != ErrorKind::exception) {
        throw;
      }
      refute(event.index, "the algorithm fails in event {}: {}", event.index, error.what());
    }
  }

  std::optional<Violation> judge() {
    if (trace_.loop && !trace_.truncated) {
      close_loop(*trace_.loop);
    }
    if (trace_.lemma &&
        (!trace_.violation || trace_.loop || trace_.violation->kind >= ViolationKind::asymmetry)) {
      result_.has_ended =
          player_->round_is_over() && !trace_.truncated && !trace_.stopped_by && !trace_.failure;
      return trace_.violation;
    }
    if (trace_.lemma != "symmetry") {
      require_distinct_ids();
    }
    result_.has_ended = player_->quiescent();
    if (result_.has_ended) {
      execution_.judge_end();
    }
    return execution_.violation();
  }

  void require_distinct_ids() const {
    try {
      require_distinct(trace_.ring.ids);
    } catch (const Error& repeat) {
      refute(0, "{}", repeat.what());
    }
  }

  void close_loop(std::uint64_t loop) {
    const std::uint64_t end = trace_.events.size();
    if (loop >= end || !player_->is_at_mark()) {
      refute(std::min(loop, end),
             "the events from {} on do not lead back to the configuration before them", loop);
    }
    result_.loop_draws_coins = execution_.counts().coins != coins_before_loop_;
    execution_.report(livelock(loop, end));
  }

  const Trace& trace_;
  RecordedCoins coins_;
  EventMatch match_;
  std::unique_ptr<Player> player_;
  Execution& execution_;
  Counts legal_counts_;
  std::vector<Position> culprit_;  // The process of the event that is being checked.
  std::uint64_t coins_before_loop_ = 0;
  ReplayResult result_;
};

}  // namespace

ReplayResult replay(const Trace& trace, const Setup& setup, Limits& limits) {
  return Replay(trace, setup).run(limits);
}

}  // namespace ringbound
