// What the arguments of `grade` stand for. Every file is tried, and what the loaders then read
// tells the algorithms from the files that only go with one.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace ringbound {

// As the download of a learning platform names one.
struct Student {
  std::string name;
  std::string number = {};
  bool is_late = false;

  std::string key() const { return name + '_' + number; }
};

struct Submission {
  std::string file;
  std::optional<Error> fault = {};  // Why it cannot be run at all.
  // The argument in which it was found, and that folder's entry which is or holds it. Both are
  // empty for a file that is an argument itself.
  std::string folder = {};
  std::string entry = {};
  std::optional<Student> student = {};

  // Known once it has been tried.
  bool has_loaded = false;
  bool defines_no_algorithm = false;
  std::vector<std::string> files_read = {};

  std::vector<std::string> other_files = {};  // Those that go with it, and get no row.
};

// The files in and below the arguments, and the empty folders. `is_the_graders` tells the task and
// the output from students' work.
std::vector<Submission> find_files(
    const std::vector<std::string>& arguments,
    const std::function<bool(const std::filesystem::path&)>& is_the_graders);

// Those that get a row, and the students' folders that hold none. Each of the rest is among the
// `other_files` of one.
std::vector<Submission> rows_among(std::vector<Submission> files, bool is_one_argument);

bool is_archive(const std::filesystem::path& file);

// Absolute and without dots, but with its links as they are.
std::filesystem::path full_path(const std::filesystem::path& path);

}  // namespace ringbound
