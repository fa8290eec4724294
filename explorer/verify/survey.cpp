#include "explorer/verify/survey.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>

#include "explorer/reductions/contracts.hpp"
#include "explorer/reductions/lazy_ports.hpp"
#include "explorer/reductions/rotation.hpp"
#include "explorer/reductions/symmetry_of_states.hpp"
#include "explorer/system/task_check.hpp"
#include "explorer/verify/ring_patterns.hpp"

namespace ringbound {
namespace {

// One schedule is so quick that only its first splits are worth a task each.
constexpr unsigned splits_handed_off = 12;

struct Class {
  PartialOrder order;
  Initiators initiators = {};
  unsigned splits = 0;
};

// A ring that was searched, and the arrangement that is taken to stand for its class.
struct Sample {
  std::uint64_t most = 0;
  std::vector<unsigned> arrangement;
  Ring ring;

  // The first arrangement of all the costliest does not depend on how they fell into classes.
  bool beats(const std::optional<Sample>& other) const {
    return !other || most > other->most ||
           (most == other->most && arrangement < other->arrangement);
  }
};

// The ids 1 to n in the first arrangement of the class.
std::vector<RawId> ranks_in(const PartialOrder& order, std::size_t size) {
  std::vector<RawId> ids(size);
  std::uint64_t rank = 0;
  for (const unsigned position : order.first_arrangement(size)) {
    ids[position] = RawId{++rank};
  }
  return ids;
}

Ring with_numbers(Ring ring, const PartialOrder& order, const Question& question) {
  if (!abi::is_number(ring.ids[0])) {
    ring.ids = draw_from(question.id_set, ranks_in(order, ring.size()));
  }
  return ring;
}

// One thread's tables and results.
class Surveyor {
 public:
  Surveyor(const Setup& setup, const Question& question, const SearchPlan& plan, Limits& limits,
           const std::function<void()>& poll)
      : question_(question),
        plan_(plan),
        limits_(limits),
        poll_(poll),
        patterns_(setup, question, plan.rotation && question.is_anonymous, plan.lazy_ports),
        steps_(setup, question.size, question.channels, plan.assumptions, limits) {}

  std::optional<Witness> examine(LazyOrder& order, LazyWaking& waking, unsigned splits) {
    if (steps_.forget_if_too_large()) {
      contracts_ = {};
    }
    Coverage own;
    bool is_cut = false;
    std::optional<Sample> costliest;
    const unsigned handed_off = question_.wants_histogram
                                    ? std::numeric_limits<unsigned>::max()
                                    : splits_handed_off - std::min(splits, splits_handed_off);
    // A histogram needs all the executions of a class in one place.
    LazyWaking* const shared_waking = question_.wants_histogram ? nullptr : &waking;
    for (std::vector<RawId>& ids : id_lists(order)) {
      Ring ring{std::move(ids), question_.channels};
      LazyPorts ports(steps_, plan_.lazy_ports && !question_.graphs);
      std::optional<GraphPatterns> on_graph = graph_patterns();
      CostRange cost;
      do {
        patterns_.apply_to(ring);
        ports.apply_to(ring);
        if (on_graph) {
          on_graph->apply_to(ring);
        }
        const Finding found = search(ring, order, shared_waking, false, handed_off);
        coverage_.states += found.states;
        if (found.fails) {
          return witness_of(ring, found.subclass.value_or(order.known()), found.script);
        }
        // Some choices of initiators have no execution of their own.
        const bool has_execution = !plan_.lazy_waking || !found.cost.empty();
        if (question_.wants_costliest && has_execution &&
            (!costliest || found.cost.most > costliest->most)) {
          costliest = {found.cost.most, {}, ring};
          costliest_subclass_ = found.subclass;
        }
        cost.add(found.cost);
        is_cut = is_cut || found.is_cut;
      } while (ports.advance(ring, order.known()) ||
               (on_graph && on_graph->advance(ring, order.known())) || patterns_.advance());
      own.cost.add(cost);
      if (question_.wants_histogram) {
        ++own.histogram[cost.most];
      }
    }
    is_cut_ = is_cut_ || is_cut;
    if (!is_cut) {
      account_for(order.known(), waking.known(), std::move(own), std::move(costliest));
    }
    return std::nullopt;
  }

  Coverage coverage() const {
    Coverage coverage = coverage_;
    coverage.observed.add(steps_.observed());
    return coverage;
  }
  const std::optional<Sample>& costliest() const { return costliest_; }
  bool is_cut() const { return is_cut_; }

 private:
  std::optional<GraphPatterns> graph_patterns() {
    if (!question_.graphs) {
      return std::nullopt;
    }
    return GraphPatterns(steps_.setup(), question_, *question_.graphs->draw(question_.size, 0),
                         plan_.graph_choices, plan_.lazy_ports ? &steps_ : nullptr);
  }

  bool asks_task_about_rotations() const { return plan_.rotation && steps_.setup().task; }

  Finding search(const Ring& ring, LazyOrder& order, LazyWaking* waking, bool wants_script,
                 unsigned handed_off) {
    const bool merges_rotations = plan_.symmetry && !wants_script && is_uniform(ring);
    Ring searched = ring;
    if (merges_rotations) {
      std::ranges::fill(searched.ids, ring.ids[0]);
    }
    const Search search{.ring = searched,
                        .order = order,
                        .steps = steps_,
                        .limits = limits_,
                        .wants_script = wants_script,
                        .depth = question_.depth,
                        .poll = &poll_,
                        .stands_for_rotations = asks_task_about_rotations(),
                        .merges_rotations = merges_rotations,
                        .waking = waking,
                        .verdicts = &verdicts_,
                        .contracts = &contracts_};
    search.throw_if_stopped();
    Finding found = plan_.search(search, handed_off);
    if (merges_rotations) {
      found.script = {};
    }
    return found;
  }

  std::vector<std::vector<RawId>> id_lists(LazyOrder& order) const {
    if (!question_.ids.empty()) {
      return {question_.ids};
    }
    std::vector<std::vector<RawId>> lists;
    if (plan_.lazy_order) {
      std::vector<RawId>& symbols = lists.emplace_back();
      for (std::size_t position = 0; position < question_.size; ++position) {
        symbols.push_back(symbol_at(position));
      }
      return lists;
    }
    order.decide_all(question_.size);
    for (const IdList& set : plan_.id_sets) {
      lists.push_back(draw_from(set, ranks_in(order.known(), question_.size)));
    }
    return lists;
  }

  // Searching again costs little, and spares every other search from keeping its paths.
  Witness witness_of(const Ring& ring, const PartialOrder& failing_class, Script script) {
    LazyOrder order(failing_class);
    if (plan_.lazy_order) {
      order.decide_all(ring.size());
    }
    if (script.steps.empty()) {
      script = search(ring, order, nullptr, true, 0).script;
    }
    Witness witness{with_numbers(ring, order.known(), question_), question_.in_rounds,
                    std::move(script)};
    return asks_task_about_rotations() ? failing_rotation(steps_.setup(), std::move(witness))
                                       : witness;
  }

  void account_for(const PartialOrder& order, Initiators initiators, Coverage own,
                   std::optional<Sample> costliest) {
    const bool all_rings = question_.ids.empty();
    // Each arrangement is in one class in which no process is known to sleep.
    if (initiators.sleepers == 0 && (!all_rings || question_.tell_rotations_apart() ||
                                     has_largest_first(order, question_.size))) {
      own.rings = all_rings ? order.arrangements(question_.size) * plan_.symmetry_of_ids.copies : 1;
      for (auto& [most, rings] : own.histogram) {
        rings *= own.rings;
      }
    } else {
      own.histogram.clear();
    }
    coverage_.add(own);
    if (!costliest) {
      return;
    }
    if (all_rings) {
      const PartialOrder& fitting = plan_.lazy_order ? costliest_subclass_.value_or(order) : order;
      costliest->arrangement = fitting.first_arrangement(question_.size);
      costliest->ring = with_numbers(costliest->ring, fitting, question_);
    }
    if (costliest->beats(costliest_)) {
      costliest_ = std::move(costliest);
    }
  }

  const Question& question_;
  const SearchPlan& plan_;
  Limits& limits_;
  const std::function<void()>& poll_;
  RingPatterns patterns_;
  bool is_cut_ = false;
  StepTable steps_;
  WideVerdicts verdicts_;
  Contracts contracts_;
  Coverage coverage_;
  std::optional<Sample> costliest_;
  std::optional<PartialOrder> costliest_subclass_;
};

std::vector<Class> first_classes(const Question& question, const SearchPlan& plan) {
  if (!question.ids.empty()) {
    return {Class{}};
  }
  if (question.is_anonymous) {
    Class decreasing;
    for (unsigned position = 1; position < question.size; ++position) {
      decreasing.order.add_less(position, position - 1);
    }
    return {decreasing};
  }
  std::vector<Class> classes;
  for (PartialOrder& order : question.shard.classes(question.size)) {
    if (plan.rotation) {
      put_largest_first(order, question.size);
    }
    for (const auto& [smaller, larger] : plan.symmetry_of_ids.smaller_first) {
      if (!order.decides(smaller, larger)) {
        order.add_less(smaller, larger);
      }
    }
    classes.push_back({order});
  }
  return classes;
}

}  // namespace

Survey survey(const Setup& setup, const Question& question, const SearchPlan& plan, Limits& limits,
              const std::function<void()>& poll) {
  std::atomic<bool> abandoned = false;
  const std::function<void()> poll_unless_abandoned = [&] {
    if (abandoned.load(std::memory_order_relaxed)) {
      throw Interruption();
    }
    poll();
  };
  tbb::enumerable_thread_specific<Surveyor> surveyors(
      [&] { return Surveyor(setup, question, plan, limits, poll_unless_abandoned); });
  Survey result{.is_complete = true};
  std::exception_ptr thrown;
  std::mutex mutex;
  const auto end_with = [&](std::optional<Witness> failure, std::exception_ptr exception) {
    const std::scoped_lock lock(mutex);
    result.is_complete = false;
    if (!result.failure && !thrown) {
      result.failure = std::move(failure);
      thrown = std::move(exception);
    }
    abandoned = true;
  };
  const auto examine = [&](Class task, tbb::feeder<Class>& feeder) {
    if (abandoned) {
      return;
    }
    try {
      const unsigned splits = task.splits;
      LazyOrder order;
      LazyWaking waking(task.initiators, [&](Initiators others) {
        feeder.add({order.known(), others, ++task.splits});
      });
      order = LazyOrder(task.order, [&](const PartialOrder& half) {
        feeder.add({half, waking.known(), ++task.splits});
      });
      if (std::optional<Witness> failure = surveyors.local().examine(order, waking, splits)) {
        end_with(std::move(failure), nullptr);
      }
    } catch (const Interruption&) {
      end_with(std::nullopt, nullptr);
    } catch (const std::bad_alloc&) {
      limits.stop(Stop::memory);
      end_with(std::nullopt, nullptr);
    } catch (...) {
      end_with(std::nullopt, std::current_exception());
    }
  };
  const std::vector<Class> classes = first_classes(question, plan);
  tbb::task_arena(static_cast<int>(limits.threads)).execute([&] {
    tbb::parallel_for_each(classes, examine);
  });
  if (thrown) {
    std::rethrow_exception(thrown);
  }
  std::optional<Sample> costliest;
  for (const Surveyor& surveyor : surveyors) {
    result.coverage.add(surveyor.coverage());
    result.is_cut = result.is_cut || surveyor.is_cut();
    if (surveyor.costliest() && surveyor.costliest()->beats(costliest)) {
      costliest = surveyor.costliest();
      result.costliest = costliest->ring;
    }
  }
  if (plan.lazy_waking && !question.wants_histogram && !result.is_complete) {
    result.coverage.rings = 0;  // None is known to have had all its sets of initiators.
  }
  return result;
}

}  // namespace ringbound
