#pragma once

#include <chrono>

namespace ringbound {

// Which steps of a user's file run twice, to catch a handler that is no function of its inputs.
enum class Repeats {
  never,    // Each handler runs once, and all steps share the file's globals.
  sampled,  // The first many steps, then a few.
  always,
};

struct PluginOptions {
  Repeats repeats = Repeats::sampled;
  std::chrono::duration<double> step_timeout{5};
};

}  // namespace ringbound
