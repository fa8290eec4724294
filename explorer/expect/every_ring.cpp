#include "explorer/expect/every_ring.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <mutex>

#include "explorer/reductions/rotation.hpp"
#include "explorer/verify/ring_patterns.hpp"

namespace ringbound::expectation {
namespace {

void widen(QuantityRange& range, const QuantityRange& more) {
  range.least = smaller(range.least, more.least);
  range.most = larger(range.most, more.most);
}

// All but the distribution.
void widen(std::optional<Odds>& all, const Odds& more) {
  if (!all) {
    all = more;
    return;
  }
  all->states += more.states;
  all->failure = larger(all->failure, more.failure);
  all->failure_at_most = larger(all->failure_at_most, more.failure_at_most);
  all->grows = std::max(all->grows, more.grows);
  if (all->cost && more.cost) {
    widen(*all->cost, *more.cost);
  } else {
    all->cost.reset();
  }
  all->wins.resize(std::min(all->wins.size(), more.wins.size()));
  for (std::size_t position = 0; position < all->wins.size(); ++position) {
    widen(all->wins[position], more.wins[position]);
  }
}

// Rings that are drawn at random. The odds have their extremes, and the distribution over them all.
struct Mixture {
  std::optional<Odds> odds;
  Quantity mean = Quantity::of(0);

  void add(const Odds& more, const Quantity& its_mean, const Fraction& share) {
    std::optional<Distribution> mixed = odds ? std::move(odds->distribution) : Distribution();
    if (mixed && more.distribution) {
      const auto weight = share.convert_to<double>();
      for (const auto& [cost, chance] : *more.distribution) {
        (*mixed)[cost] += weight * chance;
      }
    }
    widen(odds, more);
    odds->distribution = more.distribution ? std::move(mixed) : std::nullopt;
    mean = plus_weighted(mean, share, its_mean);
  }
};

Setup without_rules(Setup setup) {
  setup.rules.checked = {ViolationKind::livelock};
  setup.rules.limit_messages_to(unlimited);
  return setup;
}

class Census {
 public:
  Census(const Setup& setup, const Question& question, const SearchPlan& plan,
         const OddsOptions& options, Limits& limits)
      : setups_{setup, without_rules(setup)},
        question_(question),
        plan_(plan),
        options_(options),
        limits_(limits) {}

  Expected run() {
    Mixture all;
    std::mutex mutex;
    const auto examine = [&](const PartialOrder& known, tbb::feeder<PartialOrder>& feeder) {
      LazyOrder order(known, [&](const PartialOrder& half) { feeder.add(half); });
      const Mixture found = over_patterns(order);
      const Fraction share = share_of(order.known());
      const std::scoped_lock lock(mutex);
      all.add(*found.odds, found.mean, share);
    };
    tbb::task_arena(static_cast<int>(limits_.threads)).execute([&] {
      tbb::parallel_for_each(std::vector{first_class()}, examine);
    });
    Expected result{all.odds, all.mean};
    for (const Tables& tables : tables_) {
      for (const std::optional<StepTable>& steps : tables) {
        result.observed.add(steps ? steps->observed() : Features());
      }
    }
    return result;
  }

 private:
  using Tables = std::array<std::optional<StepTable>, 2>;  // For each of the setups.

  bool has_one_arrangement() const { return !question_.ids.empty() || question_.is_anonymous; }

  PartialOrder first_class() const {
    PartialOrder order;
    if (plan_.rotation && !has_one_arrangement()) {
      put_largest_first(order, question_.size);
    }
    return order;
  }

  Fraction share_of(const PartialOrder& order) const {
    if (has_one_arrangement()) {
      return 1;
    }
    const Uint128 all = factorial(question_.size - (plan_.rotation ? 1 : 0));
    return Fraction(BigCount(order.arrangements(question_.size))) / Fraction(BigCount(all));
  }

  // Each pattern and each id set makes one more ring, and all are equally likely. So are the
  // graphs.
  Mixture over_patterns(LazyOrder& order) {
    Mixture mixture;
    std::vector<Ring> rings = rings_of(order);
    const auto add = [&](const Ring& ring, const Fraction& share) {
      const Odds odds = odds_on(
          search_of(0, ring, order), [&] { return search_of(1, ring, order); }, options_);
      mixture.add(odds, odds.cost ? odds.cost->most : Quantity(), share);
    };
    RingPatterns patterns(setups_[0], question_, false);
    const Fraction share = 1 / Fraction(patterns.count() * rings.size());
    do {
      for (Ring& ring : rings) {
        patterns.apply_to(ring);
        if (graphs_.empty()) {
          add(ring, share);
        }
        for (const SharedGraph& graph : graphs_) {
          GraphPatterns on_graph(setups_[0], question_, *graph, plan_.graph_choices);
          do {
            on_graph.apply_to(ring);
            add(ring, share / Fraction(on_graph.count() * graphs_.size()));
          } while (on_graph.advance(ring, order.known()));
        }
      }
    } while (patterns.advance());
    return mixture;
  }

  // Without lazy ordering, this splits the class down to one arrangement.
  std::vector<Ring> rings_of(LazyOrder& order) const {
    if (has_one_arrangement()) {
      return {question_.draw(setups_[0], 0)};
    }
    Ring ring{std::vector<RawId>(question_.size), question_.channels};
    if (!plan_.lazy_order) {
      order.decide_all(ring.size());
    }
    std::uint64_t rank = 0;
    for (const unsigned position : order.known().first_arrangement(ring.size())) {
      ring.ids[position] = plan_.lazy_order ? symbol_at(position) : RawId{++rank};
    }
    std::vector<Ring> rings(plan_.lazy_order ? 1 : plan_.id_sets.size(), ring);
    for (std::size_t set = 0; set < plan_.id_sets.size(); ++set) {
      rings[set].ids = draw_from(plan_.id_sets[set], ring.ids);
    }
    return rings;
  }

  Search search_of(std::size_t setup, const Ring& ring, LazyOrder& order) {
    std::optional<StepTable>& steps = tables_.local().at(setup);
    if (!steps) {
      steps.emplace(setups_.at(setup), ring.size(), ring.channels, plan_.assumptions, limits_);
    }
    return {.ring = ring,
            .order = order,
            .steps = *steps,
            .limits = limits_,
            .poll = &poll_,
            .weighs_chances = true};
  }

  std::array<Setup, 2> setups_;
  const Question& question_;
  std::vector<SharedGraph> graphs_ =
      question_.graphs ? question_.graphs->every(question_.size) : std::vector<SharedGraph>();
  const SearchPlan& plan_;
  const OddsOptions& options_;
  Limits& limits_;
  // Ends the other searches once one has thrown.
  const std::function<void()> poll_ = [] {
    if (tbb::is_current_task_group_canceling()) {
      throw Interruption();
    }
  };
  tbb::enumerable_thread_specific<Tables> tables_;
};

}  // namespace

Expected expect_on_every_ring(const Setup& setup, const Question& question, const SearchPlan& plan,
                              const OddsOptions& options, Limits& limits) {
  return Census(setup, question, plan, options, limits).run();
}

}  // namespace ringbound::expectation
