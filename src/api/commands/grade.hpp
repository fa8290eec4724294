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
  std::optional<std::string> assignment;
  std::optional<std::string> gradescope;
  Json usual_checks = Json::object();  // The options that shape them, as far as they are given.
  AlgorithmOptions algorithm;
  GradingPlan plan;
  std::optional<std::uint64_t> seed;
  // Called for each file that has been checked, by one thread at a time.
  std::function<void(const Grade&, std::size_t left)> announce = [](const Grade&, std::size_t) {};
};

struct GradeAnswer {
  std::vector<Grade> grades;  // At least one.
  GradingPlan plan;
  std::optional<std::filesystem::path> folder;
  std::vector<std::string> kept;  // The new names of files that were in the way.
  // Those that grades.csv has kept. None if it has not been written.
  std::optional<std::size_t> earlier_rows;
  std::optional<std::string> gradescope;  // The file, if it has been written.
};

GradeAnswer answer(const GradeRequest& request, Limits& limits);

}  // namespace ringbound
