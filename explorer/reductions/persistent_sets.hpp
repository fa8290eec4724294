// Persistent sets, for FIFO channels: in a configuration, take only the steps of one arc of
// processes whose two incoming boundary channels both hold a message.
//
// Sound because the rest of the ring can only add behind those messages. It can neither give the
// arc a new step nor change one, so whatever it does first it can also do afterwards. Every final
// configuration is still reached, by the same steps in another order, and decisions are for good.
// A channel that is never used closes its side as well, and a process that must start before it
// receives is such an arc by itself. The same steps have the same sum of costs, but another order
// has another time.
//
// A step could be put off for ever only round a cycle or along an endless path. A cycle that a
// scheduler can stay in is a livelock, and so a violation already. On an endless path the search
// stops reducing. With coins only a set of one step is taken, since a scheduler may gain by
// waiting to see a coin before it chooses between two.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "explorer/system/cell_table.hpp"

namespace ringbound {

struct Arc {
  std::uint32_t first;
  std::uint32_t length;
};

class PersistentSets {
 public:
  static constexpr Premises premises{
      .traits = {Trait::unoriented, Trait::wake, Trait::initiators, Trait::positions,
                 Trait::task_reads_ids, Trait::step_cost, Trait::expectation, Trait::agreement},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
      .features = {Feature::left, Feature::value, Feature::size, Feature::coin, Feature::id}};
  // Under these the sets are smaller.
  static constexpr Premises one_way{
      .traits = {Trait::wake, Trait::initiators, Trait::positions, Trait::task_reads_ids,
                 Trait::step_cost, Trait::expectation, Trait::agreement},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
      .features = {Feature::value, Feature::size, Feature::coin, Feature::id}};
  static constexpr Premises without_coins{
      .traits = {Trait::unoriented, Trait::wake, Trait::initiators, Trait::positions,
                 Trait::task_reads_ids, Trait::step_cost, Trait::expectation, Trait::agreement},
      .actions = {ActionKind::start, ActionKind::deliver},
      .rules = rules_blind_to_interleaving.with({ViolationKind::at_end}),
      .features = {Feature::left, Feature::value, Feature::size, Feature::id}};

  struct Options {
    std::optional<Port> direction;  // Only under `one_way`.
    bool is_without_coins;
    bool postpones_coins = false;  // See PostponedCoins.
  };

  PersistentSets(const EnabledActions& enabled, std::size_t ring_size, Options options)
      : enabled_(enabled),
        direction_(options.direction),
        largest_set_(options.is_without_coins ? no_set - 1 : 1),
        long_path_(to_size(256 + std::uint64_t{32} * ring_size * ring_size)) {}

  // `sent` is the number of messages on the path to the configuration.
  template <class Index>
  Arc choose(const CellTable& cells, std::span<const Index> configuration,
             std::uint64_t sent) const {
    const auto size = static_cast<std::uint32_t>(configuration.size());
    Arc best{0, size};
    if (sent > long_path_) {
      return best;
    }
    if (direction_) {
      return choose_one_process(cells, configuration);
    }
    std::uint32_t best_steps = largest_set_ + 1;
    Arc open{0, 0};
    std::uint32_t open_steps = no_set;
    // The second lap closes an arc that wraps round.
    for (std::uint32_t index = 0; index < 2 * size && best_steps > 1; ++index) {
      const std::uint32_t position = index < size ? index : index - size;
      const CellTable::Entry& cell = cells[Cell{configuration[position]}];
      if (!enabled_.can_receive(cell.started)) {
        return {position, 1};
      }
      if (cell.awaits(Port::left)) {
        if (index >= size) {
          break;
        }
        open = {position, 0};
        open_steps = 1;
      }
      ++open.length;
      const bool closes_an_arc = cell.awaits(Port::right);
      open_steps += (cell.started ? 0 : 1) + (closes_an_arc ? 1 : 0);
      if (closes_an_arc) {
        if (open_steps < best_steps ||
            (open_steps == best_steps && open.length < best.length && open_steps <= largest_set_)) {
          best = open;
          best_steps = open_steps;
        }
        open_steps = no_set;
      }
    }
    return best;
  }

 private:
  static constexpr std::uint32_t no_set = 1U << 30;

  // Where all messages go one way, any process that has one is such an arc.
  template <class Index>
  Arc choose_one_process(const CellTable& cells, std::span<const Index> configuration) const {
    const auto size = static_cast<std::uint32_t>(configuration.size());
    std::optional<Arc> with_two_steps;
    Position position{};
    for (std::uint32_t count = 0; count < size; ++count) {
      const CellTable::Entry& cell = cells[Cell{configuration[number(position)]}];
      if (cell.started ? cell.awaits_any() : !enabled_.can_receive(false)) {
        return {number(position), 1};
      }
      if (cell.awaits_any() && !with_two_steps && largest_set_ >= 2) {
        with_two_steps = {number(position), 1};
      }
      position = neighbour_in(size, position, *direction_);
    }
    return with_two_steps.value_or(Arc{0, size});
  }

  EnabledActions enabled_;
  std::optional<Port> direction_;
  std::uint32_t largest_set_;
  std::uint64_t long_path_;
};

}  // namespace ringbound
