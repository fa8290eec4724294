// A problem other than election: the inputs that processes may get, a condition on how executions
// end, and a condition on every configuration.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/call_memo.hpp"
#include "model/partial_order.hpp"
#include "model/stepper.hpp"

namespace ringbound {

enum class TaskFunction : std::uint8_t { invariant, at_end };

constexpr auto enum_names(TaskFunction) {
  return std::array{"invariant", "at_end"};
}

// What a task can read of a process. `field` is one field of the state, `incoming_count` the length
// of `incoming`, and `incoming_field` one field of each of its messages.
enum class Aspect : std::uint8_t {
  id,
  input,
  output,
  decision,
  started,
  field,
  state,
  incoming_count,
  incoming_field,
  incoming,
  swapped,
  crashed,
  neighbours,
  weights
};

constexpr auto enum_names(Aspect) {
  return std::array{"id",      "input",   "output",         "decision",       "started",
                    "field",   "state",   "incoming_count", "incoming_field", "incoming",
                    "swapped", "crashed", "neighbours",     "weights"};
}

// A process as a task sees it.
struct ProcessView {
  const Process* process = nullptr;
  bool swapped = false;
  std::vector<std::vector<const Object*>> incoming = {};  // By port, oldest first.
  // On a ring these are null to the task, which works them out from the position and `swapped`.
  std::shared_ptr<const WiredGraph> graph = {};
  Position position{};
};

// With no message on its way to it.
ProcessView view_of(const Process& process, const Network& network, Position position);

// For a single field it writes all that holds it. Unordered channels are written in an order of
// their own.
void write_aspect(const Algorithm& algorithm, Channels channels, const ProcessView& view,
                  Aspect aspect, abi::FieldWriter& writer);

// A function of a task is called once for each distinct sequence of values that it reads. Any
// thread may use it.
class Task {
 public:
  using Topic = CallMemo::Topic;  // An aspect, with the name if it is a field.
  using Value = CallMemo::Value;

  // The topic of a reading that compares two symbols. Its position is a pair of theirs.
  static constexpr Topic comparison{~std::uint32_t{0}};

  template <class Less>
  static Value value_of_comparison(std::uint32_t pair, Less less) {
    constexpr std::uint32_t base = PartialOrder::most_positions;
    return Value{less(pair / base, pair % base) ? 1U : 2U};
  }

  struct Definition {
    std::string source_digest;
    std::vector<std::int64_t> inputs;
    EnumSet<TaskFunction> functions;
    bool takes_symbols = false;  // A call notices whatever it does with one but compare it.
  };

  // The processes that a caller's rings are made of, by number. It keeps what has been worked out
  // of each, so a ring is only a row of numbers.
  struct Processes {
    const Algorithm& algorithm;
    Channels channels;
    std::function<ProcessView(std::uint32_t)> view;
    // Of the symbols, for the next calls. Without them, to read a symbol breaks an assumption.
    std::vector<unsigned> ranks = {};

    std::vector<std::vector<Value>> values = {};  // By topic and by number.
    // For call(): its own name for a process at a position, and how long such names are good.
    absl::flat_hash_map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> handles = {};
    std::uint64_t generation = 0;

    Value known_value(std::uint32_t process, Topic topic) const {
      return number(topic) < values.size() && process < values[number(topic)].size()
                 ? values[number(topic)][process]
                 : Value::unknown;
    }
  };
  using Row = std::span<const std::uint32_t>;

  virtual ~Task() = default;
  virtual const Definition& definition() const = 0;
  bool defines(TaskFunction function) const { return definition().functions.has(function); }
  // Whether any call so far has read an id that is a number.
  bool has_read_ids() const { return has_read_ids_; }
  bool has_compared_symbols() const { return has_compared_symbols_; }
  bool has_read(Aspect aspect) const;

  Judgement judge(TaskFunction function, const Algorithm& algorithm, Channels channels,
                  std::span<const ProcessView> ring) const;
  Judgement judge(TaskFunction function, Processes& processes, Row ring) const;

  // Makes, many at a time, the calls that these rings of that size will need. A mistake of the task
  // only ends it, and is left for judge() to throw.
  void prepare(TaskFunction function, Processes& processes, Row rings, std::size_t size,
               const Limits& limits) const;

  // Whether it holds, if that is known. `value_at(position, topic)` gives what value_of() has given
  // the caller, or Value::unknown.
  template <class ValueAt>
  std::optional<bool> recall(TaskFunction function, std::size_t size, ValueAt value_at) const {
    const std::shared_lock lock(memo_mutex_);
    CallMemo::Place place = CallMemo::root(number(function), size);
    const Judgement* known = memo_.find(place, value_at);
    return known != nullptr ? std::optional(known->holds) : std::nullopt;
  }
  Value value_of(Processes& processes, std::uint32_t process, Topic topic) const {
    const Value known = processes.known_value(process, topic);
    return known != Value::unknown ? known : learn_value(processes, process, topic);
  }
  // By all the calls that have been made or recalled for these processes.
  EnumSet<Aspect> aspects_read(const Processes& processes) const;

 protected:
  struct Call {
    std::shared_ptr<const CallMemo::Readings> readings;  // Calls that read alike may share them.
    Judgement judgement = {};
    std::optional<Error> error = {};
  };

  // Calls the function on the first ring, and then on as many of the next as it likes, but on none
  // after an error. One thread at a time is here.
  virtual std::vector<Call> call(TaskFunction function, Processes& processes,
                                 std::span<const Row> rings) const = 0;
  Topic topic_of(Aspect aspect, const std::string& field) const;

 private:
  struct Question {
    Row ring;
    CallMemo::Place place;
  };

  Value learn_value(Processes& processes, std::uint32_t process, Topic topic) const;
  Value value_at(Processes& processes, Row ring, std::uint32_t position, Topic topic) const;
  const Judgement* look_up(Processes& processes, Question& question) const;
  void keep(Processes& processes, const Question& question, const Call& made) const;
  void make_room() const;
  bool answer(TaskFunction function, Processes& processes, std::span<const Question> asked,
              const Limits& limits) const;

  mutable std::atomic<bool> has_read_ids_ = false;
  mutable std::atomic<bool> has_compared_symbols_ = false;
  // Whoever holds this may read the memo freely, since no other thread then writes to it.
  mutable std::mutex call_mutex_;
  mutable std::shared_mutex memo_mutex_;
  mutable CallMemo memo_;
  mutable std::mutex values_mutex_;
  mutable std::vector<std::pair<Aspect, std::string>> topics_;
  mutable std::unordered_map<std::string, Value> values_;
};

}  // namespace ringbound
