#pragma once

#include "api/assignment/assignment_file.hpp"
#include "api/options/options.hpp"

namespace ringbound {

struct AssignmentRequest {
  static constexpr CommandInfo info{
      "assignment", "Look for mistakes in an assignment, and list its checks", "election.toml"};
  void declare(Options& options) {
    options.argument("FILE", "assignment", file, "A TOML file with checks and their points");
  }

  std::string file;
};

inline Assignment answer(const AssignmentRequest& request, Limits& limits) {
  return read_assignment(request.file, limits);
}

}  // namespace ringbound
