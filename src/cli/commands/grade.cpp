#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/parse.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/reports/grade_report.hpp"
#include "cli/reports/text.hpp"
#include "explorer/verify/verify.hpp"

namespace ringbound {
namespace {

std::vector<std::size_t> rising_sizes(const std::string& text, Stride stride, std::size_t most) {
  std::vector<std::size_t> sizes = parse_sizes(text, stride, most);
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

// It first erases the line that counts the seconds.
void show_progress(const Grade& grade, std::size_t left) {
  if (isatty(STDERR_FILENO) != 0) {
    write_all(STDERR_FILENO, fmt::format("\r\x1b[K{}: {}; {} to go\n", printable(grade.file),
                                         verdict_text(grade), grouped(left)));
  }
}

class GradeCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.positionals("FILE", arguments_, "Students' .py or .cpp files, or folders of them");
    flags.text("-o,--output", "FOLDER", folder_, "Where grades.csv and the pages go (required)");
    flags.option(
        "--verify", "SIZES",
        [this](const std::string& text) {
          assignment_.verified_sizes =
              rising_sizes(text, Stride::every, Question::largest_for_all_rings);
        },
        "Check every execution on rings of these sizes (default: 2..6)");
    flags.option(
        "-n", "SIZES",
        [this](const std::string& text) {
          assignment_.searched_sizes = rising_sizes(text, Stride::doubling, largest_ring);
        },
        "Search for costly executions at these sizes (default: 16,64,256)");
    flags.option(
        "--search-time", "SECONDS",
        [this](const std::string& text) { assignment_.proof_seconds = parse_seconds(text); },
        "How long to look for a proof of each file (default: 2)");
    flags.option(
        "--check-time-limit", "SECONDS",
        [this](const std::string& text) { assignment_.check_seconds = parse_seconds(text); },
        "The CPU time for one check of one file (default: 60)");
    flags.toggle("--unoriented", assignment_.unoriented,
                 "On the small rings, also every way to swap processes' ports");

    flags.copy_into(&assignment_.search_options);
    declare_seed(flags, seed_);
    flags.copy_into(&assignment_.options);
    declare_channels(flags, assignment_.channels);
    algorithm_.declare_model(flags);
    algorithm_.declare_settings(flags);
    flags.copy_into(nullptr);
  }

  Report execute(Limits& limits) override {
    if (folder_.empty()) {
      throw Error(ErrorKind::usage, "name the folder to write to, as in -o feedback/");
    }
    // A slip of the grader's is reported once, and not in every row.
    assignment_.setup = algorithm_.load_task_alone(limits);
    algorithm_.check_limit_at(assignment_.verified_sizes);
    algorithm_.check_limit_at(assignment_.searched_sizes);

    FeedbackFolder folder(folder_);
    const Submissions found = find_submissions(arguments_, [&](const std::filesystem::path& path) {
      std::error_code absent;
      return folder.is_own(path) ||
             std::filesystem::equivalent(path, assignment_.setup.task_name, absent);
    });
    if (found.graded.empty()) {
      throw Error(ErrorKind::usage, "there is no submission among the arguments");
    }
    const std::vector<Grade> grades =
        grade_all(found.graded, assignment_, folder, limits, show_progress);
    const bool has_csv = limits.reason() != Stop::signal;
    if (has_csv) {
      folder.write(grades_csv_name, grades_csv(grades, assignment_));
    }
    return report_grades(grades, found.left_out, assignment_, folder, has_csv);
  }

 private:
  std::vector<std::string> arguments_;
  std::string folder_;
  AlgorithmFlags algorithm_;
  Assignment assignment_;
  std::uint64_t seed_ = 1;
};

const bool grade_is_registered = register_command(
    69, {"grade", "Check a class's files, and write a table and a page for each student",
         "submissions/* --max-messages '3*n*lg(n)' --forbid value,size -o feedback/",
         make_command<GradeCommand>});

}  // namespace
}  // namespace ringbound
