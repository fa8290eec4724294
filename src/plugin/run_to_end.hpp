#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "plugin/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct ProgramResult {
  bool succeeded = false;
  std::string output;  // Its beginning, if it is long.
};

// Throws Interruption if the limits stop it.
ProgramResult run_to_end(std::vector<std::string> command, Seconds timeout, const Limits& limits,
                         std::uint64_t longest_output = 1 << 16);

}  // namespace ringbound
