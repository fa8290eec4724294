#include "adversary/worst/plan_ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "model/pasting_bound.hpp"

namespace ringbound {
namespace {

constexpr std::array plain_places{Standing::above, Standing::below, Standing::low, Standing::high};
constexpr std::size_t first_ring_size = 32;
constexpr std::size_t plans_kept = 6;

std::vector<InsertionRule> simple_rules() {
  std::vector<std::vector<Standing>> words{{}};
  std::vector<InsertionRule> rules;
  for (const Standing place : plain_places) {
    words.push_back({place});
  }
  for (const std::vector<Standing>& in_rise : words) {
    for (const std::vector<Standing>& in_fall : words) {
      rules.push_back({in_rise, in_fall});
      rules.push_back({in_rise, in_fall, true});
    }
  }
  for (const Standing first : plain_places) {
    rules.push_back({{first}, {first}, false, true});
    rules.push_back({{first, first, first}, {first, first, first}});
    for (const Standing second : plain_places) {
      rules.push_back({{first, second}, {first, second}});
    }
  }
  return rules;
}

std::vector<Standing> random_places(Random& random) {
  std::vector<Standing> places(random.below(2) + random.below(3));
  std::ranges::generate(places, [&] { return static_cast<Standing>(random.below(6)); });
  return places;
}

struct ScoredPlan {
  RingPlan plan;
  double score = 0;  // The cost of its ring over n lg n, since the rings differ in size.
  std::uint64_t steps = 0;
};

// The best first, without those that make no new ring of nearly this size.
std::vector<ScoredPlan> score_plans(std::vector<ScoredPlan> plans, std::size_t size,
                                    std::uint64_t last_step, Evaluator& evaluator) {
  std::vector<ScoredPlan> scored;
  std::set<Ranks> seen;
  for (ScoredPlan& entry : plans) {
    const Ranks ring = entry.plan.grown(size);
    if (4 * ring.size() < size || ring.size() < std::min<std::size_t>(size, 4) ||
        !seen.insert(ring).second) {
      continue;
    }
    const Evaluation run = evaluator.evaluate(candidate_of(ring));
    const double score = static_cast<double>(run.cost) / std::max(1.0, n_lg_n(ring.size()));
    scored.push_back(
        {std::move(entry.plan), run.is_faulty() ? HUGE_VAL : score, run.result.counts.events});
    if (run.is_faulty() || evaluator.steps > last_step) {
      break;
    }
  }
  std::ranges::stable_sort(scored, std::greater<>(), &ScoredPlan::score);
  return scored;
}

// On two small rings that need much padding, or else on the real one.
void choose_padding(RingPlan& plan, std::size_t size, Evaluator& evaluator) {
  const std::size_t padded = plan.grown(2 * first_ring_size).size() * 5 / 4 + 1;
  const std::vector sizes =
      size <= 4 * first_ring_size ? std::vector{size} : std::vector{padded, padded + 1};
  RingPlan tried = plan;
  std::uint64_t most = 0;
  for (const Standing padding : plain_places) {
    tried.padding = padding;
    std::uint64_t cost = 0;
    for (const std::size_t ring_size : sizes) {
      cost += evaluator.has_fault() ? 0 : evaluator.evaluate(tried.ring(ring_size)).cost;
    }
    if (cost > most) {
      most = cost;
      plan.padding = padding;
    }
  }
}

}  // namespace

std::vector<RingPlan> simple_plans() {
  std::vector<RingPlan> plans;
  for (const InsertionRule& rule : simple_rules()) {
    plans.push_back({{0, 1}, {rule}});
    for (const Ranks& seed : {Ranks{0, 1, 2}, Ranks{2, 1, 0}}) {
      plans.push_back({seed, {rule}});
      if (!rule.turns_order_over) {
        plans.push_back({seed, {rule}, true});
      }
    }
  }
  return plans;
}

std::vector<RingPlan> random_plans(std::size_t count, Random& random) {
  std::vector<RingPlan> plans(count);
  for (RingPlan& plan : plans) {
    plan.stretches_seed = random.below(4) == 0;
    plan.seed.resize(2 + random.below(6));
    std::iota(plan.seed.begin(), plan.seed.end(), 0);
    random.shuffle(plan.seed);
    plan.rules.resize(plan.stretches_seed ? 1 : 1 + random.below(2) + random.below(2));
    for (InsertionRule& rule : plan.rules) {
      rule = {random_places(random), random_places(random), random.below(2) == 0,
              random.below(2) == 0};
    }
  }
  return plans;
}

std::vector<RingPlan> rank_plans(std::vector<RingPlan> plans, std::size_t size, std::uint64_t work,
                                 Evaluator& evaluator) {
  Evaluator smaller = evaluator.for_smaller_rings(work);
  std::vector<ScoredPlan> left;
  left.reserve(plans.size());
  for (RingPlan& plan : plans) {
    left.push_back({std::move(plan)});
  }
  for (std::size_t ring_size = first_ring_size;; ring_size *= 2) {
    const std::uint64_t before = smaller.steps;
    left = score_plans(std::move(left), std::min(ring_size, size), before + work, smaller);
    if (left.empty()) {
      return {RingPlan{Ranks{0}}};
    }
    const std::size_t share = ring_size == first_ring_size ? 4 : 2;
    left.resize(std::min(left.size(), std::max(left.size() / share, plans_kept)));
    if (ring_size >= size || smaller.has_fault() ||
        smaller.steps + 3 * left.size() * left.front().steps > work) {
      break;
    }
  }
  left.resize(std::min(left.size(), plans_kept));
  plans.clear();
  for (ScoredPlan& entry : left) {
    choose_padding(entry.plan, size, smaller);
    plans.push_back(std::move(entry.plan));
  }
  evaluator.learn_from_smaller_rings(smaller);
  return plans;
}

}  // namespace ringbound
