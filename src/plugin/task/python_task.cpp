// The lines that pass between the tool and the child are described in python/serve_task.py.
#include "plugin/task/python_task.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "embedded/python_support.hpp"
#include "plugin/cache.hpp"
#include "plugin/faults.hpp"
#include "plugin/load.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

using TaskLine = nlohmann::ordered_json;

constexpr Seconds task_load_timeout{60};

// Unlike a trace, a task gets every integer and every id as a number.
class PlainValue final : public abi::FieldWriter {
 public:
  TaskLine value;

  void null() override { next() = nullptr; }
  void boolean(bool truth) override { next() = truth; }
  void integer(bool negative, std::uint64_t magnitude) override {
    next() = negative ? TaskLine(static_cast<std::int64_t>(0 - magnitude)) : TaskLine(magnitude);
  }
  void text(std::string_view letters) override { next() = letters; }
  void id(RawId raw) override { raw == RawId::unset ? null() : integer(false, number(raw)); }
  void begin_list() override { open_.push_back(&(next() = TaskLine::array())); }
  void end_list() override { open_.pop_back(); }
  void begin_record() override { open_.push_back(&(next() = TaskLine::object())); }
  void key(std::string_view name) override { key_ = name; }
  void end_record() override { open_.pop_back(); }

 private:
  TaskLine& next() {
    if (open_.empty()) {
      return value;
    }
    return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
  }

  std::vector<TaskLine*> open_;
  std::string key_;
};

class PythonTask final : public Task {
 public:
  PythonTask(const std::string& file, Seconds timeout, Limits& limits)
      : file_(file),
        timeout_(timeout),
        limits_(limits),
        child_({"python3", cache_.unpack(python_support()) / "serve_task.py", file},
               Child::Channel::descriptor_3, {"PYTHONHASHSEED=0"}) {
    const TaskLine loaded = next_line(task_load_timeout);
    if (const std::optional<Error> error = error_in(loaded)) {
      throw Error(*error);
    }
    definition_ = {loaded.at("digest"), loaded.at("inputs"), {}};
    for (const TaskLine& name : loaded.at("functions")) {
      definition_.functions.add(enumerator_named<TaskFunction>(name.get<std::string>()).value());
    }
  }

  const Definition& definition() const override { return definition_; }

 private:
  Call call(TaskFunction function, const Algorithm& algorithm, Channels channels,
            std::span<const ProcessView> ring) const override {
    if (broken_) {
      throw Error(*broken_);
    }
    PlainValue request;
    request.begin_list();
    request.text(name_of(function));
    for (const ProcessView& view : ring) {
      request.begin_record();
      for (const Aspect aspect :
           {Aspect::id, Aspect::input, Aspect::output, Aspect::decision, Aspect::state,
            Aspect::incoming, Aspect::swapped, Aspect::crashed}) {
        request.key(name_of(aspect));
        write_aspect(algorithm, channels, view, aspect, request);
      }
      request.end_record();
    }
    child_.send(request.value.dump(-1, ' ', false, TaskLine::error_handler_t::replace) + '\n');
    const TaskLine reply = next_line(timeout_);
    Call made{.judgement = {reply.value("holds", false), reply.value("text", "")},
              .error = error_in(reply)};
    for (const TaskLine& reading : reply.at("read")) {
      made.readings.push_back({reading.at(0),
                               enumerator_named<Aspect>(reading.at(1).get<std::string>()).value(),
                               reading.at(2)});
    }
    return made;
  }

  TaskLine next_line(Seconds timeout) const {
    std::string line;
    for (Patience patience(timeout, limits_); !line.ends_with('\n');) {
      const Patience::Verdict verdict = patience.judge();
      if (verdict == Patience::Verdict::stopped) {
        throw Interruption();
      }
      if (verdict == Patience::Verdict::timed_out) {
        give_up(fmt::format("has not answered in {} s (--step-timeout)", timeout.count()));
      }
      if (!child_.receive(line)) {
        give_up("python3 " + ending_text(child_.finish()));
      }
    }
    return TaskLine::parse(line);
  }

  Error error_at(std::uint64_t line, const std::string& text) const {
    return fault_at(ErrorKind::task, "the task " + file_, line, text);
  }

  std::optional<Error> error_in(const TaskLine& reply) const {
    return reply.contains("error") ? std::optional(error_at(reply.at("line"), reply.at("error")))
                                   : std::nullopt;
  }

  [[noreturn]] void give_up(const std::string& text) const {
    broken_ = error_at(0, text);
    throw Error(*broken_);
  }

  std::string file_;
  Seconds timeout_;
  Limits& limits_;
  Cache cache_;
  mutable Child child_;
  mutable std::optional<Error> broken_;
  Definition definition_;
};

}  // namespace

std::shared_ptr<const Task> load_task(const std::string& file, Seconds timeout, Limits& limits) {
  if (language_of(file) != Language::python) {
    throw Error(ErrorKind::usage, fmt::format("--task: '{}' is not a .py file", file));
  }
  read_file(file, largest_source);
  return std::make_shared<PythonTask>(file, timeout, limits);
}

}  // namespace ringbound
