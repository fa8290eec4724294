#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "explorer/system/cell_table.hpp"
#include "model/task.hpp"

namespace ringbound {

// Asks the task about configurations of cells. A call is far cheaper as one of many, so it notes
// the configurations that are about to come up, and the first that needs a call takes them along.
class TaskCheck {
 public:
  TaskCheck(const Search& search, const CellTable& cells)
      : search_(search),
        processes_{*search.setup().algorithm, search.ring.channels,
                   [&cells](std::uint32_t cell) { return cells.view(Cell{cell}); }} {}

  // For rows of locals, with no message in flight.
  explicit TaskCheck(const Search& search)
      : search_(search),
        processes_{*search.setup().algorithm, search.ring.channels, [&search](std::uint32_t local) {
                     return ProcessView{&search.steps.process(Local{local}), false, {{}, {}}};
                   }} {}

  EnumSet<Aspect> aspects_read() const { return task().aspects_read(processes_); }

  // Without learning there may be no answer, and many threads may ask at once. Where one ring
  // stands for its rotations, each is tried, since a task can tell them apart.
  template <bool Learns, class Index>
  std::optional<bool> holds(TaskFunction function, std::span<const Index> configuration) {
    const std::size_t size = configuration.size();
    for (std::size_t shift = 0; shift < shifts(size); ++shift) {
      std::optional<bool> answer =
          task().recall(function, size, [&](std::uint32_t position, Task::Topic topic) {
            const std::size_t turned = position + shift;
            const Index cell = configuration[turned < size ? turned : turned - size];
            return Learns ? task().value_of(processes_, cell, topic)
                          : processes_.known_value(cell, topic);
          });
      if (!answer && Learns) {
        answer = ask(function, configuration, shift);
      } else if (!answer) {
        const std::scoped_lock lock(mutex_);
        has_threads_ = true;
        note(configuration);
      }
      if (answer != true) {
        return answer;
      }
    }
    return true;
  }

  // For a successor that was listed with learning. Threads note what they miss, which is less.
  template <class Index>
  void foresee(std::span<const Index> configuration) {
    if (!has_threads_ && search_.rules().checks(ViolationKind::invariant)) {
      note(configuration);
    }
  }

 private:
  static constexpr std::size_t most_noted_cells = 1 << 21;

  const Task& task() const { return *search_.setup().task; }
  std::size_t shifts(std::size_t size) const { return search_.stands_for_rotations ? size : 1; }

  template <class Index>
  static void append(std::vector<std::uint32_t>& rings, std::span<const Index> configuration,
                     std::size_t shift) {
    rings.insert(rings.end(), configuration.begin() + shift, configuration.end());
    rings.insert(rings.end(), configuration.begin(), configuration.begin() + shift);
  }

  template <class Index>
  void note(std::span<const Index> configuration) {
    if (noted_.size() > most_noted_cells) {
      noted_.clear();
    }
    for (std::size_t shift = 0; shift < shifts(configuration.size()); ++shift) {
      append(noted_, configuration, shift);
    }
  }

  template <class Index>
  bool ask(TaskFunction function, std::span<const Index> configuration, std::size_t shift) {
    std::vector<std::uint32_t> ring;
    append(ring, configuration, shift);
    if (function == TaskFunction::invariant && !noted_.empty()) {
      task().prepare(function, processes_, std::exchange(noted_, {}), ring.size(), search_.limits);
    }
    return task().judge(function, processes_, ring).holds;
  }

  const Search& search_;
  Task::Processes processes_;
  std::mutex mutex_;
  bool has_threads_ = false;
  std::vector<std::uint32_t> noted_;  // Rings of cells, one after another.
};

}  // namespace ringbound
