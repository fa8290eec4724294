#pragma once

#include <optional>
#include <vector>

#include "explorer/system/task_check.hpp"

namespace ringbound {

// The configuration in which one execution, which is to stand for all, has no message left.
class QuietEnd {
 public:
  explicit QuietEnd(const Search& search)
      : steps_(search.steps), has_timers_(search.setup().has_timers()) {
    if (search.rules().checks(ViolationKind::at_end)) {
      task_.emplace(search);
    }
  }

  // The part of the class in which a task's `at_end` fails, if any. If a timer is set, this is no
  // end, and another search must take over.
  template <class LocalAt>
  std::optional<PartialOrder> failing_part(std::size_t size, LocalAt local_at,
                                           const PartialOrder& order) {
    if (!has_timers_ && !task_) {
      return std::nullopt;
    }
    row_.resize(size);
    for (std::uint32_t position = 0; position < size; ++position) {
      const Local local = local_at(position);
      if (has_timers_ && steps_.process(local).has_timer) {
        throw BrokenAssumption{Assumption::one_schedule_suffices};
      }
      row_[position] = number(local);
    }
    return task_ ? task_->failing_part(TaskFunction::at_end, row_, order) : std::nullopt;
  }

 private:
  const StepTable& steps_;
  bool has_timers_;
  std::optional<TaskCheck> task_;
  std::vector<std::uint32_t> row_;
};

}  // namespace ringbound
