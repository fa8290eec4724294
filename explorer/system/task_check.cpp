#include "explorer/system/task_check.hpp"

#include <algorithm>

namespace ringbound {

TaskCheck::TaskCheck(const Search& search, std::function<ProcessView(std::uint32_t)> view)
    : search_(search),
      processes_{
          *search.setup().algorithm, search.ring.channels, std::move(view),
          std::vector<unsigned>(abi::is_number(search.ring.ids[0]) ? 0 : search.ring.size())} {}

TaskCheck::TaskCheck(const Search& search)
    : TaskCheck(search, [&search](std::uint32_t local) {
        return ProcessView{&search.steps.process(Local{local}), false, {{}, {}}};
      }) {}

std::optional<PartialOrder> TaskCheck::failing_part(TaskFunction function, Task::Row configuration,
                                                    const PartialOrder& order) {
  if (processes_.ranks.empty() || !task().has_compared_symbols()) {
    return try_parts(function, configuration, order, unlimited);
  }
  const PartialOrder::Extremes extremes = order.extremes(configuration.size());
  WideVerdicts::Verdict& verdict = wide_verdict(function, configuration, extremes);
  if (verdict.holds) {
    return std::nullopt;
  }
  const std::optional<PartialOrder> failing = try_parts(function, configuration, order, unlimited);
  verdict.parts_tried += parts_tried_;
  if (!failing && verdict.parts_tried >= verdict.next_try) {
    try_wide_class(function, configuration, extremes, verdict);
  }
  return failing;
}

WideVerdicts::OfFunction& TaskCheck::wide_verdicts(TaskFunction function) {
  WideVerdicts& verdicts = search_.verdicts != nullptr ? *search_.verdicts : own_verdicts_;
  return verdicts.functions.at(number(function));
}

WideVerdicts::Verdict& TaskCheck::wide_verdict(TaskFunction function, Task::Row configuration,
                                               PartialOrder::Extremes extremes) {
  constexpr std::size_t most_kept = 1 << 16;
  auto& [topics, by_values] = wide_verdicts(function);
  key_ = {extremes.smallest, extremes.largest};
  for (const Task::Topic topic : topics) {
    for (const std::uint32_t process : configuration) {
      key_.push_back(number(task().value_of(processes_, process, topic)));
    }
  }
  if (by_values.size() == most_kept) {
    by_values.clear();
  }
  return by_values[key_];
}

// A verdict rests on the values in its key. If the task reads a new topic, all later keys are
// longer, and so that verdict is never found again.
void TaskCheck::try_wide_class(TaskFunction function, Task::Row configuration,
                               PartialOrder::Extremes extremes,
                               WideVerdicts::Verdict& verdict) try {
  const std::uint64_t budget = 2 * verdict.parts_tried;
  verdict.next_try = unlimited;
  verdict.holds =
      !try_parts(function, configuration, PartialOrder(extremes, configuration.size()), budget);
  if (parts_tried_ > budget) {
    verdict.next_try = budget;
  }
} catch (const Error& error) {
  if (error.kind != ErrorKind::task) {  // The arrangement on which it fails may not have that end.
    throw;
  }
}

// A part past `most_parts` counts as failing.
std::optional<PartialOrder> TaskCheck::try_parts(TaskFunction function, Task::Row configuration,
                                                 const PartialOrder& order,
                                                 std::uint64_t most_parts) {
  parts_tried_ = 0;
  std::optional<PartialOrder> failing;
  for (std::size_t shift = 0; !failing && shift < shifts(configuration.size()); ++shift) {
    failing = first_failing_part(order, [&](LazyOrder& part) {
      if (++parts_tried_ % 256 == 0) {
        search_.throw_if_stopped();
      }
      return parts_tried_ <= most_parts && holds_in(function, configuration, shift, part);
    });
  }
  return failing;
}

bool TaskCheck::holds_in(TaskFunction function, Task::Row configuration, std::size_t shift,
                         LazyOrder& part) {
  std::vector<Task::Topic>& topics = wide_verdicts(function).topics;
  const auto value_at = [&](std::uint32_t position, Task::Topic topic) {
    if (topic == Task::comparison) {
      return Task::value_of_comparison(
          position, [&](unsigned first, unsigned second) { return part.less(first, second); });
    }
    if (std::ranges::find(topics, topic) == topics.end()) {
      topics.push_back(topic);
    }
    return task().value_of(processes_, turned(configuration, shift, position), topic);
  };
  for (;;) {
    if (const auto known = task().recall(function, configuration.size(), value_at)) {
      return *known;
    }
    // A call is about one arrangement. The memo says for which others its answer is good.
    const bool answer = ask(function, configuration, shift, part.known());
    if (processes_.ranks.empty() || !task().has_compared_symbols()) {
      return answer;
    }
  }
}

bool TaskCheck::ask(TaskFunction function, Task::Row configuration, std::size_t shift,
                    const PartialOrder& order) {
  unsigned rank = 0;
  for (const unsigned position : order.first_arrangement(processes_.ranks.size())) {
    processes_.ranks[position] = rank++;
  }
  std::vector<std::uint32_t> ring;
  append(ring, configuration, shift);
  if (function == TaskFunction::invariant && !noted_.empty()) {
    task().prepare(function, processes_, std::exchange(noted_, {}), ring.size(), search_.limits);
  }
  return task().judge(function, processes_, ring).holds;
}

}  // namespace ringbound
