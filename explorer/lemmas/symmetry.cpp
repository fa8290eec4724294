#include "explorer/lemmas/symmetry.hpp"

#include <fmt/core.h>

#include "explorer/lemmas/equivalence.hpp"
#include "explorer/lemmas/survey.hpp"

namespace ringbound {
namespace {

// A process's share of the configuration, but for its fields.
void write_deeds(const WatchedRounds& rounds, Position position, abi::FieldWriter& writer) {
  const Deeds& deeds = rounds.deeds(position);
  writer.begin_record();
  writer.key("decision");
  writer.id(rounds.execution().process(position).decision);
  writer.key("sends");
  writer.begin_list();
  for (const Send& send : deeds.sends) {
    writer.begin_record();
    writer.key("port");
    writer.text(name_of(send.port));
    writer.key("body");
    rounds.execution().setup().algorithm->write_message(send.body, writer);
    writer.end_record();
  }
  writer.end_list();
  writer.key("alarms");
  writer.begin_list();
  for (const Round due : deeds.alarms) {
    writer.integer(false, due);
  }
  writer.end_list();
  writer.end_record();
}

void write_fields(const WatchedRounds& rounds, Position position, abi::FieldWriter& writer) {
  const Execution& execution = rounds.execution();
  execution.setup().algorithm->write_state(execution.process(position).state, writer);
}

// All was equal before this round, so the cause lies in the two processes' own steps.
std::optional<Asymmetry> find_asymmetry(const WatchedRounds& rounds, Round round,
                                        const std::vector<Position>& twins) {
  Key own(*rounds.execution().setup().algorithm);
  Key other(*rounds.execution().setup().algorithm);
  for (const Position position : rounds.stepped()) {
    const Position first = std::min(position, twins[number(position)]);
    const Position second = std::max(position, twins[number(position)]);
    for (const auto write : {write_fields, write_deeds}) {
      own.clear();
      other.clear();
      write(rounds, first, own);
      write(rounds, second, other);
      if (own.bytes() != other.bytes()) {
        const bool coins_differ = rounds.deeds(first).coins != rounds.deeds(second).coins;
        return Asymmetry{round, first, second,
                         find_difference(std::bind_front(write, std::cref(rounds), first),
                                         std::bind_front(write, std::cref(rounds), second)),
                         coins_differ ? Cause::coin : Cause::hidden_state};
      }
    }
  }
  return std::nullopt;
}

Violation violation_of(const Asymmetry& asymmetry, const Execution& execution) {
  const Difference& difference = asymmetry.difference;
  return {
      ViolationKind::asymmetry,
      fmt::format("in round {} the equivalent processes {} and {} differ in `{}` ({} against "
                  "{}): {}",
                  asymmetry.round, number(asymmetry.first), number(asymmetry.second),
                  difference.field, difference.first, difference.second,
                  asymmetry.cause == Cause::coin ? "they drew different coins"
                                                 : "the algorithm keeps state outside its fields"),
      {asymmetry.first, asymmetry.second},
      execution.counts().events - 1};
}

void note_elections(SymmetryRun& run, const WatchedRounds& rounds) {
  for (const Position position : rounds.stepped()) {
    if (rounds.deeds(position).decided && rounds.execution().process(position).is_leader()) {
      run.first_election = run.leaders++ == 0 ? run.last_round : run.first_election;
      run.last_election = run.last_round;
    }
  }
}

SymmetryRun run_symmetric(WatchedRounds&& rounds, const Classes& classes) {
  const Execution& execution = rounds.execution();
  const std::vector<Position> twins = twins_of(classes);
  SymmetryRun run{execution.ring(), classes};
  while (!rounds.is_exhausted() && !run.violation) {
    run.last_round = rounds.next_round();
    if (!rounds.play(run.last_round)) {
      run.violation = rounds.stopped_by() == Stop::none ? rounds.repetition() : std::nullopt;
      break;
    }
    note_elections(run, rounds);
    run.asymmetry = find_asymmetry(rounds, run.last_round, twins);
    if (run.asymmetry) {
      run.violation = violation_of(*run.asymmetry, execution);
    }
    if (execution.violation() && is_extra_rule(execution.violation()->kind)) {
      run.asymmetry.reset();
      run.violation = execution.violation();
    }
  }
  run.observed = execution.observed();
  run.repeats = rounds.repetition().has_value();
  run.stopped_by = rounds.stopped_by();
  return run;
}

struct SymmetryLemma {
  using Finding = SymmetryRun;

  std::optional<Ring> next_ring() const { return rings(); }

  SymmetryRun check(const Ring& ring, std::uint64_t /*index*/, EventSink* sink) const {
    const Classes classes = equivalence_classes(ring);
    for (std::uint64_t attempt = 0;; ++attempt) {
      const LemmaOptions reseeded{options.seed + attempt, options.budget};
      SymmetryRun run = run_symmetric(WatchedRounds(setup, ring, reseeded, limits, sink), classes);
      if (run.is_final() || !run.observed.has(Feature::coin) || attempt + 1 == symmetry_coin_runs) {
        return run;
      }
    }
  }

  void accept(SymmetryRun run) {
    result.observed.add(run.observed);
    if (!run.is_final()) {
      ++result.rings;
      result.several_leaders += run.leaders > 1 ? 1 : 0;
      result.no_leader += run.leaders == 0 ? 1 : 0;
      result.repeating += run.repeats ? 1 : 0;
    }
    if (run.is_final() || !result.shown) {
      result.shown = std::move(run);
    }
  }

  const Setup& setup;
  const RingSource& rings;
  const LemmaOptions& options;
  const Limits& limits;
  SymmetryResult result = {};
};

}  // namespace

SymmetryResult check_symmetry(const Setup& setup, const RingSource& rings,
                              const LemmaOptions& options, Limits& limits, EventSink* sink) {
  SymmetryLemma lemma{setup, rings, options, limits};
  Survey(lemma, limits, sink).run();
  return std::move(lemma.result);
}

}  // namespace ringbound
