// Asks the task about configurations.
//
// Where the ids are symbols, a task may compare two whose order is open. It is then asked about
// each part of the class in turn, and the search's own class is split only if one part fails.
//
// That would be repeated for every class, though most show the task the same values. So it is also
// asked, now and then, about the wider class in which only the largest and the smallest id are
// placed. If it holds there, that serves for all classes with those values. If not, nothing
// follows.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "explorer/system/cell_table.hpp"
#include "model/task.hpp"

namespace ringbound {

// What one thread has found out about such wider classes, for the searches of one question.
struct WideVerdicts {
  struct Verdict {
    bool holds = false;
    std::uint64_t parts_tried = 0;  // In narrower classes. It sets the budget for the wide one.
    std::uint64_t next_try = 64;
  };
  struct OfFunction {
    std::vector<Task::Topic> topics;  // All that it has read.
    absl::flat_hash_map<std::vector<std::uint32_t>, Verdict> by_values;
  };

  std::array<OfFunction, enumerators<TaskFunction>().size()> functions;
};

// A call is far cheaper as one of many, so it notes the configurations that are about to come up,
// and the first that needs a call takes them along.
class TaskCheck {
 public:
  // A configuration is a row of numbers, and `view` gives the process for each.
  TaskCheck(const Search& search, std::function<ProcessView(std::uint32_t)> view);
  TaskCheck(const Search& search, const CellTable& cells)
      : TaskCheck(search, [&cells](std::uint32_t cell) { return cells.view(Cell{cell}); }) {}
  // For rows of locals, with no message in flight.
  explicit TaskCheck(const Search& search);

  EnumSet<Aspect> aspects_read() const { return task().aspects_read(processes_); }

  // Where one ring stands for its rotations, each is tried, since a task can tell them apart.
  std::optional<PartialOrder> failing_part(TaskFunction function, Task::Row configuration,
                                           const PartialOrder& order);

  // For the search's class, which it narrows to a part that fails. Without learning there may be no
  // answer, and many threads may ask at once.
  template <bool Learns, class Index>
  std::optional<bool> holds(TaskFunction function, std::span<const Index> configuration) {
    if constexpr (Learns) {
      row_.assign(configuration.begin(), configuration.end());
      const auto failing = failing_part(function, row_, search_.order.known());
      if (failing) {
        search_.order.narrow_to(*failing);
      }
      return !failing;
    }
    for (std::size_t shift = 0; shift < shifts(configuration.size()); ++shift) {
      const std::optional<bool> answer = task().recall(
          function, configuration.size(), [&](std::uint32_t position, Task::Topic topic) {
            return topic == Task::comparison
                       ? Task::Value::unknown
                       : processes_.known_value(turned(configuration, shift, position), topic);
          });
      if (!answer) {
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
  static Index turned(std::span<const Index> configuration, std::size_t shift,
                      std::size_t position) {
    const std::size_t index = position + shift;
    return configuration[index < configuration.size() ? index : index - configuration.size()];
  }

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

  WideVerdicts::OfFunction& wide_verdicts(TaskFunction function);
  WideVerdicts::Verdict& wide_verdict(TaskFunction function, Task::Row configuration,
                                      PartialOrder::Extremes extremes);
  void try_wide_class(TaskFunction function, Task::Row configuration,
                      PartialOrder::Extremes extremes, WideVerdicts::Verdict& verdict);
  std::optional<PartialOrder> try_parts(TaskFunction function, Task::Row configuration,
                                        const PartialOrder& order, std::uint64_t most_parts);
  bool holds_in(TaskFunction function, Task::Row configuration, std::size_t shift, LazyOrder& part);
  bool ask(TaskFunction function, Task::Row configuration, std::size_t shift,
           const PartialOrder& order);

  const Search& search_;
  Task::Processes processes_;
  WideVerdicts own_verdicts_;  // If the search brings none.
  std::uint64_t parts_tried_ = 0;
  std::mutex mutex_;
  bool has_threads_ = false;
  std::vector<std::uint32_t> noted_;  // Configurations, one after another.
  std::vector<std::uint32_t> row_;
  std::vector<std::uint32_t> key_;
};

}  // namespace ringbound
