// Catches a handler that is no function of its inputs, by running steps again.
//
// A step is repeated at once, which shows a counter, a clock or a random number. The very first
// steps are repeated many times, since two tosses of a coin agree half of the time. Then one
// earlier step is repeated, which shows a global that one step writes and another reads.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "model/ring.hpp"
#include "plugin/options.hpp"

namespace ringbound {

inline constexpr std::string_view differs_text =
    "a step gave another result when it was run again: a handler may depend only on its fields, "
    "its arguments and `node`, not on a global, a clock or a random number (use node.coin)";
inline constexpr std::string_view first_state_differs_text =
    "two new processes differ: their first state may not depend on a global, a clock or a random "
    "number";

inline constexpr int most_repeats = 24;

// A Record holds all that one step was given, and all that it did.
template <class Record>
class Repeater {
 public:
  // Whether so few of this handler's steps have been checked that each one should be. Handlers are
  // counted apart, since a large ring begins with nothing but starts.
  bool is_eager(abi::Handler handler) const {
    const Effort& effort = efforts_.at(number(handler));
    return effort.steps < least_eager_steps ||
           (effort.steps < most_eager_steps && effort.seconds < eager_seconds);
  }

  // `agrees` runs a recorded step again. Returns whether every run agreed.
  template <class Agrees>
  bool confirms(abi::Handler handler, const std::shared_ptr<const Record>& record, Agrees agrees) {
    const auto began = std::chrono::steady_clock::now();
    const auto spent = [&] { return Seconds(std::chrono::steady_clock::now() - began).count(); };
    Effort& effort = efforts_.at(number(handler));
    int repeats = effort.steps++ < much_repeated_steps ? most_repeats : 1;
    do {
      if (!agrees(*record)) {
        return false;
      }
    } while (--repeats > 0 && spent() < eager_seconds);
    const std::shared_ptr<const Record> earlier = trade(record);
    const bool agreed = earlier == record || agrees(*earlier);
    effort.seconds += spent();
    return agreed;
  }

 private:
  struct Effort {
    std::atomic<std::uint64_t> steps = 0;
    std::atomic<double> seconds = 0;
  };

  static constexpr std::uint64_t much_repeated_steps = 16;
  static constexpr std::uint64_t least_eager_steps = 256;
  static constexpr std::uint64_t most_eager_steps = 4096;
  static constexpr double eager_seconds = 0.1;
  static constexpr std::uint64_t kept = 64;

  std::shared_ptr<const Record> trade(const std::shared_ptr<const Record>& record) {
    const std::scoped_lock lock(mutex_);
    if (earlier_.size() < kept) {
      earlier_.push_back(record);
      return earlier_[(earlier_.size() - 1) / 2];
    }
    // A third stay for good; the others are replaced, and so repeated, after `kept` steps.
    place_ = (place_ + 1) % kept;
    return place_ % 3 == 0 ? earlier_[place_] : std::exchange(earlier_[place_], record);
  }

  std::array<Effort, 5> efforts_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Record>> earlier_;
  std::size_t place_ = 0;
};

}  // namespace ringbound
