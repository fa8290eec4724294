#include "model/invariant_watch.hpp"

#include <numeric>
#include <utility>

#include "model/task.hpp"

namespace ringbound {

// A process's number is its position.
class InvariantWatch::Memory {
 public:
  explicit Memory(const Configuration& first)
      : known_{*first.setup.algorithm, first.network.channels,
               [this](std::uint32_t position) { return view_at(position_at(position)); }},
        positions_(first.processes.size()) {
    std::iota(positions_.begin(), positions_.end(), 0);
  }

  Judgement judge(const Configuration& now, Position acted, std::span<const Position> reached) {
    now_ = &now;
    forget_changes(acted, true);
    for (const Position position : reached) {
      forget_changes(position, looks_at_ports_);
    }
    if (is_known_to_hold_) {
      return {};
    }
    looks_at_ports_ = true;
    Judgement judgement = now.setup.task->judge(TaskFunction::invariant, known_, positions_);
    is_known_to_hold_ = judgement.holds;
    const EnumSet<Aspect> read = now.setup.task->aspects_read(known_);
    looks_at_ports_ = read.has(Aspect::incoming_count) || read.has(Aspect::incoming_field) ||
                      read.has(Aspect::incoming) || read.has(Aspect::neighbours) ||
                      read.has(Aspect::weights);
    return judgement;
  }

 private:
  // Whatever the last call has read is among the known values.
  void forget_changes(Position position, bool may_change_a_value) {
    const std::uint32_t process = number(position);
    known_.handles.erase({process, process});
    for (std::uint32_t index = 0; may_change_a_value && index < known_.values.size(); ++index) {
      const Task::Topic topic{index};
      const Task::Value before = known_.known_value(process, topic);
      if (before == Task::Value::unknown) {
        continue;
      }
      known_.values[index][process] = Task::Value::unknown;
      if (now_->setup.task->value_of(known_, process, topic) != before) {
        known_.values[index][process] = Task::Value::unknown;  // The next call may not read it.
        is_known_to_hold_ = false;
      }
    }
  }

  ProcessView view_at(Position position) const {
    return {&now_->processes[number(position)], now_->network.is_swapped(position),
            looks_at_ports_ ? now_->incoming(position) : Incoming(), now_->network.graph, position};
  }

  Task::Processes known_;
  std::vector<std::uint32_t> positions_;
  const Configuration* now_ = nullptr;
  bool is_known_to_hold_ = false;
  bool looks_at_ports_ = true;
};

InvariantWatch::InvariantWatch() = default;
InvariantWatch::InvariantWatch(const InvariantWatch& /*other*/) {}
InvariantWatch::~InvariantWatch() = default;

Judgement InvariantWatch::judge(const Configuration& now, Position acted) {
  if (!memory_) {
    memory_ = std::make_unique<Memory>(now);
  }
  Judgement judgement = memory_->judge(now, acted, reached_);
  reached_.clear();
  return judgement;
}

}  // namespace ringbound
