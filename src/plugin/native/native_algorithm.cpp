#include "plugin/native/native_algorithm.hpp"

#include <optional>

#include "plugin/native/guard.hpp"
#include "plugin/native/step_checker.hpp"

namespace ringbound::native {
namespace {

class NativeAlgorithm final : public Algorithm {
 public:
  NativeAlgorithm(const std::string& file, const PluginOptions& options, const Limits& limits)
      : guard_(file, options, limits) {
    initialise();
    if (!runs_steps_twice(options.repeats)) {
      std::fill(unchecked_bits_.begin(), unchecked_bits_.end(), unlimited);
      *options.may_hide_state = guard_.library().has_globals();
      return;
    }
    first_state_ = new_process();
    const MarkAsRepeat mark;
    for (int repeat = 0; repeat < most_repeats; ++repeat) {
      if (key_of(new_process()) != key_of(*first_state_)) {
        throw fault_at(ErrorKind::nondeterministic, file, 0, first_state_differs_text);
      }
    }
    checker_ = std::make_unique<StepChecker>(guard_, *inner_, options);
  }

  bool defines(Handler handler) const override { return inner_->defines(handler); }
  std::string_view source_digest() const override { return guard_.library().source_digest(); }
  Object initial_state() const override { return first_state_ ? *first_state_ : new_process(); }

  void handle(abi::Call call, Object& state, abi::Host& host) const override {
    constexpr auto relaxed = std::memory_order_relaxed;
    // A thread's first step is among these, whatever the bits.
    if ((this_lane.serial.load(relaxed) & unchecked_bits_[number(call.handler)].load(relaxed)) == 0)
        [[unlikely]] {
      return handle_with_care(call, state, host);
    }
    Guard::step(*inner_, call, state, host, guard_);
  }

  void write_state(const Object& state, abi::FieldWriter& writer) const override {
    guard_.run([&] { inner_->write_state(state, writer); });
  }

  void write_message(const Object& message, abi::FieldWriter& writer) const override {
    guard_.run([&] { inner_->write_message(message, writer); });
  }

  // No code of the user's own runs here, so it needs no guard.
  std::uint64_t message_bits(const Object& message, std::uint64_t ring_size) const override {
    return inner_->message_bits(message, ring_size);
  }
  std::uint64_t total_bits(abi::Messages messages, std::uint64_t ring_size) const override {
    return inner_->total_bits(messages, ring_size);
  }

 private:
  void initialise() {
    const AllocateInGlobals scope(guard_.library().globals());
    guard_.run([&] { inner_ = guard_.library().initialise(); });
    if (guard_.library().globals() != nullptr) {
      const MarkAsRepeat mark;
      new_process();  // For the statics that a constructor initialises.
    }
  }

  Object new_process() const {
    Object state;
    abi::current_host = nullptr;
    guard_.run([&] { state = inner_->initial_state(); });
    return state;
  }

  std::string key_of(const Object& state) const {
    Key key(*this);
    write_state(state, key);
    return key.bytes();
  }

  [[gnu::noinline]] void handle_with_care(abi::Call call, Object& state, abi::Host& host) const {
    if (!checker_) {
      return guard_.run([&] { inner_->handle(call, state, host); }, &state);
    }
    checker_->handle(call, state, host);
    if (checker_->may_be_passed_by(call.handler)) {
      unchecked_bits_.at(number(call.handler)) = StepChecker::steps_per_sample - 1;
    }
  }

  Guard guard_;
  const Algorithm* inner_ = nullptr;
  // By handler: a step is checked if its serial has none of these.
  mutable std::array<std::atomic<std::uint64_t>, 5> unchecked_bits_{};
  std::unique_ptr<StepChecker> checker_;  // Null if no step is run twice.
  std::optional<Object> first_state_;
};

}  // namespace
}  // namespace ringbound::native

namespace ringbound {

std::shared_ptr<const Algorithm> load_native(const std::string& file, const PluginOptions& options,
                                             Limits& limits) {
  return std::make_shared<native::NativeAlgorithm>(file, options, limits);
}

}  // namespace ringbound
