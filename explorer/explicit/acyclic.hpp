// Depth first, for configurations that never come again. Each then needs only the least and the
// most that the rest of an execution can cost, so no transition is stored. On a graph two ways to
// one configuration nearly always differ in messages, and the breadth-first search would have to
// keep them all.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "explorer/explicit/large_array.hpp"
#include "explorer/explicit/state_space.hpp"
#include "explorer/system/search.hpp"

namespace ringbound {

template <NextState System>
class AcyclicSearch {
 public:
  AcyclicSearch(const Search& search, System& system)
      : search_(search),
        system_(system),
        space_(system, {.keeps_paths = search.wants_script}, search.limits),
        longest_path_(64 + 8 * search.ring.size() * search.ring.edge_count()) {}

  // Gives nothing if it meets a cycle, or an execution so long that it may have no end. Past
  // `most_states` it finds nothing, and is cut.
  std::optional<Finding> run(std::uint64_t most_states = unlimited) {
    futures_[0] = {unseen};
    for (std::optional<State> next = State{0}; next; next = leave_finished_states()) {
      if (futures_[number(*next)].least == on_path || path_.size() > longest_path_) {
        return std::nullopt;
      }
      if (++states_ > most_states) {
        return Finding{.is_cut = true};
      }
      if (!enter(*next)) {
        return Finding{.fails = true,
                       .states = states_,
                       .script = search_.wants_script ? space_.script_of_failure(*next) : Script()};
      }
    }
    if (has_overflowed_) {
      return std::nullopt;
    }
    search_.limits.add_work(states_ % states_for_each_report);
    return Finding{.fails = !search_.rules().allow_messages(futures_[0].most),
                   .states = states_,
                   .cost = {futures_[0].least, futures_[0].most},
                   .script = search_.wants_script ? costliest_script() : Script()};
  }

 private:
  using Index = typename System::Index;

  static constexpr std::uint32_t unseen = ~std::uint32_t{0};
  static constexpr std::uint32_t on_path = unseen - 1;
  static constexpr std::uint64_t states_for_each_report = 256;

  // What the rest of an execution costs. Until that is known, `least` is one of the two above.
  struct Future {
    std::uint32_t least = 0;
    std::uint32_t most = 0;
  };

  struct Way {
    State to;
    std::uint64_t cost;
  };

  // Its ways that have not been followed to their end are those of `ways_` from `first_way` on.
  struct Visit {
    State state;
    std::size_t first_way;
    CostRange cost = {};
  };

  // Returns false if the state fails the search.
  bool enter(State state) {
    if (states_ % states_for_each_report == 0) {
      search_.limits.add_work(states_for_each_report);
      search_.throw_if_stopped();
    }
    const Expansion expansion = space_.expand(state);
    if (expansion == Expansion::fails) {
      return false;
    }
    futures_[number(state)].least = on_path;
    path_.push_back({state, ways_.size()});
    if (expansion == Expansion::ends) {
      path_.back().cost.add(0);
      return true;
    }

    found_.clear();
    const std::span<const State> targets = space_.insert_listed(found_);
    if (space_.store.end() > room_) {
      room_ = 2 * space_.store.end();
      futures_.resize(room_);
    }
    for (const State fresh : found_) {
      futures_[number(fresh)] = {unseen};
    }
    for (std::size_t index = targets.size(); index-- > 0;) {
      __builtin_prefetch(&futures_[number(targets[index])]);
      ways_.push_back({targets[index], space_.listed.label(index).cost});
    }
    return true;
  }

  // Returns the next state whose future is not known, if there is one.
  std::optional<State> leave_finished_states() {
    for (; !path_.empty(); path_.pop_back()) {
      Visit& visit = path_.back();
      for (; ways_.size() > visit.first_way; ways_.pop_back()) {
        const auto [to, cost] = ways_.back();
        const Future rest = futures_[number(to)];
        if (rest.least >= on_path) {
          return to;
        }
        visit.cost.add({cost + rest.least, cost + rest.most});
      }
      if (visit.cost.most >= on_path) {
        has_overflowed_ = true;
        return std::nullopt;
      }
      futures_[number(visit.state)] = {static_cast<std::uint32_t>(visit.cost.least),
                                       static_cast<std::uint32_t>(visit.cost.most)};
    }
    return std::nullopt;
  }

  Script costliest_script() {
    std::vector<std::pair<State, std::size_t>> choices;
    for (State at{0}; space_.expand(at) == Expansion::listed;) {
      const std::span<const State> targets = space_.insert_listed(found_);
      std::size_t index = 0;
      while (space_.listed.label(index).cost + futures_[number(targets[index])].most !=
             futures_[number(at)].most) {
        ++index;
      }
      choices.emplace_back(std::exchange(at, targets[index]), index);
    }
    std::vector<Turn<Index>> turns;
    turns.reserve(choices.size());
    for (const auto& [from, successor] : choices) {
      turns.push_back({space_.origin(from), successor});
    }
    return system_.script_of(turns);
  }

  const Search& search_;
  System& system_;
  StateSpace<System> space_;
  std::size_t longest_path_;
  std::size_t room_ = 1024;
  LargeArray<Future> futures_{room_};  // By state.
  std::vector<Visit> path_;
  std::vector<Way> ways_;
  std::vector<State> found_;
  std::uint64_t states_ = 0;
  bool has_overflowed_ = false;
};

// Of the whole executions of the asynchronous model, with no reduction. If every cycle sends, a
// search of more than `most_depth_first` states goes over to SearchByRank.
std::optional<Finding> search_if_acyclic(const Search& search, bool every_cycle_sends = false,
                                         std::uint64_t most_depth_first = 1 << 13);

}  // namespace ringbound
