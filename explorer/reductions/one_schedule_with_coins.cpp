#include "explorer/reductions/one_schedule_with_coins.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/types/span.h>

#include <algorithm>
#include <deque>

#include "explorer/explicit/depth_first.hpp"
#include "explorer/graph/futures.hpp"
#include "explorer/reductions/between_draws.hpp"
#include "explorer/system/with_system.hpp"

namespace ringbound {
namespace {

// Breadth first. A transition is one or more draws, with all the steps that they lead to.
class GraphOfDraws {
 public:
  GraphOfDraws(const Search& search, const ExplicitOptions& options)
      : search_(search), options_(options), ring_(search), graph_(search.limits) {}

  Finding run() {
    ring_.write_row(ring_.initial(), row_);
    store(vertex::initial, 0);
    states_.emplace_back();  // The end.
    for (Vertex state = vertex::initial; state < states_.size() && !finding_.fails; ++state) {
      if (state != end) {
        expand(state);
      }
      graph_.add_vertex();
      look_ahead();
    }
    if (!finding_.fails) {
      const GraphVerdict verdict = judge_graph(graph_, search_.rules(), search_.wants_script);
      finding_.fails = verdict.fails;
      finding_.cost = verdict.cost;
      take_script_of(verdict.walk);
    }
    report_work();
    finding_.states = steps_reported_ + 1;
    return std::move(finding_);
  }

 private:
  using Configuration = BetweenDraws::Configuration;
  using Outcomes = std::vector<std::uint32_t>;

  // Every execution that ends well leads to this state.
  static constexpr Vertex end = vertex::initial + 1;
  // Draws that are waiting already, and have no more outcomes together, are made with no stop.
  // Every cycle has a new draw, and so a state that is stored.
  static constexpr std::uint64_t most_outcomes_unstored = 256;
  static constexpr std::uint64_t growth_between_looks = 32;
  static constexpr std::uint64_t steps_for_each_report = 1 << 14;

  struct Stored {
    BetweenDraws::Row row;
    Walk::Step way_in = {};
    std::uint64_t cost = 0;  // Of the way that first led here.
  };

  void expand(Vertex state) {
    CostRange to_the_end;
    const auto add = [&](bool has_ended, std::uint64_t cost) {
      if (has_ended) {
        to_the_end.add(cost);
      } else {
        leaving_.emplace_back(store(state, cost), cost);
      }
      return true;
    };
    leaving_.clear();
    if (!follow_from(state, add)) {
      finding_.fails = true;
      take_script_of(walk_to(state), outcomes_);
      return;
    }
    if (!to_the_end.empty()) {
      leaving_.insert(leaving_.end(), {{end, to_the_end.least}, {end, to_the_end.most}});
    }
    std::ranges::sort(leaving_);
    leaving_.erase(std::unique(leaving_.begin(), leaving_.end()), leaving_.end());
    for (const auto& way : leaving_) {
      graph_.add({.cost = way.second, .to = way.first, .begins_action = way == leaving_.front()});
    }
  }

  // Calls `visit` for each transition, with its target in `row_` unless that is the end. Returns
  // false, with the way in `outcomes_`, as soon as `visit` does or a rule is broken.
  template <class Visit>
  bool follow_from(Vertex state, const Visit& visit) {
    outcomes_.clear();
    ring_.read_row(states_[state].row, states_[state].cost, configuration_at(0));
    return follow(states_[state].cost, visit);
  }

  template <class Visit>
  bool follow(std::uint64_t cost_before, const Visit& visit) {
    const Configuration& from = configuration_at(outcomes_.size());
    Configuration& to = configuration_at(outcomes_.size() + 1);
    const std::uint32_t count = ring_.outcomes_of_next_draw(from);
    for (outcomes_.push_back(0); outcomes_.back() < count; ++outcomes_.back()) {
      to = from;
      if (!ring_.draw(to, outcomes_.back())) {
        return false;
      }
      const bool goes_on = !to.has_ended() && !to.has_new_draw &&
                           !ring_.has_more_outcomes(to, most_outcomes_unstored);
      if (!goes_on && !to.has_ended()) {
        ring_.write_row(to, row_);
      }
      if (!(goes_on ? follow(cost_before, visit) : visit(to.has_ended(), to.cost - cost_before))) {
        return false;
      }
    }
    outcomes_.pop_back();
    return true;
  }

  Configuration& configuration_at(std::size_t depth) {
    return depth < configurations_.size() ? configurations_[depth] : configurations_.emplace_back();
  }

  // The state of `row_`.
  Vertex store(Vertex from, std::uint64_t cost) {
    if (const auto known = numbers_.find(row_); known != numbers_.end()) {
      return known->second;
    }
    const Vertex to = states_.size();
    const std::uint64_t cost_before = from == to ? 0 : states_[from].cost;
    states_.push_back({row_, {from, {cost, to}}, cost_before + cost});
    numbers_.emplace(states_.back().row, to);
    return to;
  }

  // A failure should be found, and growth named, even if the search would never end.
  void look_ahead() {
    if (ring_.steps_taken() - steps_reported_ > steps_for_each_report) {
      report_work();
      search_.throw_if_stopped();
    }
    if (finding_.fails || ring_.steps_taken() < next_look_) {
      return;
    }
    next_look_ = growth_between_looks * ring_.steps_taken();
    const StateGraph part = graph_.explored_part();
    if (const std::optional<Walk> livelock = livelock_in(part, end_components(part))) {
      finding_.fails = true;
      take_script_of(*livelock);
    } else if (options_.looks_deep) {
      const auto look = [&](auto& system) {
        return look_depth_first(search_, system, states_.size() / 64);
      };
      if (std::optional<Script> failure =
              with_system(search_, false, options_.persistent_sets, look)) {
        finding_.fails = true;
        finding_.script = std::move(*failure);
      }
    }
  }

  void report_work() {
    search_.limits.add_work(ring_.steps_taken() -
                            std::exchange(steps_reported_, ring_.steps_taken()));
  }

  Walk walk_to(Vertex state) const {
    Walk walk;
    for (; state != vertex::initial; state = walk.steps.back().from) {
      walk.steps.push_back(states_[state].way_in);
    }
    std::ranges::reverse(walk.steps);
    return walk;
  }

  Outcomes outcomes_along(std::span<const Walk::Step> steps) {
    Outcomes all;
    for (const Walk::Step& step : steps) {
      const Transition& wanted = step.by;
      search_.throw_if_stopped();
      follow_from(step.from, [&](bool has_ended, std::uint64_t cost) {
        return cost != wanted.cost ||
               (has_ended ? wanted.to != end : row_ != states_[wanted.to].row);
      });
      all.insert(all.end(), outcomes_.begin(), outcomes_.end());
    }
    return all;
  }

  // A loop may begin with a process that is only taken for the one with which it ends. After one
  // round they are the same.
  void take_script_of(const Walk& walk, Outcomes last = {}) {
    if (!search_.wants_script) {
      return;
    }
    Outcomes way = outcomes_along(walk.steps);
    std::ranges::move(last, std::back_inserter(way));
    const Outcomes loop =
        walk.loop ? outcomes_along(std::span(walk.steps).subspan(*walk.loop)) : Outcomes();
    finding_.script = ring_.script_of(way, loop);
  }

  const Search& search_;
  const ExplicitOptions& options_;
  BetweenDraws ring_;
  StateGraph graph_;
  std::deque<Stored> states_{vertex::initial};  // By vertex.
  absl::flat_hash_map<absl::Span<const std::uint32_t>, Vertex> numbers_;
  std::vector<std::pair<Vertex, std::uint64_t>> leaving_;  // Targets, with their costs.
  std::deque<Configuration> configurations_;
  Outcomes outcomes_;
  BetweenDraws::Row row_;
  std::uint64_t next_look_ = 20'000;  // In steps.
  std::uint64_t steps_reported_ = 0;
  Finding finding_;
};

}  // namespace

Finding search_one_schedule_with_coins(const Search& search, const ExplicitOptions& options) {
  return GraphOfDraws(search, options).run();
}

}  // namespace ringbound
