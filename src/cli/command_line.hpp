#pragma once

#include <string>
#include <vector>

#include "api/request.hpp"

namespace ringbound {

struct Invocation {
  Json request;  // Null after --help or --version.
  std::string help = {};
};

// Throws a usage error.
Invocation parse_command_line(const std::vector<std::string>& arguments);

}  // namespace ringbound
