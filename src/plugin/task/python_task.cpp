// The bytes that pass between the tool and Python are described in python/ringbound/_task.py.
#include "plugin/task/python_task.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/assumption.hpp"
#include "model/partial_order.hpp"
#include "plugin/faults.hpp"
#include "plugin/interpreted/transport.hpp"
#include "plugin/load.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

using TaskLine = nlohmann::ordered_json;

constexpr Seconds task_load_timeout{60};
// Of the processes' JSON. The child needs some twenty times as much.
constexpr std::size_t most_remembered_bytes = 16 << 20;

// Unlike a trace, a task gets every integer and every id as a number.
class PlainValue final : public abi::FieldWriter {
 public:
  std::string json;

  void null() override { put("null"); }
  void boolean(bool truth) override { put(truth ? "true" : "false"); }
  void integer(bool negative, std::uint64_t magnitude) override {
    put(negative ? "-" : "");
    json += std::to_string(magnitude);
  }
  void text(std::string_view letters) override {
    const auto is_plain = [](unsigned char letter) {
      return letter >= ' ' && letter < 0x80 && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(letters, is_plain)) {
      put("\"");
      json.append(letters) += '"';
    } else {
      put(TaskLine(letters).dump(-1, ' ', false, TaskLine::error_handler_t::replace));
    }
  }
  void id(RawId raw) override {
    if (raw == RawId::unset) {
      null();
    } else if (abi::is_number(raw)) {
      integer(false, number(raw));
    } else {
      put(fmt::format("{}.0", position_of_symbol(raw)));
    }
  }
  void begin_list() override { put("["); }
  void end_list() override { json += ']'; }
  void begin_record() override { put("{"); }
  void key(std::string_view name) override {
    text(name);
    json += ':';
  }
  void end_record() override { json += '}'; }

 private:
  void put(std::string_view start) {
    if (!json.empty() && json.back() != '[' && json.back() != '{' && json.back() != ':') {
      json += ',';
    }
    json += start;
  }
};

std::string description_of(const Task::Processes& processes, std::uint32_t process,
                           std::uint32_t position) {
  const ProcessView view = processes.view(process);
  PlainValue described;
  described.begin_list();
  described.integer(false, position);
  described.begin_record();
  for (const Aspect aspect :
       {Aspect::id, Aspect::input, Aspect::output, Aspect::decision, Aspect::state,
        Aspect::incoming, Aspect::swapped, Aspect::crashed, Aspect::neighbours, Aspect::weights}) {
    described.key(name_of(aspect));
    write_aspect(processes.algorithm, processes.channels, view, aspect, described);
  }
  described.end_record();
  described.end_list();
  return std::move(described.json);
}

class PythonTask final : public Task {
 public:
  PythonTask(const std::string& file, Seconds timeout, Limits& limits)
      : file_(file), timeout_(timeout), limits_(limits) {
    const TaskLine loaded = ask({}, task_load_timeout);
    if (const std::optional<Error> error = error_in(loaded)) {
      throw Error(*error);
    }
    definition_ = {loaded.at("digest"), loaded.at("inputs"), {}, loaded.at("takes_symbols")};
    for (const TaskLine& name : loaded.at("functions")) {
      definition_.functions.add(enumerator_named<TaskFunction>(name.get<std::string>()).value());
    }
  }

  const Definition& definition() const override { return definition_; }

 private:
  std::vector<Call> call(TaskFunction function, Processes& processes,
                         std::span<const Row> rings) const override {
    if (broken_) {
      throw Error(*broken_);
    }
    if (!transport_) {
      throw Interruption();
    }
    const bool forgets = remembered_bytes_ > most_remembered_bytes;
    if (forgets) {
      forget();
    }
    std::string new_processes;
    std::vector<std::uint32_t> handles;
    for (const Row ring : rings) {
      for (std::uint32_t position = 0; position < ring.size(); ++position) {
        handles.push_back(handle_of(processes, ring[position], position, new_processes));
      }
    }
    std::string request =
        fmt::format("{} {} {:d} [{}] [{}]\n", name_of(function), rings.front().size(), forgets,
                    fmt::join(processes.ranks, ","), new_processes);
    request.append(reinterpret_cast<const char*>(handles.data()), std::span(handles).size_bytes());
    return calls_in(ask(request, timeout_));
  }

  // Appends the process to `described` if the child does not have it yet.
  std::uint32_t handle_of(Processes& processes, std::uint32_t process, std::uint32_t position,
                          std::string& described) const {
    if (std::exchange(processes.generation, generation_) != generation_) {
      processes.handles.clear();
    }
    if (const auto known = processes.handles.find({process, position});
        known != processes.handles.end()) {
      return known->second;
    }
    const auto [entry, is_new] =
        handles_.try_emplace(description_of(processes, process, position), handles_.size());
    if (is_new) {
      described += (described.empty() ? "" : ",") + entry->first;
      remembered_bytes_ += entry->first.size();
    }
    return processes.handles[{process, position}] = entry->second;
  }

  std::vector<Call> calls_in(const TaskLine& reply) const {
    for (const TaskLine& reading : reply.at("readings")) {
      const auto aspect = enumerator_named<Aspect>(reading.at(1).get<std::string>());
      readings_.push_back({reading.at(0), aspect.value_or(Aspect::id), reading.at(2),
                           aspect ? std::nullopt : std::optional(comparison)});
    }
    for (const TaskLine& numbers : reply.at("sequences")) {
      CallMemo::Readings sequence;
      for (const TaskLine& reading : numbers) {
        NumberedReading& read = readings_.at(reading);
        if (!read.topic) {
          read.topic = topic_of(read.aspect, read.field);
        }
        sequence.push_back({read.position, *read.topic});
      }
      remembered_bytes_ += sequence.size();
      sequences_.push_back(std::make_shared<const CallMemo::Readings>(std::move(sequence)));
    }
    if (reply.contains("needs_numbers")) {
      throw BrokenAssumption{Assumption::task_reads_no_ids};
    }
    std::vector<Call> calls;
    for (const TaskLine& sequence : reply.at("calls")) {
      calls.push_back({sequences_.at(sequence)});
    }
    calls.back().judgement = {reply.value("holds", false), reply.value("text", "")};
    calls.back().error = error_in(reply);
    return calls;
  }

  void forget() const {
    ++generation_;
    remembered_bytes_ = 0;
    handles_.clear();
    sequences_.clear();
  }

  TaskLine ask(std::string_view request, Seconds timeout) const try {
    // It is put back unless the call throws.
    std::unique_ptr<python::Transport> transport =
        request.empty() ? python::connect_to("_task", file_, "", limits_) : std::move(transport_);
    const std::string_view reply =
        transport->call(request, timeout, [](std::string_view) { return std::string(); });
    transport_ = std::move(transport);
    return TaskLine::parse(reply);
  } catch (const python::Lost& lost) {
    broken_ = error_at(lost.line, lost.text);
    throw Error(*broken_);
  }

  Error error_at(std::uint64_t line, const std::string& text) const {
    return fault_at(ErrorKind::task, "the task " + file_, line, text);
  }

  std::optional<Error> error_in(const TaskLine& reply) const {
    return reply.contains("error") ? std::optional(error_at(reply.at("line"), reply.at("error")))
                                   : std::nullopt;
  }

  std::string file_;
  Seconds timeout_;
  Limits& limits_;
  mutable std::unique_ptr<python::Transport> transport_;
  mutable std::optional<Error> broken_;
  Definition definition_;

  // What the child has too, under the same numbers.
  mutable absl::flat_hash_map<std::string, std::uint32_t> handles_;
  // Python numbers some readings that no call makes. Only one that is made gets a topic.
  struct NumberedReading {
    std::uint32_t position;
    Aspect aspect;
    std::string field;
    std::optional<Topic> topic = {};
  };
  mutable std::vector<NumberedReading> readings_;
  mutable std::vector<std::shared_ptr<const CallMemo::Readings>> sequences_;
  mutable std::size_t remembered_bytes_ = 0;
  mutable std::uint64_t generation_ = 0;
};

}  // namespace

bool is_packaged_task(std::string_view name) {
  return name == "broadcast" || name == "spanning-tree" || name == "minimum-tree";
}

std::shared_ptr<const Task> load_task(const std::string& file, Seconds timeout, Limits& limits) {
  if (is_packaged_task(file)) {
    return std::make_shared<PythonTask>(file, timeout, limits);
  }
  if (language_of(file) != Language::python) {
    throw Error(ErrorKind::usage, fmt::format("--task: '{}' is not a .py file", file));
  }
  read_file(file, largest_source);
  return std::make_shared<PythonTask>(file, timeout, limits);
}

}  // namespace ringbound
