#include "plugin/interpreted/python_algorithm.hpp"

#include <mutex>
#include <thread>

#include "model/waiting.hpp"
#include "plugin/faults.hpp"
#include "plugin/interpreted/collection_shapes.hpp"
#include "plugin/interpreted/memo.hpp"
#include "plugin/repeater.hpp"

namespace ringbound::python {
namespace {

// Of the steps that the memo knows, one in this many goes to the child all the same.
constexpr std::uint32_t known_steps_per_check = 4093;
// Of those that it does not know, one in this many is repeated, unless all are.
constexpr std::uint32_t new_steps_per_check = 31;
// Where steps are not repeated, one that is known still goes to the child the first so many times.
constexpr std::uint32_t runs_before_recall = 64;

struct OtherQuestion {};

// A step that can be run again.
struct Recorded {
  std::string request;
  Memo::Known conversation;
};

std::atomic<std::uint64_t> algorithms_loaded = 0;

class PythonAlgorithm final : public Algorithm, public CollectionEditor {
 public:
  PythonAlgorithm(const std::string& file, const PluginOptions& options, Limits& limits)
      : file_(file),
        repeats_(options.repeats),
        limits_(limits),
        may_hold_messages_(options.may_hold_messages),
        may_hide_state_(options.may_hide_state),
        interpreter_(file, options, limits) {
    if (runs_steps_twice(repeats_)) {
      first_state_ = make_process(false);
      for (int repeat = 0; repeat < most_repeats; ++repeat) {
        const Object again = make_process(true);
        if (Value(again).shape().bytes != Value(*first_state_).shape().bytes) {
          throw fault_at(ErrorKind::nondeterministic, file_, 0, first_state_differs_text);
        }
      }
    }
  }

  bool defines(Handler handler) const override { return interpreter_.defines(handler); }

  std::string_view source_digest() const override { return interpreter_.source_digest(); }

  Object initial_state() const override {
    if (runs_steps_twice(repeats_)) {
      return *first_state_;
    }
    const std::scoped_lock lock(first_state_mutex_);
    if (*may_hide_state_ || first_states_made_ <= runs_before_recall) {
      const Object made = make_process(false);
      if (first_states_made_++ > 0 &&
          Value(made).shape().bytes != Value(*first_state_).shape().bytes) {
        *may_hide_state_ = true;
      }
      first_state_ = made;
    }
    return *first_state_;
  }

  void handle(abi::Call call, Object& state, abi::Host& host) const override {
    const Request request(call, state, host);
    // The host is asked each question once, however many memos are tried before the child.
    absl::InlinedVector<std::int64_t, 4> answers;
    const auto answer = [&](const Item& question, std::size_t index) {
      return index < answers.size() ? answers[index]
                                    : answers.emplace_back(make(question, request, host));
    };
    Memo::Known fresh;
    const Memo::Known* known = nullptr;
    if (uses_memo()) {
      known = recall(request, answer);
    }
    const std::chrono::nanoseconds usual(600 + 20 * request.key().size());
    limits_.charge(known == nullptr ? 30 * usual : usual);
    thread_local std::uint32_t known_steps = 0;
    const bool is_check =
        known != nullptr && ((runs_steps_twice(repeats_) && repeater_.is_eager(call.handler)) ||
                             ++known_steps % known_steps_per_check == 0);
    if (known == nullptr || is_check || has_text((*known)->replies.back())) {
      known = &(fresh = run(call.handler, request, answer, is_check));
    }
    const Reply& reply = (*known)->replies.back();
    // A step that has failed gives only a send for each port that it had used.
    for (const Item& action : reply.actions) {
      make(action, request, host);
    }
    throw_if_failed(reply);
    state = reply.last.pattern.filled(request);
    if (!may_hold_messages_) [[unlikely]] {
      check_nothing_is_held(state);
    }
  }

  void write_state(const Object& state, abi::FieldWriter& writer) const override {
    Value(state).write(writer);
  }

  void write_message(const Object& message, abi::FieldWriter& writer) const override {
    Value(message).write(writer);
  }

  void edit_collections(Object& value, const Edit& edit) const override {
    edit_collections_in(value, edit);
  }

  bool has_open_collection(const Object& value) const override {
    return Value(value).shape().bytes.find(open_collection_mark) != std::string::npos;
  }

  std::uint64_t message_bits(const Object& message, std::uint64_t ring_size) const override {
    const Shape& shape = Value(message).shape();
    return shape.number == 0 ? Algorithm::message_bits(message, ring_size)
                             : shape.bits_besides_ids + shape.ids * abi::bits_in(ring_size);
  }

 private:
  // Until some step has written outside its fields, there is nothing for a step to read there.
  bool uses_memo() const { return runs_steps_twice(repeats_) || !*may_hide_state_; }

  // A thread that waits sleeps unannounced. Waking it for each step would cost more than the step,
  // and take the core that the child needs.
  std::unique_lock<std::mutex> lock_child() const {
    std::unique_lock lock(mutex_, std::defer_lock);
    for (std::chrono::microseconds nap(20); !lock.try_lock(); nap += nap / 2) {
      std::this_thread::sleep_for(nap = std::min(nap, std::chrono::microseconds(2000)));
    }
    return lock;
  }

  void check_nothing_is_held(const Object& state) const {
    const bool may_hold = Value(state).shape().bytes.find("@held") != std::string::npos;
    if (may_hold && !held_in(*this, state).empty()) {
      throw Error(ErrorKind::usage,
                  fmt::format("--capacity cannot be kept: the process {}, and a held message "
                              "takes no room in its channel; wait with receive_any(), or drop "
                              "--capacity",
                              waiting_text(waiting_in(*this, state).value_or(Waiting()))));
    }
  }

  // Text may show the ids' numbers, which a remembered step does not have.
  bool has_text(const Reply& reply) const {
    return reply.fails_requirement || (reply.has_printed() && !interpreter_.is_muted());
  }

  Object make_process(bool is_repeat) const {
    const Request request;
    const auto lock = lock_child();
    const Conversation conversation = interpreter_.converse(
        request.bytes(), is_repeat, [](const Item&, std::size_t) -> std::int64_t { return 0; });
    throw_if_failed(conversation.replies.back());
    return conversation.replies.back().last.pattern.filled(request);
  }

  // Each thread copies the steps that it meets again into a memo of its own, which needs no lock.
  template <class Answer>
  const Memo::Known* recall(const Request& request, Answer answer) const {
    thread_local Memo own_memo;
    thread_local std::uint64_t of_algorithm = 0;
    thread_local Memo::Known copied;
    if (std::exchange(of_algorithm, serial_) != serial_) {
      own_memo = {};
    }
    if (const Memo::Known* known = own_memo.recall(request, answer)) {
      return known;
    }
    {
      const std::scoped_lock lock(memo_mutex_);
      const Memo::Known* known = memo_.recall(request, answer);
      if (known == nullptr ||
          (!runs_steps_twice(repeats_) && ++(*known)->times_met < runs_before_recall)) {
        return nullptr;
      }
      copied = *known;
    }
    own_memo.learn(request, copied);
    return &copied;
  }

  Memo::Known run(Handler handler, const Request& request, Interpreter::Answerer answer,
                  bool is_check) const {
    std::string bytes = request.bytes();
    const auto lock = lock_child();
    Memo::Known conversation =
        std::make_shared<const Conversation>(interpreter_.converse(bytes, false, answer));
    if (conversation->replies.back().last.kind == ItemKind::fail || !uses_memo()) {
      return conversation;
    }
    if (!runs_steps_twice(repeats_)) {
      const std::scoped_lock memo_lock(memo_mutex_);
      if (!memo_.learn(request, conversation)) {
        *may_hide_state_ = true;
      }
      return conversation;
    }
    is_check = is_check || repeats_ == Repeats::always || repeater_.is_eager(handler) ||
               ++new_steps_ % new_steps_per_check == 0;
    const auto agrees = [this](const Recorded& earlier) { return repeats_itself(earlier); };
    const bool is_confirmed =
        !is_check ||
        repeater_.confirms(
            handler, std::make_shared<const Recorded>(Recorded{std::move(bytes), conversation}),
            agrees);
    const std::scoped_lock memo_lock(memo_mutex_);
    if (!is_confirmed || !memo_.learn(request, conversation)) {
      throw fault_at(ErrorKind::nondeterministic, file_, 0, differs_text);
    }
    return conversation;
  }

  bool repeats_itself(const Recorded& recorded) const {
    const Conversation& earlier = *recorded.conversation;
    const auto answer_again = [&](const Item& question, std::size_t index) {
      if (!question.means_the_same_as(earlier.replies[index].last)) {
        throw OtherQuestion();
      }
      return earlier.answers[index];
    };
    try {
      const Conversation again = interpreter_.converse(recorded.request, true, answer_again);
      const Reply& last = again.replies.back();
      if (last.last.kind == ItemKind::fail &&
          fault_in(last.last, file_).kind == ErrorKind::nondeterministic) {
        throw_if_failed(last);
      }
      return last.means_the_same_as(earlier.replies.back());
    } catch (const OtherQuestion&) {
      return false;
    }
  }

  std::int64_t make(const Item& item, const Request& request, abi::Host& host) const {
    try {
      return item.make(request, host, file_);
    } catch (const Error& error) {
      if (!is_misuse(error)) {
        throw;
      }
      throw fault_at(error.kind, file_, item.line, error.what());
    }
  }

  void throw_if_failed(const Reply& reply) const {
    if (reply.last.kind != ItemKind::done) {
      throw fault_in(reply.last, file_);
    }
  }

  std::string file_;
  Repeats repeats_;
  const Limits& limits_;
  bool may_hold_messages_;
  std::shared_ptr<std::atomic<bool>> may_hide_state_;
  std::uint64_t serial_ = ++algorithms_loaded;
  mutable std::mutex mutex_;  // For the interpreter and the member after it.
  mutable Interpreter interpreter_;
  mutable std::uint32_t new_steps_ = 0;
  mutable std::mutex memo_mutex_;
  mutable Memo memo_;
  mutable Repeater<Recorded> repeater_;
  mutable std::mutex first_state_mutex_;  // Needed only where steps are not repeated.
  mutable std::optional<Object> first_state_;
  mutable std::uint64_t first_states_made_ = 0;
};

}  // namespace
}  // namespace ringbound::python

namespace ringbound {

std::shared_ptr<const Algorithm> load_python(const std::string& file, const PluginOptions& options,
                                             Limits& limits) {
  return std::make_shared<python::PythonAlgorithm>(file, options, limits);
}

}  // namespace ringbound
