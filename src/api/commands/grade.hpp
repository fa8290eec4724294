#pragma once

#include <functional>

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "batch/grade/grade.hpp"

namespace ringbound {

struct GradeRequest {
  static constexpr CommandInfo info{
      "grade", "Check a class's files, and write a table and a page for each student",
      "submissions/* --max-messages '3*n*lg(n)' --forbid value,size -o feedback/"};
  void declare(Options& options);

  std::vector<std::string> files;
  std::string folder;
  AlgorithmOptions algorithm;
  Assignment assignment;
  std::optional<std::uint64_t> seed;
  // Called for each file that has been checked, by one thread at a time.
  std::function<void(const Grade&, std::size_t left)> announce = [](const Grade&, std::size_t) {};
};

struct GradeAnswer {
  std::vector<Grade> grades;  // At least one.
  Assignment assignment;
  std::filesystem::path folder;
  std::vector<std::string> kept;  // The new names of files that were in the way.
  // Those that grades.csv has kept. None if it has not been written.
  std::optional<std::size_t> earlier_rows;
};

GradeAnswer answer(const GradeRequest& request, Limits& limits);

}  // namespace ringbound
