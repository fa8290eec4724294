#include "explorer/lemmas/order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "explorer/lemmas/ring_pipeline.hpp"
#include "model/id_sets.hpp"
#include "model/lemmas/lemma_rules.hpp"
#include "model/lemmas/similarity.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

std::vector<RawId> random_ids_like(std::vector<RawId> ranks, std::uint64_t most, Random random) {
  std::vector<std::uint64_t> values(ranks.size());
  std::ranges::generate(values, [&] { return random.below(most - ranks.size()); });
  std::ranges::sort(values);
  for (RawId& id : ranks) {
    id = RawId{values[to_size(number(id) - 1)] + number(id)};
  }
  return ranks;
}

// The other sets of values, in the order of `ids`.
std::vector<std::vector<RawId>> order_equivalent_rings(const std::vector<RawId>& ids,
                                                       std::optional<std::uint64_t> max_id,
                                                       Random random) {
  std::vector<std::uint64_t> values(ids.size());
  std::ranges::transform(ids, values.begin(), number<RawId>);
  const std::vector<RawId> ranks = ranks_of(values);
  std::vector<std::vector<RawId>> rings = small_id_sets(ids.size(), max_id);
  for (std::vector<RawId>& ring : rings) {
    ring = draw_from(ring, ranks);
  }
  if (const std::uint64_t most = max_id.value_or(largest_id); most > ids.size()) {
    rings.push_back(random_ids_like(ranks, most, random));
  }
  std::erase(rings, ids);
  return rings;
}

// Executions on order-equivalent rings, played side by side. The first is the original.
class Lockstep {
 public:
  // `shown`, if it is not null, gets the original, or the execution that breaks a rule or fails.
  Lockstep(const Setup& setup, const Ring& ring, const LemmaOptions& options, const Limits& limits,
           Recording* shown)
      : shown_(shown) {
    executions_.emplace_back(setup, ring, options, limits, shown);
    for (std::vector<RawId>& ids :
         order_equivalent_rings(ring.ids, setup.max_id, Random(~options.seed))) {
      executions_.emplace_back(setup, Ring{std::move(ids)}, options, limits,
                               shown != nullptr ? &recorded_copies_.emplace_back() : nullptr);
    }
  }

  OrderRun compare() {
    const RoundByRound& original = executions_.front();
    OrderRun run{original.execution().ring().ids};
    NeighbourhoodComparison neighbourhoods(original.execution(), original.log());
    RingComparison rings(original);
    std::for_each(executions_.begin() + 1, executions_.end(),
                  [&](const RoundByRound& copy) { rings.add(copy); });
    while (!run.violation && !std::ranges::all_of(executions_, &RoundByRound::is_exhausted)) {
      const Round round = next_round();
      if (!play(round, run)) {
        break;
      }
      run.divergence = neighbourhoods.compare(round);
      if (!run.divergence) {
        run.divergence = rings.compare(round);
      }
      if (run.divergence) {
        run.violation = run.divergence->violation;
      }
    }
    for (const RoundByRound& rounds : executions_) {
      run.observed.add(rounds.execution().observed());
      run.stopped_by = run.stopped_by == Stop::none ? rounds.stopped_by() : run.stopped_by;
    }
    run.active_rounds = neighbourhoods.active_rounds();
    run.fault =
        original.execution().violation() ? original.execution().violation() : original.repetition();
    if (run.violation && !run.divergence) {
      return run;
    }
    run.counts = original.execution().counts();
    run.leaders = original.execution().leaders();
    note_other_ring(run);
    return run;
  }

  // An execution keeps only its first violation, so a wrong election may hide a broken rule.
  bool may_hide_a_rule() const {
    return std::ranges::any_of(executions_, [](const RoundByRound& rounds) {
      return rounds.execution().violation().has_value();
    });
  }

 private:
  Round next_round() const {
    return std::ranges::min_element(executions_, {}, &RoundByRound::next_round)->next_round();
  }

  // Returns whether all came to the end of the round, and none broke a rule.
  bool play(Round round, OrderRun& run) {
    for (std::size_t index = 0; index < executions_.size(); ++index) {
      RoundByRound& rounds = executions_[index];
      bool is_over = false;
      try {
        is_over = rounds.play(round);
      } catch (const Error&) {
        show(index);
        throw;
      }
      run.violation = rounds.broken_rule();
      if (run.violation) {
        run.ids = rounds.execution().ring().ids;
        run.counts = rounds.execution().counts();
        show(index);
      }
      if (run.violation || !is_over) {
        return false;
      }
    }
    return true;
  }

  void note_other_ring(OrderRun& run) {
    if (executions_.size() == 1) {
      return;  // --max-id leaves no other ids.
    }
    // The last ring has random ids, which are too long to read.
    std::size_t index = std::max<std::size_t>(executions_.size() - 2, 1);
    for (std::size_t copy = 1; run.divergence && copy < executions_.size(); ++copy) {
      index =
          executions_[copy].execution().ring().ids == run.divergence->stretches[1] ? copy : index;
    }
    run.other_ids = executions_[index].execution().ring().ids;
    run.other_events = executions_[index].execution().counts().events;
    if (shown_ != nullptr) {
      run.other = std::make_shared<Recording>(std::move(recorded_copies_[index - 1]));
    }
  }

  void show(std::size_t index) {
    if (shown_ != nullptr && index > 0) {
      *shown_ = std::move(recorded_copies_[index - 1]);
    }
  }

  Recording* shown_;
  std::deque<Recording> recorded_copies_;
  std::deque<RoundByRound> executions_;
};

struct OrderLemma {
  using Finding = OrderRun;

  // The first id stays in its place, so that no ring comes again as a rotation.
  std::optional<Ring> next_ring() {
    if (upcoming.empty()) {
      return std::nullopt;
    }
    Ring ring{upcoming};
    if (!tries_all || !std::next_permutation(upcoming.begin() + 1, upcoming.end())) {
      upcoming.clear();
    }
    return ring;
  }

  OrderRun check(const Ring& ring, std::uint64_t index, Recording* shown) const {
    limits.reserve((all_id_sets.size() + 1) * ring.size() * RoundByRound::bytes_for_a_process);
    const LemmaOptions reseeded{options.seed + index, options.budget};
    std::optional<Lockstep> lockstep(std::in_place, setup, ring, reseeded, limits, shown);
    OrderRun run = lockstep->compare();
    if (!run.violation && !limits.stopped() && lockstep->may_hide_a_rule()) {
      const std::optional<Violation> fault = run.fault;
      run = lockstep.emplace(past_wrong_elections, ring, reseeded, limits, shown).compare();
      run.fault = fault;
    }
    return run;
  }

  void accept(OrderRun run) {
    result.observed.add(run.observed);
    if (!run.is_final()) {
      ++result.rings;
      if (run.fault && result.wrong_elections++ == 0) {
        result.first_wrong = run;
      }
    }
    if (run.is_final() || result.rings == 1) {
      result.shown = std::move(run);
    }
  }

  const Setup& setup;
  const LemmaOptions& options;
  Limits& limits;
  bool tries_all;
  std::vector<RawId> upcoming;
  Setup past_wrong_elections = with_lemma_rules(setup);
  OrderResult result = {};
};

}  // namespace

OrderResult check_order(const Setup& setup, std::size_t size, const std::vector<RawId>& ids,
                        const LemmaOptions& options, Limits& limits, EventSink* sink) {
  if (ids.empty() && size > largest_ordered_ring) {
    throw Error(ErrorKind::usage,
                fmt::format("all (n-1)! arrangements are tried only up to n = {}; take a smaller "
                            "ring, or one ring with --ids",
                            largest_ordered_ring));
  }
  OrderLemma lemma{setup, options, limits, ids.empty(),
                   ids.empty() ? arrange_ids(size, IdOrder::increasing) : ids};
  RingPipeline(lemma, limits, sink).run();
  return std::move(lemma.result);
}

}  // namespace ringbound
