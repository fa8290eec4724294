#include "api/commands/grade.hpp"

#include "api/options/parse.hpp"
#include "batch/grade/table.hpp"
#include "explorer/verify/question.hpp"

namespace ringbound {

void GradeRequest::declare(Options& options) {
  const auto seconds = [](const std::string& text) { return parse_seconds(text).count(); };
  options.arguments("FILE", "algorithm", files, "Students' .py or .cpp files, or folders of them");
  options.text("-o,--output", "FOLDER", folder, "Where grades.csv and the pages go (required)");
  options.parsed(
      "--verify", "SIZES", assignment.verified_sizes,
      [](const std::string& text) {
        return rising(parse_sizes(text, Stride::every, Question::largest_for_all_rings));
      },
      "Check every execution on rings of these sizes (default: 2..6)", Options::Shape::list);
  options.parsed(
      "-n", "SIZES", assignment.searched_sizes,
      [](const std::string& text) {
        return rising(parse_sizes(text, Stride::doubling, largest_ring));
      },
      "Search for costly executions at these sizes (default: 16,64,256)", Options::Shape::list);
  options.parsed("--search-time", "SECONDS", assignment.proof_seconds, seconds,
                 "How long to look for a proof of each file (default: 2)");
  options.parsed("--check-time-limit", "SECONDS", assignment.check_seconds, seconds,
                 "The CPU time for one check of one file (default: 60)");
  options.toggle("--unoriented", assignment.unoriented,
                 "On the small rings, also every way to swap processes' ports");
  options.copy_into(&assignment.search_options);
  declare_seed(options, seed);
  options.copy_into(&assignment.options);
  declare_channels(options, assignment.channels);
  declare_ranks(options, assignment.instances);
  declare_initiators(options, assignment.instances);
  algorithm.declare_model(options);
  algorithm.declare_settings(options);
  options.copy_into(nullptr);
}

GradeAnswer answer(const GradeRequest& request, Limits& limits) {
  refuse_if(request.folder.empty(), "name the folder to write to, as in -o feedback/");
  Assignment assignment = request.assignment;
  // A slip of the grader's is reported once, and not in every row.
  assignment.setup = request.algorithm.load_task_alone(limits);
  request.algorithm.check_limit_at(assignment.verified_sizes);
  request.algorithm.check_limit_at(assignment.searched_sizes);

  FeedbackFolder folder(request.folder);
  const std::vector<Grade> grades =
      grade_all(request.files, assignment, folder, limits, request.announce);
  std::optional<std::size_t> earlier_rows;
  if (limits.reason() != Stop::signal) {
    earlier_rows = update_table(folder, grades, assignment);
  }
  return {grades, assignment, folder.path(), folder.kept(), earlier_rows};
}

}  // namespace ringbound
