// Grades a class. Each page is written as soon as its file is done, with a record that lets a later
// run skip that file for as long as nothing changes.
#pragma once

#include <functional>

#include "batch/grade/feedback_folder.hpp"
#include "batch/grade/plan.hpp"
#include "batch/grade/submissions.hpp"

namespace ringbound {

// What one check of an assignment has come to.
struct CheckResult : JobOutcome {
  std::string text = {};            // For the student, unless it holds.
  std::string counterexample = {};  // As JSON, if there is one.
};

// One row of grades.csv.
struct Grade : JobOutcome {
  std::string file = {};
  std::optional<Student> student = {};
  std::vector<CheckResult> checks = {};  // One for each of an assignment.
  std::string counterexample = {};       // As JSON, of the usual check that gives the verdict.
  std::size_t failing_size = 0;          // 0 if none is known.
  // The verdict of each check, or nothing if it was not run.
  std::string verify = {};
  std::string prove = {};
  std::string worst = {};
  std::size_t largest_size = 0;  // The largest ring with a count of messages, or 0.
  std::uint64_t sent = 0;
  std::string growth = {};
  std::string note = {};
  std::string page = {};  // Its name in the folder. None if the run was stopped first.
  std::vector<std::string> other_files = {};
  std::size_t attempts = 1;  // The student's files that may be algorithms. This is the best.
  bool is_reused = false;

  double points_in(const Assignment& assignment) const;
  // Whether the instructor should look at it before its points are final.
  bool needs_review() const;
};

// Of the files and folders that `arguments` name. `announce` is called for each algorithm that has
// been checked, by one thread at a time.
std::vector<Grade> grade_all(const std::vector<std::string>& arguments, const GradingPlan& plan,
                             FeedbackFolder& folder, Limits& limits,
                             const std::function<void(const Grade&, std::size_t left)>& announce);

}  // namespace ringbound
