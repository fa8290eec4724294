#include "explorer/explicit/stored_search.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <deque>

#include "explorer/explicit/state_graph.hpp"
#include "explorer/explicit/successors.hpp"

namespace ringbound {
namespace {

// The threads expand a wave of states with the tables as they stand, which takes no lock. What
// needs a new move, a larger store or a verdict is put aside for one thread, after the wave.
constexpr std::size_t wave_size = 1 << 13;
constexpr std::size_t least_shared_wave = 1 << 9;
// The slots of this many successors are fetched from memory at the same time.
constexpr std::size_t batch_size = 48;
// A livelock should be found even if the search would never end, so the graph is analysed each
// time that it has grown by this factor.
constexpr std::uint64_t growth_between_analyses = 16;

template <class Index>
class StoredSearch {
 public:
  StoredSearch(const Search& search, const StoredSearchOptions& options)
      : search_(search),
        options_(options),
        cells_(search, false),
        layout_(search.ring.size(), search.wants_script),
        store_(layout_.positions() * sizeof(Index), layout_.length() * sizeof(Index),
               search.limits) {
    add_worker();
  }

  Finding run() {
    store_initial_state();
    std::uint64_t states = 0;
    std::uint64_t next_analysis = 1024;
    for (take_frontier(); !frontier_.empty() && !finding_.fails; take_frontier()) {
      states += frontier_.size();
      if (states > options_.most_states) {
        throw Unsuited{"there are too many states"};
      }
      if (ways_disagree() && states > next_analysis) {
        next_analysis = states * growth_between_analyses;
        look_for_livelock();
      }
      for (std::size_t first = 0; first < frontier_.size() && !finding_.fails; first += wave_size) {
        expand(std::span(frontier_).subspan(first, std::min(wave_size, frontier_.size() - first)));
      }
    }
    finding_.states = states;
    if (!finding_.fails && ways_disagree()) {
      judge_graph();
    } else if (!finding_.fails && search_.wants_script) {
      finding_.script = cells_.script_of(moves_along(way_to(costliest_)));
    }
    return std::move(finding_);
  }

 private:
  using Result = typename Successors<Index>::Result;
  using Transition = StateGraph::Transition;

  struct alignas(64) Worker {
    Successors<Index> successors;
    StateStore::Cursor cursor = {};
    std::vector<std::uint32_t> hashes = {};
    std::vector<State> found = {};
    std::vector<State> put_aside = {};
    bool saw_ways_disagree = false;
  };

  const Index* record(State state) const { return static_cast<const Index*>(store_[state]); }
  Worker& own() { return workers_.front(); }
  void add_worker() { workers_.push_back({{search_, cells_, layout_, options_.persistent_sets}}); }
  bool ways_disagree() const { return std::ranges::any_of(workers_, &Worker::saw_ways_disagree); }

  void store_initial_state() {
    std::vector<Index> initial(layout_.length());
    for (std::size_t index = 0; index < layout_.positions(); ++index) {
      initial[index] = static_cast<Index>(cells_.initial(position_at(index)));
    }
    store_.insert(initial.data(), store_.hash(initial.data()), own().cursor);
    own().found.push_back(State{0});
  }

  void take_frontier() {
    frontier_.clear();
    for (Worker& worker : workers_) {
      frontier_.insert(frontier_.end(), worker.found.begin(), worker.found.end());
      worker.found.clear();
    }
  }

  void expand(std::span<const State> wave) {
    search_.throw_if_stopped();
    search_.limits.add_work(wave.size());
    if (wave.size() < least_shared_wave) {
      learn_and_expand(wave);
      return;
    }
    while (store_.room() < 2 * wave.size()) {
      store_.grow();
    }
    if (search_.wants_script) {
      expand_known(wave, own());  // One thread, so that the script is always the same.
    } else {
      share_out(wave);
    }
    for (Worker& worker : workers_) {
      learn_and_expand(worker.put_aside);
      worker.put_aside.clear();
    }
  }

  void share_out(std::span<const State> wave) {
    while (std::ssize(workers_) < tbb::this_task_arena::max_concurrency()) {
      add_worker();
    }
    // Isolated, or a waiting thread could take up another search, with the same StepTable.
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, wave.size(), least_shared_wave / 4),
                        [&](const tbb::blocked_range<std::size_t>& part) {
                          expand_known(wave.subspan(part.begin(), part.size()),
                                       workers_[tbb::this_task_arena::current_thread_index()]);
                        });
    });
  }

  void expand_known(std::span<const State> states, Worker& worker) {
    for (auto first = states.begin(); first != states.end();) {
      worker.successors.clear();
      auto last = first;
      for (; last != states.end() && worker.successors.size() < batch_size; ++last) {
        if (worker.successors.list_known(*last, record(*last)) != Result::listed) {
          worker.put_aside.push_back(*last);
        }
      }
      if (!store_successors(worker)) {
        worker.put_aside.insert(worker.put_aside.end(), first, last);
      }
      first = last;
    }
  }

  void learn_and_expand(std::span<const State> states) {
    for (auto state = states.begin(); state != states.end() && !finding_.fails; ++state) {
      const Result result = list(*state);
      if (result == Result::fails) {
        fail_at(*state);
      } else if (result == Result::final) {
        note_final(*state);
      }
      while (result == Result::listed && !store_successors(own())) {
        store_.grow();
      }
    }
  }

  Result list(State state) {
    search_.throw_if_stopped();
    own().successors.clear();
    return own().successors.list(state, record(state));
  }

  // Returns false if the store is full. Storing the same successors again does no harm.
  bool store_successors(Worker& worker) {
    const Successors<Index>& successors = worker.successors;
    worker.hashes.resize(successors.size());
    for (std::size_t index = 0; index < successors.size(); ++index) {
      worker.hashes[index] = store_.hash(successors[index]);
      store_.prefetch(worker.hashes[index], worker.cursor);
    }
    for (std::size_t index = 0; index < successors.size(); ++index) {
      const auto insertion = store_.insert(successors[index], worker.hashes[index], worker.cursor);
      if (!insertion) {
        return false;
      }
      if (insertion->is_new) {
        worker.found.push_back(insertion->state);
      } else if (layout_.sent(record(insertion->state)) != layout_.sent(successors[index])) {
        worker.saw_ways_disagree = true;
      }
    }
    return true;
  }

  void note_final(State state) {
    const std::uint64_t sent = layout_.sent(record(state));
    if (sent > finding_.most || finding_.fewest == unlimited) {
      finding_.most = sent;
      costliest_ = state;
    }
    finding_.fewest = std::min(finding_.fewest, sent);
  }

  void fail_at(State state) {
    finding_.fails = true;
    if (search_.wants_script) {
      const std::optional<CellMove> last = own().successors.failing_move();
      std::vector<CellMove> moves = moves_along(way_to(state));
      if (last) {
        moves.push_back(*last);
      }
      finding_.script = cells_.script_of(moves);
    }
  }

  // The graph of the states that have been expanded, which are all but the frontier.
  StateGraph build_graph() {
    std::vector<bool> expanded(store_.end(), true);
    for (const Worker& worker : workers_) {
      std::fill(expanded.begin() + worker.cursor.next, expanded.begin() + worker.cursor.end, false);
    }
    for (const State state : frontier_) {
      expanded[number(state)] = false;
    }
    StateGraph graph(expanded.size(), search_.limits);
    for (std::uint32_t state = 0; state < expanded.size(); ++state) {
      if (expanded[state] && list(State{state}) == Result::listed) {
        for (std::size_t index = 0; index < own().successors.size(); ++index) {
          graph.add(listed_transition(state, index));
        }
      }
    }
    return graph;
  }

  Transition listed_transition(std::uint32_t from, std::size_t index) {
    const std::vector<CellMove>& moves = own().successors.moves();
    const Index* successor = own().successors[index];
    const bool begins_step = index == 0 || moves[index].position != moves[index - 1].position ||
                             moves[index].move.trigger != moves[index - 1].move.trigger;
    const State to = store_.insert(successor, store_.hash(successor), own().cursor)->state;
    return {from, number(to), moves[index].move.sent, begins_step};
  }

  void look_for_livelock() {
    if (const auto livelock = build_graph().find_livelock()) {
      finding_.fails = true;
      take_script_of(*livelock);
    }
  }

  void judge_graph() {
    const StateGraph::Verdict verdict = build_graph().judge(search_.steps.setup().rules);
    finding_.fails = verdict.fails;
    finding_.fewest = verdict.fewest;
    finding_.most = verdict.most;
    take_script_of(verdict.walk);
  }

  void take_script_of(const StateGraph::Walk& walk) {
    if (search_.wants_script) {
      finding_.script = cells_.script_of(moves_along(walk.transitions));
      finding_.script.loop = walk.loop;
    }
  }

  std::vector<Transition> way_to(State state) const {
    std::vector<Transition> way;
    while (state != State{0}) {
      const State parent = layout_.parent(record(state));
      way.push_back({number(parent), number(state),
                     layout_.sent(record(state)) - layout_.sent(record(parent)), true});
      state = parent;
    }
    std::reverse(way.begin(), way.end());
    return way;
  }

  std::vector<CellMove> moves_along(std::span<const Transition> transitions) {
    std::vector<CellMove> moves;
    const Successors<Index>& successors = own().successors;
    for (const Transition& transition : transitions) {
      list(State{transition.from});
      const Index* wanted = record(State{transition.to});
      std::size_t index = 0;
      while (successors.moves().at(index).move.sent != transition.sent ||
             !std::equal(wanted, wanted + layout_.positions(), successors[index])) {
        ++index;
      }
      moves.push_back(successors.moves()[index]);
    }
    return moves;
  }

  const Search& search_;
  StoredSearchOptions options_;
  CellTable cells_;
  RecordLayout<Index> layout_;
  StateStore store_;
  std::deque<Worker> workers_;
  std::vector<State> frontier_;
  State costliest_{};
  Finding finding_;
};

}  // namespace

Finding search_stored(const Search& search, const StoredSearchOptions& options) {
  try {
    return StoredSearch<std::uint16_t>(search, options).run();
  } catch (const TooManyCells&) {
    return StoredSearch<std::uint32_t>(search, options).run();
  }
}

}  // namespace ringbound
