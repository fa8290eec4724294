// Breadth first, on all cores, with every configuration stored exactly.
#pragma once

#include "explorer/explicit/depth_first.hpp"
#include "explorer/explicit/edge_log.hpp"
#include "explorer/explicit/explicit_search.hpp"
#include "explorer/explicit/waves.hpp"
#include "explorer/graph/futures.hpp"

namespace ringbound {

template <NextState System>
class BreadthFirst {
 public:
  BreadthFirst(const Search& search, System& system, const ExplicitOptions& options)
      : search_(search),
        options_(options),
        system_(system),
        // Under a depth the graph is not whole, so the limit on messages is judged on each path.
        space_(system,
               {.keeps_paths = search.wants_script,
                .tells_sent_apart =
                    search.depth != unlimited && search.rules().max_messages != unlimited},
               search.limits),
        waves_(system, space_),
        // With faults or timers, two ways to a configuration nearly always differ in messages.
        logs_edges_(!search.setup().is_plain() && search.setup().cost.is_messages() &&
                    !search.wants_script),
        next_deep_look_{20'000, 64 + std::uint64_t{8} * search.ring.size() * search.ring.size()} {}

  Finding run(std::uint64_t widest_level) {
    Progress done;
    for (frontier_ = {State{0}}; !frontier_.empty() && !finding_.fails; ++done.levels) {
      if (frontier_.size() > widest_level) {
        throw BrokenAssumption{Assumption::narrow_levels};
      }
      done.states += frontier_.size();
      if (done.states > options_.most_states) {
        return {.is_cut = true};
      }
      look_ahead(done);
      if (done.levels == search_.depth) {
        end_at_the_depth();
        break;
      }
      for (std::size_t first = 0; first < frontier_.size() && !finding_.fails;
           first += Shared::size) {
        expand(
            std::span(frontier_).subspan(first, std::min(Shared::size, frontier_.size() - first)));
      }
      take_frontier();
    }
    finding_.states = done.states;
    if (!finding_.fails) {
      conclude();
    }
    return std::move(finding_);
  }

 private:
  using Index = typename System::Index;

  static constexpr std::uint64_t growth_between_looks = 16;

  struct Progress {
    std::uint64_t states = 0;
    std::uint64_t levels = 0;
  };
  struct Notes {
    bool saw_ways_disagree = false;
    EdgeLog log = {};
  };
  using Shared = Waves<System, Notes>;
  using Listed = typename Shared::Listed;
  using Worker = typename Shared::Worker;

  bool needs_graph() const {
    return !options_.sent_shows_cycles || saw_ways_disagree_ ||
           std::ranges::any_of(waves_.workers, &Worker::saw_ways_disagree);
  }

  // A failure should be found, and growth named, even if the search would never end.
  void look_ahead(Progress done) {
    if (needs_graph() && done.states > next_look_for_livelock_) {
      next_look_for_livelock_ = done.states * growth_between_looks;
      look_for_livelock();
    }
    if (options_.looks_deep && !finding_.fails &&
        (done.states > next_deep_look_.states || done.levels > next_deep_look_.levels)) {
      next_deep_look_ = {std::max(next_deep_look_.states, done.states * growth_between_looks),
                         std::max(next_deep_look_.levels, done.levels * growth_between_looks)};
      if (std::optional<Script> failure = look_depth_first(search_, system_, done.states / 64)) {
        finding_.fails = true;
        finding_.script = std::move(*failure);
      }
    }
  }

  void end_at_the_depth() {
    const auto going_on =
        std::stable_partition(frontier_.begin(), frontier_.end(),
                              [&](State state) { return system_.has_ended(space_.record(state)); });
    learn_and_expand(std::span(frontier_.begin(), going_on));
    frontier_.erase(frontier_.begin(), going_on);
    finding_.is_cut = finding_.is_cut || !frontier_.empty();
  }

  void take_frontier() {
    frontier_ = std::exchange(found_, {});
    waves_.collect_found(frontier_);
  }

  void expand(std::span<const State> wave) {
    search_.limits.add_work(wave.size());
    // One thread if a script is wanted, so that it is always the same.
    if (wave.size() < Shared::least_shared || search_.wants_script) {
      learn_and_expand(wave);
      return;
    }
    search_.throw_if_stopped();
    waves_.make_room(wave);
    const auto work = [&](std::span<const State> part, Worker& worker) {
      waves_.expand_known(part, worker, logs_edges_, [&] {
        const std::span<const State> targets = worker.cursor.states();
        worker.saw_ways_disagree =
            worker.saw_ways_disagree || ways_disagree(worker.successors, targets);
        log_edges(worker.listed, worker.successors, targets, worker.log);
      });
    };
    waves_.share(wave, work, [&](std::span<const State> states) { learn_and_expand(states); });
  }

  void log_edges(std::span<const Listed> sources, const Successors<Index>& successors,
                 std::span<const State> targets, EdgeLog& log) const {
    std::size_t first = 0;
    for (const Listed& source : sources) {
      log.add(source.state, source.end - first, [&](std::size_t index) {
        return EdgeLog::Edge{targets[first + index],
                             space_.layout.sent(successors[first + index]) - source.sent};
      });
      first = source.end;
    }
  }

  // Whether one of the states was first reached with another number of messages.
  bool ways_disagree(const Successors<Index>& successors, std::span<const State> targets) const {
    for (std::size_t index = 0; index < targets.size(); ++index) {
      if (space_.origin(targets[index]).sent != space_.layout.sent(successors[index])) {
        return true;
      }
    }
    return false;
  }

  void learn_and_expand(std::span<const State> states) {
    for (auto state = states.begin(); state != states.end() && !finding_.fails; ++state) {
      search_.throw_if_stopped();
      const Expansion expansion = space_.expand(*state);
      finding_.fails = expansion == Expansion::fails;
      finding_.is_cut = finding_.is_cut || expansion == Expansion::cut;
      if (finding_.fails) {
        if (search_.wants_script) {
          finding_.script = space_.script_of_failure(*state);
        }
        return;
      }
      if (expansion == Expansion::ends) {
        note_end(*state);
      }
      const std::span<const State> targets = space_.insert_listed(found_);
      saw_ways_disagree_ = saw_ways_disagree_ || ways_disagree(space_.listed, targets);
      if (logs_edges_) {
        const Listed source{*state, space_.origin(*state).sent, targets.size()};
        log_edges({&source, 1}, space_.listed, targets, log_);
      }
    }
  }

  void note_end(State state) {
    const std::uint64_t sent = space_.origin(state).sent;
    if (finding_.cost.empty() || sent > finding_.cost.most) {
      costliest_ = state;
    }
    finding_.cost.add(sent);
  }

  // The graph of the states that have been expanded, which are all but the frontier.
  StateGraph build_graph() {
    std::vector<bool> expanded = space_.store.numbers_in_use();
    for (const State state : frontier_) {
      expanded[number(state)] = false;
    }
    StateGraph graph(search_.limits);
    std::vector<State> none_new;
    for (std::uint32_t state = 0; state < expanded.size(); ++state) {
      search_.throw_if_stopped();
      if (expanded[state]) {
        space_.add_vertex_to(graph, space_.expand(State{state}), none_new);
      } else {
        graph.add_vertex();
      }
    }
    return graph;
  }

  std::optional<CostRange> sent_if_known_acyclic() const {
    std::vector<const EdgeLog*> logs{&log_};
    for (const Worker& worker : waves_.workers) {
      logs.push_back(&worker.log);
    }
    return logs_edges_ ? EdgeLog::sent_if_acyclic(logs, space_.store.end(), search_.limits)
                       : std::nullopt;
  }

  void look_for_livelock() {
    if (!search_.rules().checks(ViolationKind::livelock) || sent_if_known_acyclic()) {
      return;
    }
    const StateGraph graph = build_graph();
    if (const std::optional<Walk> livelock = livelock_in(graph, end_components(graph))) {
      finding_.fails = true;
      take_script_of(*livelock, graph);
    }
  }

  void conclude() {
    if (!needs_graph()) {
      if (search_.wants_script && !finding_.is_cut) {
        finding_.script = space_.script_to(costliest_);
      }
    } else if (finding_.is_cut) {
      look_for_livelock();
    } else if (const std::optional<CostRange> sent = sent_if_known_acyclic()) {
      finding_.fails = !search_.rules().allow_messages(sent->most);
      finding_.cost = *sent;
    } else {
      log_ = {};  // The graph needs the room.
      for (Worker& worker : waves_.workers) {
        worker.log = {};
      }
      const StateGraph graph = build_graph();
      const GraphVerdict verdict = judge_graph(graph, search_.rules(), search_.wants_script);
      finding_.fails = verdict.fails;
      finding_.cost = verdict.cost;
      take_script_of(verdict.walk, graph);
    }
  }

  void take_script_of(const Walk& walk, const StateGraph& graph) {
    if (search_.wants_script) {
      finding_.script = space_.script_of(walk, graph);
    }
  }

  const Search& search_;
  ExplicitOptions options_;
  System& system_;
  StateSpace<System> space_;
  Shared waves_;
  bool logs_edges_;
  EdgeLog log_;
  std::vector<State> frontier_;
  std::vector<State> found_;
  bool saw_ways_disagree_ = false;
  std::uint64_t next_look_for_livelock_ = 1024;
  Progress next_deep_look_;
  State costliest_{};
  Finding finding_;
};

}  // namespace ringbound
