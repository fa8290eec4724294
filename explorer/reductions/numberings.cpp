#include "explorer/reductions/numberings.hpp"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "explorer/reductions/port_images.hpp"
#include "model/task.hpp"

namespace ringbound {
namespace {

void renumber(Graph& graph, Position position, const std::vector<Port>& numbers) {
  for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
    for (const std::size_t end : {0, 1}) {
      if (Port& port = graph.ports[edge].at(end); graph.edges[edge].at(end) == position) {
        port = numbers[number(port)];
      }
    }
  }
}

bool task_may_see_ports(const Setup& setup) {
  constexpr EnumSet<Aspect> blind_to_ports{Aspect::id,       Aspect::input,   Aspect::output,
                                           Aspect::decision, Aspect::started, Aspect::crashed};
  return setup.task && std::ranges::any_of(enumerators<Aspect>(), [&](Aspect aspect) {
           return !blind_to_ports.has(aspect) && setup.task->has_read(aspect);
         });
}

}  // namespace

Numberings::Numberings(const Graph& graph, StepTable* steps)
    : degrees_(degrees_of(graph)), steps_(steps), current_(graph.size) {
  const std::uint32_t degree = std::ranges::max(degrees_);
  refuse_if(degree > largest_degree,
            fmt::format("a process has {} ports, and every numbering is tried only for up to {}; "
                        "give --ports listed",
                        degree, largest_degree));
}

void Numberings::apply_to(Graph& graph) {
  for (std::size_t index = 0; index < current_.size(); ++index) {
    if (!current_[index].empty()) {
      renumber(graph, position_at(index), current_[index]);
    }
  }
  if (steps_ != nullptr) {
    steps_->begin_log();
  }
}

bool Numberings::advance(const Network& searched, const PartialOrder& order) {
  const StepTable::Steps log = steps_ != nullptr ? steps_->end_log() : StepTable::Steps();
  const bool is_lazy = steps_ != nullptr && !task_may_see_ports(steps_->setup());
  for (std::size_t index = 0; index < current_.size(); ++index) {
    if (current_[index].empty() && degrees_[index] > 1 &&
        (!is_lazy || can_matter(searched, position_at(index), log, order))) {
      split_at(position_at(index));
    }
  }
  if (pending_.empty()) {
    current_ = Numbering(current_.size());
    return false;
  }
  current_ = std::move(pending_.back());
  pending_.pop_back();
  return true;
}

bool Numberings::can_matter(const Network& searched, Position position,
                            const StepTable::Steps& taken, const PartialOrder& order) const {
  if (steps_->ports_matter_at(position)) {
    return true;
  }
  StepTable::Steps own;
  absl::flat_hash_set<std::pair<Local, Trigger>> seen;
  std::ranges::copy_if(taken, std::back_inserter(own), [&](const auto& step) {
    return steps_->process(step.first).id == searched.ids[number(position)] &&
           seen.insert(step).second;
  });
  const Setup& setup = steps_->setup();
  const bool compares_outputs =
      setup.rules.asks_for_agreement() || (setup.task && setup.task->has_read(Aspect::output));
  Network other = searched;
  for (std::vector<Port> numbers = listed_ports(degrees_[number(position)]);
       std::ranges::next_permutation(numbers).found;) {
    Graph graph = *searched.graph;
    renumber(graph, position, numbers);
    other.graph = wired(std::move(graph));
    PortImages images(*steps_, order, numbers, compares_outputs);
    images.add_fresh(steps_->fresh_local(searched, position), steps_->fresh_local(other, position));
    if (!std::ranges::all_of(
            own, [&](const auto& step) { return images.does_the_same(step.first, step.second); })) {
      return true;
    }
  }
  return false;
}

void Numberings::split_at(Position position) {
  std::vector<Port>& numbers = current_[number(position)] =
      listed_ports(degrees_[number(position)]);
  while (std::ranges::next_permutation(numbers).found) {
    pending_.push_back(current_);
  }
}

}  // namespace ringbound
