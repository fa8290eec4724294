#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "support/limits.hpp"

namespace ringbound {

// Which steps of a user's file run twice, to catch a handler that is no function of its inputs.
enum class Repeats {
  never,    // No step runs twice, and all steps share the file's globals.
  sampled,  // The first many steps, then a few.
  always,
};

constexpr bool runs_steps_twice(Repeats repeats) {
  return repeats != Repeats::never;
}

struct PluginOptions {
  Repeats repeats = Repeats::sampled;
  Seconds step_timeout{5};
  // Under Repeats::never, this is set once a step may have written outside its fields.
  std::shared_ptr<std::atomic<bool>> may_hide_state = std::make_shared<std::atomic<bool>>(false);
  // For a command that runs very many executions. Output past `Printer::most_in_search` is dropped,
  // so that a line left in for debugging neither slows the search nor ends it.
  bool is_for_search = false;
  // For a proof, where trying some texts of an id is not enough. Text that C++ makes of an id, and
  // does not print directly, then counts as reading its value.
  bool is_for_proof = false;
  // A process that holds messages would get round the capacity of its channels.
  bool may_hold_messages = true;
  std::string class_name = {};  // In a Python file that has several.
};

inline constexpr std::uint64_t largest_source = 16 << 20;

}  // namespace ringbound
