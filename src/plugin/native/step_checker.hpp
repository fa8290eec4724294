// Checks that a compiled step is a function of its fields, its message and its node's answers.
//
// The step is run again with its ids in disguise, which shows any use of their bytes or their text.
// A write to the globals is seen when it happens. It is let through only if it builds a table:
//   - it changes more than a few flags and numbers;
//   - the same step, run again, changes nothing more, whatever its ids;
//   - every earlier step gives its old result with the new globals;
//   - this step and every later one give the same result with the globals as they were loaded.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "plugin/native/globals.hpp"
#include "plugin/native/guard.hpp"
#include "plugin/native/recording.hpp"
#include "plugin/repeater.hpp"

namespace ringbound::native {

class StepChecker {
 public:
  // From here on, the library's globals are watched.
  StepChecker(const Guard& guard, const Algorithm& algorithm, const PluginOptions& options);

  // Takes the step. Throws an error at the line that makes it no function.
  void handle(abi::Call call, Object& state, abi::Host& host);

  // Whether most steps of this handler may now be taken without this class.
  bool may_be_passed_by(abi::Handler handler) const {
    return globals_ == nullptr && is_sampling(handler);
  }

  static constexpr std::uint64_t steps_per_sample = 1 << 14;

 private:
  using SharedRecord = std::shared_ptr<const StepRecord>;

  bool is_sampling(abi::Handler handler) const {
    return repeats_ == Repeats::sampled && !repeater_.is_eager(handler);
  }
  // The first leaves the globals as the step leaves them; the second undoes its writes.
  bool repeat(const StepRecord& record, abi::Host& host, Disguise disguise = Disguise()) const;
  bool agrees(const StepRecord& record, abi::Host& host, Disguise disguise = Disguise()) const;
  void undo_writes() const;

  void check_write(const StepRecord& record, abi::Host& host);
  bool earlier_steps_agree(abi::Host& host);
  void check_as_loaded(const SharedRecord& record, abi::Host& host);
  void check_repeats(const SharedRecord& record, abi::Host& host,
                     const std::optional<Backtrace>& id_as_text);
  Error cause_of_difference(const StepRecord& record, abi::Host& host,
                            const std::optional<Backtrace>& id_as_text) const;
  Error hidden_state(const Backtrace& write) const;

  const Guard& guard_;
  const Algorithm& algorithm_;
  Repeats repeats_;
  bool is_for_proof_;
  std::set<std::uint64_t> tried_texts_;
  Repeater<StepRecord> repeater_;

  // The rest is unused if the library has no variables. If it has, one step runs at a time.
  Globals* globals_;
  std::mutex mutex_;
  Globals::Snapshot loaded_;
  Globals::Snapshot current_;
  std::optional<Backtrace> last_table_;  // The write that made `current_`.
  std::vector<SharedRecord> earlier_;
  std::uint64_t earlier_steps_repeated_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace ringbound::native
