#include "model/schedules/asynchronous.hpp"

namespace ringbound {

void OldestFirst::write(Key& key) const {
  key.add_in_order(execution_.processes(), in_flight_);
}

void OldestFirst::measure(FieldSizes& sizes) const {
  sizes.add_processes(execution_);
  sizes.add_messages(in_flight_);
}

RandomSchedule::RandomSchedule(AsynchronousExecution model, std::uint64_t seed,
                               bool has_slow_processes)
    : model_(std::move(model)),
      random_(Random(seed).fork(unlimited)),
      is_ready_(execution().ring().size()) {
  for (std::size_t index = 0; index < is_ready_.size(); ++index) {
    if (!execution().ring().is_passive(position_at(index))) {
      is_ready_[index] = true;
      ready_.push_back(position_at(index));
    }
    if (has_slow_processes) {
      slowness_.push_back(1U << 3 * random_.below(3));
    }
  }
}

void RandomSchedule::step() {
  std::size_t drawn = 0;
  do {
    drawn = random_.below(ready_.size());
  } while (!slowness_.empty() && random_.below(slowness_[number(ready_[drawn])]) != 0);
  const Position position = ready_[drawn];
  model_.prefetch_around(position);
  model_.prefetch_messages(position);
  model_.take(model_.action_at(position, random_.below(model_.action_count(position))));
  if (model_.action_count(position) == 0) {
    is_ready_[number(position)] = false;
    ready_[drawn] = ready_.back();
    ready_.pop_back();
  }
  execution().visit_reached(position, [&](Position neighbour) {
    if (!is_ready_[number(neighbour)] && model_.action_count(neighbour) > 0) {
      is_ready_[number(neighbour)] = true;
      ready_.push_back(neighbour);
    }
  });
}

}  // namespace ringbound
