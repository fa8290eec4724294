// Postponed coins, for a search that weighs chances. It is a way to use persistent sets of one
// step.
//
// Such a step is forced: the process takes it next, whatever the others do. Forced steps that draw
// no coin go first. The processes that then wait to draw often differ only in what they are about
// to forget, such as the values of the round that has just failed. Two cells whose forced steps
// have the same outcomes, with the same chances and costs, are taken for one.
//
// Sound because such cells, with the same decision, can be told apart by no rule, and after their
// next step they are equal. A message that arrives in between goes to the end of the same queue.
// A path through merged cells is no execution, so it gives no script, and it may put a step off for
// ever: only the chances and costs of the executions that end are kept.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <span>
#include <vector>

#include "explorer/reductions/persistent_sets.hpp"

namespace ringbound {

class PostponedCoins {
 public:
  static constexpr Premises premises{
      .traits = {Trait::unoriented, Trait::wake, Trait::step_cost, Trait::positions,
                 Trait::task_reads_ids, Trait::expectation},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};

  PostponedCoins(CellTable& cells, const StepTable& steps, std::optional<Port> direction)
      : cells_(cells), steps_(steps), direction_(direction) {}

  template <class Index>
  std::optional<Arc> step_without_coins(std::span<const Index> configuration) {
    for (std::uint32_t position = 0; position < configuration.size(); ++position) {
      if (study(Cell{configuration[position]}).kind == Kind::forced_without_coins) {
        return Arc{position, 1};
      }
    }
    return std::nullopt;
  }

  // The first cell that was seen to be like this one.
  Cell representative(Cell cell) { return study(cell).representative; }

 private:
  enum class Kind : std::uint8_t { unknown, forced_without_coins, other };
  struct Facts {
    Cell representative{};
    Kind kind = Kind::unknown;
  };

  Facts study(Cell cell) {
    if (number(cell) >= facts_.size() || facts_[number(cell)].kind == Kind::unknown) [[unlikely]] {
      const Facts found = work_out(cell);
      facts_.resize(cells_.size());
      facts_[number(cell)] = found;
    }
    return facts_[number(cell)];
  }
  Facts work_out(Cell cell);

  CellTable& cells_;
  const StepTable& steps_;
  std::optional<Port> direction_;  // If all messages go one way.
  std::vector<Facts> facts_;
  absl::flat_hash_map<std::vector<std::uint64_t>, Cell> by_outcomes_;
};

}  // namespace ringbound
