// Catches a handler that is no function of its inputs, by running steps again.
//
// A step is repeated at once, which shows a counter, a clock or a random number. The very first
// steps are repeated many times, since two tosses of a coin agree half of the time. Then one
// earlier step is repeated, which shows a global that one step writes and another reads.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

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
  // Whether so little has been checked that every step should be.
  bool is_eager() const { return checked_ < eager_steps && spent_ < eager_seconds; }

  // `agrees` runs a recorded step again. Returns whether every run agreed.
  template <class Agrees>
  bool confirms(const std::shared_ptr<const Record>& record, Agrees agrees) {
    const auto began = std::chrono::steady_clock::now();
    const auto spent = [&] { return Seconds(std::chrono::steady_clock::now() - began).count(); };
    const std::uint64_t index = checked_++;
    int repeats = 0;
    do {
      if (!agrees(*record)) {
        return false;
      }
    } while (index < kept && ++repeats < most_repeats && spent() < eager_seconds / 4 && is_eager());
    const std::shared_ptr<const Record> earlier = trade(record, index);
    const bool agreed = earlier == record || agrees(*earlier);
    spent_ += spent();
    return agreed;
  }

 private:
  static constexpr std::uint64_t eager_steps = 4096;
  static constexpr double eager_seconds = 0.25;
  static constexpr std::uint64_t kept = 64;

  std::shared_ptr<const Record> trade(const std::shared_ptr<const Record>& record,
                                      std::uint64_t index) {
    const std::scoped_lock lock(mutex_);
    if (earlier_.size() < kept) {
      earlier_.push_back(record);
      return earlier_[(earlier_.size() - 1) / 2];
    }
    // A third stay for good; the others are replaced, and so repeated, after `kept` steps.
    const std::uint64_t place = index % kept;
    return place % 3 == 0 ? earlier_[place] : std::exchange(earlier_[place], record);
  }

  std::atomic<std::uint64_t> checked_ = 0;
  std::atomic<double> spent_ = 0;
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Record>> earlier_;
};

}  // namespace ringbound
