#include "model/lemmas/round_by_round.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/lemmas/lemma_rules.hpp"
#include "model/schedules/run.hpp"

namespace ringbound {
namespace {

// A check runs many rings, so the process and the event alone do not say where a handler failed.
Error with_ring_named(const Error& error, const Ring& ring) {
  constexpr std::size_t longest_named = 32;
  if (std::max(ring.size(), ring.edge_count()) > longest_named) {
    return error;
  }
  std::string network = "the ring ";
  if (ring.graph) {
    std::vector<std::string> edges;
    for (const auto& [first, second] : ring.graph->edges) {
      edges.push_back(fmt::format("{}-{}", number(first), number(second)));
    }
    network = fmt::format("the graph {} with the ids ", fmt::join(edges, ","));
  }
  std::vector<std::uint64_t> ids(ring.size());
  std::ranges::transform(ring.ids, ids.begin(), number<RawId>);
  Error named(error.kind, fmt::format("on {}{}: {}", network, fmt::join(ids, ","), error.what()));
  named.step = error.step;
  return named;
}

}  // namespace

RoundByRound::RoundByRound(const Setup& setup, const Ring& ring, const LemmaOptions& options,
                           const Limits& limits, EventSink* sink)
    : limits_(limits),
      sink_(sink),
      budget_(options.budget.value_or(default_budget(std::max(ring.size(), ring.edge_count())))),
      coins_(options.seed),
      rounds_(setup, ring, coins_, this),
      watch_(ring.size(), 0),
      log_(ring.size()) {}

bool RoundByRound::play(Round round) {
  log_.clear();
  if (round != next_round()) {
    return true;
  }
  try {
    return finish_round();
  } catch (const Interruption&) {
    stopped_by_ = limits_.reason();
    return false;
  } catch (const Error& error) {
    throw with_ring_named(error, execution().ring());
  }
}

std::optional<Violation> RoundByRound::broken_rule() const {
  if (std::optional<Violation> broken = broken_lemma_rule(execution())) {
    return broken;
  }
  return execution().observed().has(Feature::round) ? repetition_ : std::nullopt;
}

// An execution that repeats sends in every lap, so it is played on until it passes a message limit.
bool RoundByRound::is_exhausted() const {
  return next_round() == saturated_round ||
         (repetition_ && execution().setup().rules.allow_messages(unlimited));
}

bool RoundByRound::finish_round() {
  const Counts& counts = execution().counts();
  do {
    limits_.throw_if_stopped();
    if (counts.events == budget_) {
      stopped_by_ = Stop::budget;
      return false;
    }
    rounds_.step();
    if (counts.events == watch_.next_look() && !repetition_) {
      look_for_repetition();
    }
    // The round is then part of the configuration, so it is this round that repeats.
    if (repetition_ && execution().observed().has(Feature::round)) {
      return false;
    }
  } while (!rounds_.round_is_over());
  if (rounds_.quiescent()) {
    rounds_.execution().judge_end();
  }
  return true;
}

void RoundByRound::look_for_repetition() {
  const Counts& counts = execution().counts();
  Key key(*execution().setup().algorithm);
  rounds_.write(key);
  if (const auto loop = watch_.look(key.bytes(), counts)) {
    repetition_ = livelock(loop->events, counts.events);
  }
}

void RoundByRound::begin(const Ring& ring) {
  if (sink_ != nullptr) {
    sink_->begin(ring);
  }
}

void RoundByRound::record(const Event& event) {
  if (sink_ != nullptr) {
    sink_->record(event);
  }
  log_.record(event);
}

}  // namespace ringbound
