#include "adversary/worst/worst_case.hpp"

#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>

#include <algorithm>
#include <bit>

#include "adversary/pasting/choice.hpp"
#include "adversary/synchronous/symmetric_ring.hpp"
#include "adversary/worst/annealing.hpp"
#include "adversary/worst/fixed_search.hpp"
#include "adversary/worst/graph_moves.hpp"
#include "adversary/worst/lines/pivots.hpp"
#include "adversary/worst/lines/pool.hpp"
#include "adversary/worst/plan_ranking.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

constexpr std::uint64_t shortest_cooling = 32;
constexpr std::uint64_t longest_cooling_per_process = 256;
// The arithmetic for pivots takes time that is quadratic in the size.
constexpr std::size_t largest_ring_for_pivots = 1 << 16;
constexpr std::size_t largest_ring_for_the_adversarys_pivots = 1 << 12;
constexpr std::uint64_t steps_of_a_random_plan = 4000;

// With --iterations it must not depend on the threads. More chains each get less far, so there are
// many only where there are iterations to spare.
std::uint64_t count_chains(const WorstOptions& options, unsigned free_threads) {
  if (!options.iterations) {
    return std::max(free_threads, 1U);
  }
  return std::clamp<std::uint64_t>(
      *options.iterations / (4 * longest_cooling_per_process * options.size), 2, 256);
}

Conditions conditions_of(const Setup& setup, const WorstOptions& options) {
  require_plain_for_time(setup);
  const bool in_rounds = options.in_rounds || setup.is_synchronous();
  if (in_rounds) {
    require_fifo_in_rounds(options.channels);
  }
  return {setup, in_rounds ? Schedules::rounds : Schedules::any, options, options.seed,
          options.budget};
}

}  // namespace

WorstSearch::WorstSearch(const Setup& setup, WorstOptions options, Limits& limits)
    : options_(std::move(options)),
      limits_(limits),
      evaluator_(conditions_of(setup, options_), limits.hand_over_time_limit()) {
  if (setup.is_anonymous()) {
    options_.ids = options_.draw(setup, options_.seed).ids;
  }
  try {
    set_out();
  } catch (const Interruption&) {
    // What has been found so far stands.
  }
  limits_.count_work_in("executions");
}

WorstSearch::~WorstSearch() = default;

void WorstSearch::set_out() {
  if (options_.graphs) {
    return set_out_on_graphs();
  }
  if (options_.ids.empty() && evaluator_.conditions.is_plain_election() &&
      evaluator_.conditions.schedules != Schedules::rounds) {
    return set_out_from_adversary();
  }
  const bool is_given = !options_.ids.empty();
  first_sent_ =
      evaluator_
          .evaluate(candidate_of(is_given ? options_.ids : most_symmetric_ring(options_.size).ids))
          .result.counts.sent;
  limits_.may_be_abandoned = false;  // From here on there is a result to report.
  if (!is_given) {
    try_other_rings({}, false);
  }
}

void WorstSearch::set_out_on_graphs() {
  std::vector<std::vector<RawId>> arrangements(options_.ids.empty() ? 0 : 1, options_.ids);
  for (const IdOrder order :
       std::span(all_id_orders).first(options_.ids.empty() ? all_id_orders.size() : 0)) {
    arrangements.push_back(arrange_ids(options_.size, order, options_.seed));
  }
  for (const std::vector<RawId>& ids : arrangements) {
    for (Candidate& candidate : first_on_graphs(evaluator_.conditions, ids)) {
      if (evaluator_.has_fault() || evaluator_.best().result.loop) {
        return;
      }
      const bool is_first = evaluator_.best().size() == 0;
      const std::uint64_t sent = evaluator_.evaluate(std::move(candidate)).result.counts.sent;
      first_sent_ = is_first ? sent : first_sent_;
      limits_.may_be_abandoned = false;  // From here on there is a result to report.
    }
  }
}

// The adversary tries pivots only on a small ring. Where they beat every rule there, they come
// first, since with slow steps the time may not last for both.
void WorstSearch::try_pivots_first() {
  constexpr std::size_t small = 256;
  const std::size_t size = options_.size;
  const std::uint64_t work = fixed_work(small);
  Evaluator smaller = evaluator_.for_smaller_rings(work);
  const std::vector<CostedPlan> plans =
      evaluate_plans(rank_plans(simple_plans(), small, work / 3, smaller), small, work, smaller);
  if (smaller.has_fault() || smaller.behaviour.fails_at || !can_use_lines(smaller)) {
    return;
  }
  try_pivots(smaller);
  if (smaller.has_fault() || smaller.best().cost <= plans.front().cost) {
    return;
  }
  // Whatever goes wrong or takes long is left to the adversary, which shows it on a smaller ring.
  Evaluator hasty = evaluator_;
  hasty.conditions.budget = std::min<std::uint64_t>(options_.budget.value_or(unlimited),
                                                    32 * size * std::bit_width(size));
  const Evaluation first = hasty.evaluate(plans.front().plan.ring(size));
  if (first.is_faulty() || first.result.loop) {
    return;
  }
  evaluator_.consider(first);
  evaluator_.behaviour.add(hasty.behaviour);
  first_sent_ = first.result.counts.sent;
  limits_.may_be_abandoned = false;
  try_pivots(hasty);
  if (!hasty.has_fault()) {
    evaluator_.merge(hasty);
  }
}

void WorstSearch::set_out_from_adversary() {
  if (options_.size > largest_ring_for_the_adversarys_pivots &&
      options_.size <= largest_ring_for_pivots) {
    try_pivots_first();
  }
  // The adversary goes by messages, so for another cost its search would be wasted.
  const bool counts_messages = evaluator_.conditions.setup.cost.is_messages();
  Setup setup = evaluator_.conditions.setup;
  setup.cost = {};
  Costliest found = construct_costliest(
      setup, {options_.size, {}, options_.seed, options_.budget, counts_messages},
      evaluator_.limits);
  const Construction& made = found.construction;
  evaluator_.behaviour.add(found.behaviour);
  evaluator_.behaviour.observed.add(made.outcome.observed);
  const bool has_run = counts_messages && found.best_run.size() > 0;
  limits_.may_be_abandoned = limits_.may_be_abandoned && !made.found_fault() && !has_run;
  const bool has_result = has_run || evaluator_.best().size() > 0;
  if (!made.holds() && (made.found_fault() || !has_result || !evaluator_.limits.stopped())) {
    failed_construction_ = std::move(found.construction);
    return;
  }
  if (made.holds() || has_run) {
    first_sent_ = made.holds() ? made.outcome.counts.sent : found.best_run.result.counts.sent;
  }
  if (found.plain) {
    first_sent_ = found.plain->evaluation.cost;
  }
  if (has_run) {
    evaluator_.consider(found.best_run);
  }
  evaluator_.limits.throw_if_stopped();
  forced_ = {made.outcome.open.delivered, bound_met_by(setup, made, made.outcome)};

  // The adversary's order of events is slower to run, so it is kept only if it changes the count.
  const Candidate pasted = candidate_of(made.tree);
  const std::uint64_t plain = evaluator_.evaluate({pasted.processes}).result.counts.sent;
  limits_.may_be_abandoned = false;
  if (plain != made.outcome.counts.sent && !evaluator_.has_fault()) {
    evaluator_.behaviour.timing_matters = true;
    evaluator_.evaluate(pasted);
  }
  try_other_rings(found.untried_plans, counts_messages && !evaluator_.behaviour.timing_matters);
}

// After this, no plain run of an order of ids, or of the best ring, costs more than the best.
void WorstSearch::try_other_rings(const std::vector<RingPlan>& plans, bool has_searched) {
  const std::size_t size = options_.size;
  const auto goes_on = [&] { return !evaluator_.has_fault() && !evaluator_.best().result.loop; };
  for (const IdOrder order : all_id_orders) {
    if (goes_on()) {
      evaluator_.evaluate(candidate_of(arrange_ids(size, order, options_.seed)));
    }
  }
  if (!evaluator_.conditions.is_plain_election()) {
    return;
  }
  if (goes_on() && has_searched) {
    evaluate_plans(plans, size, fixed_work(size), evaluator_);
  } else if (goes_on() && is_worth_searching(evaluator_, size)) {
    evaluate_plans(search_for_fixed_work(evaluator_, size), size, fixed_work(size), evaluator_);
  }
  const Candidate& best = evaluator_.best().candidate;
  if (goes_on() && (best.timing || evaluator_.behaviour.observed.has(Feature::coin))) {
    evaluator_.evaluate(candidate_of(ids_of(best.processes)));
  }
}

bool WorstSearch::is_over() const {
  return failed_construction_ || evaluator_.best().size() == 0 || evaluator_.has_fault() ||
         evaluator_.best().result.loop || evaluator_.limits.stopped() ||
         iterations_ >= options_.iterations.value_or(unlimited);
}

void WorstSearch::run_epoch() {
  const bool moves_ids = options_.ids.empty();
  const bool uses_lines =
      moves_ids && can_use_lines(evaluator_) && !(pool_ && pool_->has_given_up());
  const std::uint64_t chains = count_chains(options_, limits_.threads - (uses_lines ? 1 : 0));
  const std::uint64_t length = std::min(shortest_cooling << std::min<std::uint64_t>(epochs_, 32),
                                        longest_cooling_per_process * options_.size);
  const std::uint64_t iterations =
      std::min(length * chains, options_.iterations.value_or(unlimited) - iterations_);
  const std::uint64_t work = (iterations / chains + 1) * evaluator_.best().result.counts.events;
  const Random random = Random(options_.seed).fork(~epochs_);

  std::vector<Evaluator> copies(to_size(chains + 1), evaluator_);
  std::vector<Cooling> coolings;
  for (std::uint64_t chain = 0; chain < chains; ++chain) {
    coolings.push_back({(iterations + chain) / chains, moves_ids, random.fork(chain)});
  }
  const auto run_task = [&](std::uint64_t task) {
    try {
      if (task == 0 && uses_lines) {
        paste_lines(copies[to_size(task)], work);
      }
      if (task == 1 && moves_ids && evaluator_.conditions.is_plain_election()) {
        grow_rings(copies[to_size(task)], work / 4, random.fork(chains));
      }
      if (task > 0) {
        anneal(copies[to_size(task)], coolings[to_size(task - 1)]);
      }
    } catch (const Interruption&) {
      // What the task has found so far stands.
    }
  };
  tbb::parallel_for(std::uint64_t{0}, chains + 1, run_task, tbb::simple_partitioner());
  for (const Evaluator& copy : copies) {
    evaluator_.merge(copy);
  }
  for (const Cooling& cooling : coolings) {
    iterations_ += cooling.done;
    limits_.add_work(cooling.done);
  }
  ++epochs_;
}

void WorstSearch::paste_lines(Evaluator& evaluator, std::uint64_t work) {
  if (!pool_) {
    pool_ = std::make_unique<LinePool>(evaluator, options_.size, Random(options_.seed));
    if (options_.size <= largest_ring_for_pivots) {
      try_pivots(evaluator);
    }
  }
  pool_->grow(evaluator, work);
}

void WorstSearch::grow_rings(Evaluator& evaluator, std::uint64_t work, Random random) const {
  constexpr std::uint64_t fewest_plans = 16;
  constexpr std::uint64_t most_plans = 20'000;
  if (const std::uint64_t count = work / steps_of_a_random_plan; count >= fewest_plans) {
    const std::vector<RingPlan> plans = rank_plans(
        random_plans(to_size(std::min(count, most_plans)), random), options_.size, work, evaluator);
    evaluate_plans(plans, options_.size, work / 2, evaluator);
  }
}

Worst WorstSearch::report_adversary(EventSink* sink) {
  std::optional<PasteObserver> observer;
  if (sink != nullptr) {
    observer.emplace(*sink);
  }
  const Construction& made = failed_construction_.value();
  if (made.found_fault()) {
    limits_.end_search();
  }
  const Attack attack =
      confirm(evaluator_.conditions.setup, made, options_.seed,
              made.found_fault() ? limits_ : evaluator_.limits, observer ? &*observer : nullptr);
  const std::uint64_t sent = attack.outcome.counts.sent;
  return {{attack.ids}, static_cast<const RunResult&>(attack.outcome), sent, sent};
}

Worst WorstSearch::report(EventSink* sink) {
  if (failed_construction_) {
    return report_adversary(sink);
  }
  limits_.end_search();
  const Evaluation& best = evaluator_.best();
  const Stop stop = limits_.stopped() ? limits_.reason() : evaluator_.limits.reason();
  if (best.size() == 0) {
    return {{options_.ids, options_.channels}, {.stopped_by = stop}};
  }
  RunResult result = repeat(evaluator_.conditions, best, limits_, sink);
  result.observed = evaluator_.behaviour.observed;
  if (!best.is_faulty() && (stop != Stop::time || limits_.stopped())) {
    result.stopped_by = limits_.stopped() ? limits_.reason() : stop;
  }
  return {evaluator_.conditions.ring_of(best.candidate),
          std::move(result),
          best.cost,
          first_sent_,
          iterations_,
          evaluator_.behaviour,
          forced_,
          stop == Stop::time};
}

Worst search_worst(const Setup& setup, const WorstOptions& options, Limits& limits,
                   EventSink* sink) {
  WorstSearch search(setup, options, limits);
  while (!search.is_over()) {
    search.run_epoch();
  }
  return search.report(sink);
}

}  // namespace ringbound
