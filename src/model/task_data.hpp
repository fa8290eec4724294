#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <cstdint>
#include <optional>

#include "support/recorded_fields.hpp"

namespace ringbound {

// A process's input and output. It never changes, so copies of a process share it, and the millions
// of processes of an election pay for one pointer.
struct TaskData : boost::intrusive_ref_counter<TaskData> {
  TaskData(std::optional<std::int64_t> given, std::optional<RecordedFields> answer,
           bool is_decided = false)
      : input(given), output(std::move(answer)), is_final(is_decided) {}

  std::optional<std::int64_t> input;
  std::optional<RecordedFields> output;
  bool is_final;  // Whether the output was given with decide().

  void write_input(abi::FieldWriter& writer) const {
    const auto bits = static_cast<std::uint64_t>(input.value_or(0));
    input ? writer.integer(*input < 0, *input < 0 ? 0 - bits : bits) : writer.null();
  }
  void write_output(abi::FieldWriter& writer) const {
    output ? output->write(writer) : writer.null();
  }
};

using SharedTaskData = boost::intrusive_ptr<const TaskData>;

}  // namespace ringbound
