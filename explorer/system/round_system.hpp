// The synchronous model as a system. There is no schedule to choose, so a configuration's actions
// are the next round, whose coins branch, and each fault. It can afford to step the plain model.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <memory>

#include "explorer/reductions/ports_in_rounds.hpp"
#include "explorer/system/next_state.hpp"
#include "explorer/system/search.hpp"
#include "model/schedules/rounds.hpp"

namespace ringbound {

// Two configurations that differ only in the round are the same, unless a handler can read it.
inline constexpr Premises round_is_left_out{
    .traits = {Trait::unoriented, Trait::wake, Trait::initiators, Trait::graph, Trait::rounds,
               Trait::depth, Trait::endless_runs, Trait::positions, Trait::task_reads_ids,
               Trait::step_cost, Trait::time_cost, Trait::expectation, Trait::agreement},
    .actions = {ActionKind::start, ActionKind::deliver, ActionKind::tick, ActionKind::lose,
                ActionKind::stop},
    .rules = rules_on_configurations,
    .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id,
                 Feature::weight, Feature::neighbour, Feature::input}};

// It stops the limits at an alarm that is too far off, and at a run that neither ends nor repeats
// within the default budget.
class RoundSystem {
 public:
  using Index = std::uint32_t;
  static constexpr bool steps_in_rounds = true;

  explicit RoundSystem(const Search& search);
  ~RoundSystem();

  static std::size_t width() { return 1; }
  static void write_initial(Index* configuration) { *configuration = 0; }
  template <bool Learns>
  Expansion expand(const Origin<Index>& origin, Successors<Index>& successors) {
    return Learns ? list(origin, successors) : Expansion::needs_learning;
  }
  bool has_ended(const Index* configuration) const { return entries_[*configuration].has_ended; }
  void measure(const Index* configuration, FieldSizes& sizes) const;
  std::vector<Position> leaders(const Index* configuration) const {
    return entries_[*configuration].leaders;
  }
  Script script_of(std::span<const Turn<Index>> path);

 private:
  class Coins;
  struct Outcome;
  struct Entry {
    std::unique_ptr<Rounds> rounds;  // Dropped once its transitions are known.
    Index identity = 0;              // The first entry with the same configuration.
    std::uint64_t events = 0;
    bool has_ended = false;
    std::vector<Position> leaders = {};  // If it has ended.
    std::optional<Expansion> expansion = {};
    std::vector<std::pair<Index, TransitionLabel>> transitions = {};
  };
  static constexpr Index past_the_depth = 1;

  Expansion list(const Origin<Index>& origin, Successors<Index>& successors);
  void work_out(Index from);
  std::vector<Outcome> outcomes_from(const Rounds& from);
  std::vector<Outcome> play_round(const Rounds& from);
  std::vector<Outcome> play_one_draw(const Rounds& from);
  void play_until_coins(Outcome& outcome);
  bool is_over(const Outcome& outcome) const;
  const std::string& key_of(const Rounds& rounds);
  Index intern(Rounds& rounds);

  const Search& search_;
  Setup setup_;  // With no limit on messages, since that rests on the path.
  std::unique_ptr<Coins> coins_;
  Key key_;
  PortsInRounds ports_{search_};
  absl::flat_hash_map<std::string, Index> indices_;
  std::deque<Entry> entries_;
};

}  // namespace ringbound
