#pragma once

#include <string>

#include "batch/grade/assignment.hpp"

namespace ringbound {

// Reads a TOML file, and tries each of its checks, which runs their tasks. Throws an error that
// names the line of the first mistake. The paths of the result hold in the current folder.
Assignment read_assignment(const std::string& path, Limits& limits);

}  // namespace ringbound
