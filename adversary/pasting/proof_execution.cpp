#include "adversary/pasting/proof_execution.hpp"

#include <algorithm>

#include "model/pasting_bound.hpp"
#include "model/recording.hpp"
#include "model/schedules/open_execution.hpp"

namespace ringbound {
namespace {

// Thrown where a rule is broken or the steps run out.
struct Halt {
  Stop stop;
};

class SinkSwitch final : public EventSink {
 public:
  explicit SinkSwitch(EventSink* first) : target(first) {}
  void begin(const Ring& ring) override { target->begin(ring); }
  void record(const Event& event) override { target->record(event); }

  EventSink* target;
};

class ProofExecution {
 public:
  ProofExecution(const Setup& setup, const PasteTree& tree, std::span<const Leaf> ring,
                 std::uint64_t seed, std::uint64_t budget, Limits& limits, PasteObserver* observer)
      : tree_(tree),
        budget_(budget),
        limits_(limits),
        observer_(observer),
        coins_(seed, coin_streams_of(ring)),
        sink_(observer != nullptr ? &observer->events() : nullptr),
        execution_(setup, {ids_of(ring)}, coins_, observer != nullptr ? &sink_ : nullptr) {}

  Outcome run() {
    try {
      execute();
      return outcome_of(execution_, open_, Stop::none);
    } catch (const Halt& halt) {
      return outcome_of(execution_, open_, halt.stop);
    } catch (const Interruption&) {
      return outcome_of(execution_, open_, limits_.reason());
    }
  }

 private:
  void execute() {
    Line line;
    for (const Span span : tree_.lines) {
      line = up_to_last_quota(span, position_at(span.first));
      settle(line);
    }
    if (!tree_.closes()) {
      return;
    }
    open_ = execution_.counts();
    execution_.close(line);
    settle(line);
    execution_.judge_end();
  }

  Line up_to_last_quota(Span span, Position first) {
    if (span.length == 1) {
      Line line = execution_.start_line(first);
      end_if(limits_.reason());
      return line;
    }
    const auto [left_span, right_span] = tree_.halves_of(span);
    const std::uint32_t boundary = number(first) + left_span.length;
    TracedPaste paste{first, span.length, Edge{boundary - 1}, tree_.paste_of(span), {events()}};
    Line left = up_to_last_quota(left_span, first);
    paste.stages[1] = events();
    Line right = up_to_last_quota(right_span, position_at(boundary));
    paste.stages[2] = events();
    settle(left);
    settle(right);
    paste.stages[3] = events();
    record_rejected(paste.trials, left, right);
    Line line = execution_.paste(std::move(left), std::move(right));
    const Stop stop = execution_.advance(line, std::min(quota(span.length), steps_left()), limits_);
    paste.stages[4] = events();
    if (observer_ != nullptr) {
      observer_->pasted(paste);
    }
    end_if(stop == Stop::budget && steps_left() > 0 ? Stop::none : stop);
    return line;
  }

  void record_rejected(const Paste& trials, const Line& left, const Line& right) {
    EventSink* aside =
        observer_ != nullptr ? observer_->rejected_events(tree_.whole().length) : nullptr;
    if (aside != nullptr && trials.rejected) {
      std::swap(sink_.target, aside);
      execution_.try_paste(right, left, rejected_, trials.rejected->delivered, limits_);
      std::swap(sink_.target, aside);
    }
  }

  void settle(Line& line) { end_if(execution_.advance(line, steps_left(), limits_)); }

  void end_if(Stop stop) const {
    if (stop != Stop::none || execution_.violation()) {
      throw Halt{stop};
    }
  }

  std::uint64_t events() const { return execution_.counts().events; }
  std::uint64_t steps_left() const { return budget_ - std::min(budget_, events()); }

  const PasteTree& tree_;
  std::uint64_t budget_;
  Limits& limits_;
  PasteObserver* observer_;
  SeededCoins coins_;
  SinkSwitch sink_;
  OpenExecution execution_;
  Trial rejected_;
  std::optional<Counts> open_;
};

// Lets the rejected trial of the last paste follow the other events.
class LastTrialObserver final : public PasteObserver {
 public:
  using PasteObserver::PasteObserver;

  EventSink* rejected_events(std::size_t ring_size) override {
    return ++pastes_ == ring_size - 1 ? &events() : nullptr;
  }

 private:
  std::size_t pastes_ = 0;
};

}  // namespace

Outcome outcome_of(const Execution& execution, std::optional<Counts> before_closing, Stop stop) {
  const Counts& counts = execution.counts();
  // A line that loops is no whole execution.
  const std::optional<std::uint64_t> loop = before_closing ? execution.loop() : std::nullopt;
  return {{counts,
           execution.leaders(),
           execution.observed(),
           std::nullopt,
           execution.violation(),
           execution.violation() || loop ? Stop::none : stop,
           {},
           {},
           loop},
          before_closing.value_or(counts),
          before_closing ? std::optional(counts) : std::nullopt};
}

Outcome execute_pastes(const Setup& setup, const PasteTree& tree, std::uint64_t seed,
                       std::uint64_t budget, Limits& limits, PasteObserver* observer) {
  return ProofExecution(setup, tree, tree.arrangement(), seed, budget, limits, observer).run();
}

std::shared_ptr<const Recording> record_pastes(const Setup& setup, const PasteTree& tree,
                                               const Outcome& outcome, std::uint64_t seed,
                                               Limits& limits) {
  if (outcome.counts.events > most_events_of_another_execution) {
    return nullptr;
  }
  const auto recording = std::make_shared<Recording>();
  PasteObserver observer(*recording);
  execute_pastes(setup, tree, seed, outcome.counts.events, limits, &observer);
  return limits.stopped() ? nullptr : recording;
}

std::shared_ptr<const Recording> record_last_rejected_trial(const Setup& setup,
                                                            const PasteTree& tree,
                                                            std::uint64_t seed, Limits& limits) {
  const Span whole = tree.whole();
  if (whole.length < 2 || whole.length > largest_ring_with_rejected_events ||
      tree.events() > most_events_of_another_execution) {
    return nullptr;
  }
  const auto recording = std::make_shared<Recording>();
  LastTrialObserver observer(*recording);
  // No step is left for the kept trial.
  execute_pastes(setup, tree, seed, tree.events() - tree.paste_of(whole).kept.delivered, limits,
                 &observer);
  return limits.stopped() ? nullptr : recording;
}

}  // namespace ringbound
