#include "explorer/explicit/progress_ranks.hpp"

#include <algorithm>

namespace ringbound {

void ProgressRanks::update() {
  const std::size_t ranked = ranks_.size();
  for (auto cell = static_cast<std::uint32_t>(ranked); cell < cells_.size(); ++cell) {
    without_moves_.push_back(Cell{cell});
    heights_.resize(
        std::max<std::size_t>(heights_.size(), number(cells_[Cell{cell}].contents.local) + 1));
  }
  ranks_.resize(cells_.size());
  const std::size_t known_steps = steps_.size();
  take_in_moves();
  const bool has_risen = steps_.size() > known_steps && raise_heights();
  for (auto cell = static_cast<std::uint32_t>(has_risen ? 0 : ranked); cell < ranks_.size();
       ++cell) {
    const CellContents& contents = cells_[Cell{cell}].contents;
    ranks_[cell] = heights_[number(contents.local)] -
                   static_cast<std::int32_t>(cells_.length(contents.waiting[0]) +
                                             cells_.length(contents.waiting[1]));
  }
}

void ProgressRanks::take_in_moves() {
  const auto sorted = std::ssize(steps_);
  std::erase_if(without_moves_, [&](Cell cell) {
    const std::uint32_t from = number(cells_[cell].contents.local);
    for (const Move& move : cells_.known_moves(cell)) {
      const std::uint32_t to = number(cells_[move.next].contents.local);
      const LocalStep step{from, to, move.sent + (removes_a_message(move.kind) ? 0 : 1)};
      if (!move.broken && to != from &&
          !std::binary_search(steps_.begin(), steps_.begin() + sorted, step)) {
        steps_.push_back(step);
      }
    }
    return cells_[cell].has_moves;
  });
  std::ranges::sort(steps_);
  steps_.erase(std::unique(steps_.begin(), steps_.end()), steps_.end());
}

// States are numbered as they are met, so most steps lead to a later one and a few passes do.
bool ProgressRanks::raise_heights() {
  constexpr int most_passes = 4;
  constexpr std::int64_t highest = 1 << 20;
  int passes = 0;
  for (bool rises = true; rises && passes < most_passes; passes += rises ? 1 : 0) {
    rises = false;
    for (const auto [from, to, rise] : steps_) {
      const std::int64_t height = std::min(heights_[from] + std::int64_t{rise}, highest);
      if (height > heights_[to]) {
        heights_[to] = static_cast<std::int32_t>(height);
        rises = true;
      }
    }
  }
  return passes > 0;
}

}  // namespace ringbound
