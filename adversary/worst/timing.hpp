// A schedule in a form that a search can change a little at a time, and that fits any network of
// its size: each channel has a speed, and steps happen in the order of their times.
#pragma once

#include <cstdint>
#include <queue>
#include <tuple>
#include <vector>

#include "model/asynchronous_execution.hpp"

namespace ringbound {

using Time = std::uint64_t;

inline constexpr Time usual_delay = 256;
// Far longer than a line takes to go quiet, so channels that open this far apart open in stages.
inline constexpr Time time_of_a_stage = Time{1} << 36;

struct ChannelTiming {
  Time opens_at = 0;  // Nothing arrives earlier.
  Time delay = usual_delay;
  // Unless it is 0, this seeds a spread of the delays and, on an unordered ring, the overtaking.
  std::uint64_t jitter = 0;
};

// As it is made, it delivers the oldest message first.
struct Timing {
  explicit Timing(std::size_t size) : Timing(size, size) {}
  Timing(std::size_t size, std::size_t edges) : channels(2 * edges), starts_at(size) {}

  std::vector<ChannelTiming> channels;  // By Wiring::index_of().
  std::vector<Time> starts_at;  // Only for an algorithm with initiators; the others start at 0.
};

// In the form that drive() takes.
class TimedSchedule {
 public:
  // The timing must outlive it.
  TimedSchedule(AsynchronousExecution model, const Timing& timing);

  Execution& execution() { return model_.execution(); }
  bool quiescent() const { return model_.quiescent(); }
  void step();
  void write(Key& key) const { model_.write(key); }

 private:
  struct TimedAction {
    Time due;
    std::uint64_t serial;  // The position that starts, or the number of the message that was sent.
    Action action;

    bool operator>(const TimedAction& other) const {
      return std::tie(due, action.kind, serial) >
             std::tie(other.due, other.action.kind, other.serial);
    }
  };

  const ChannelTiming& timing_of(Channel channel) const;
  Action with_overtaking(Action action) const;
  void time_deliveries(Channel channel, MessageNumber first_new, Time now);

  AsynchronousExecution model_;
  const Timing& timing_;
  std::priority_queue<TimedAction, std::vector<TimedAction>, std::greater<>> queue_;
  std::vector<Port> sent_on_;  // By the last step.
};

}  // namespace ringbound
