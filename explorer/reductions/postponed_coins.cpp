#include "explorer/reductions/postponed_coins.hpp"

namespace ringbound {

PostponedCoins::Facts PostponedCoins::work_out(Cell cell) {
  const bool started = cells_[cell].started;
  const bool is_forced = !cells_.enabled().can_receive(started) ||
                         (direction_ && started && cells_[cell].awaits_any());
  if (!is_forced) {
    return {cell, Kind::other};
  }
  const std::span<const Move> moves = cells_.moves(cell);
  if (moves.size() == 1) {
    return {cell, Kind::forced_without_coins};
  }
  std::vector<std::uint64_t> outcomes{number(cells_.process(cell).decision)};
  for (const Move& move : moves) {
    if (move.broken) {
      return {cell, Kind::other};
    }
    const StepWeights& weights = steps_.weights(move.leaf);
    outcomes.insert(outcomes.end(), {pair_key(move.next, weights.one_in),
                                     pair_key(move.words[0], move.words[1]), weights.cost});
  }
  return {by_outcomes_.try_emplace(std::move(outcomes), cell).first->second, Kind::other};
}

}  // namespace ringbound
