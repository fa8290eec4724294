// What the arguments of `grade` stand for.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace ringbound {

struct Submission {
  std::string file;
  std::optional<Error> fault = {};  // Why it cannot be run at all.
};

struct Submissions {
  std::vector<Submission> graded;
  std::vector<std::string> left_out;  // The other files in the folders.
};

// A file is one submission. A folder stands for the .py and .cpp files in and below it, but for
// those that only serve another. `is_the_graders` tells the task and the output from students'
// work.
Submissions find_submissions(
    const std::vector<std::string>& arguments,
    const std::function<bool(const std::filesystem::path&)>& is_the_graders);

}  // namespace ringbound
