#include "api/commands/grade.hpp"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <cstdlib>

#include "api/assignment/assignment_file.hpp"
#include "api/options/batch_sizes.hpp"
#include "api/options/graph_option.hpp"
#include "api/options/parse.hpp"
#include "batch/grade/gradescope.hpp"
#include "batch/grade/table.hpp"
#include "explorer/verify/question.hpp"
#include "plugin/interpreted/python_program.hpp"
#include "plugin/load.hpp"
#include "support/output_file.hpp"

namespace ringbound {
namespace {

// A graph of a size has far more executions than a ring, so the sizes that are not given are
// smaller.
void fit_to_graphs(GradingPlan& plan, const Json& given) {
  refuse_if(plan.unoriented,
            "--unoriented is about a ring's sides; with --graph, every numbering "
            "of the ports is tried");
  refuse_if(given.contains("search_time"),
            "--search-time is for `prove`, which is about rings; it does not go with --graph");
  const GraphSource& graphs = *plan.instances.graphs;
  if (!given.contains("verify")) {
    plan.verified_sizes = !graphs.sizes.empty()        ? graphs.sizes
                          : graphs.text == "hypercube" ? std::vector<std::size_t>{2, 4}
                                                       : std::vector<std::size_t>{2, 3, 4};
  }
  if (!given.contains("n")) {
    plan.searched_sizes = graphs.sizes.empty() ? std::vector<std::size_t>{8, 16, 32} : graphs.sizes;
  }
  if (names_graph_file(graphs.text)) {
    plan.graph_file = graphs.text.substr(graphs.text.starts_with('@') ? 1 : 0);
  }
}

GradingPlan plan_of(const GradeRequest& request, Limits& limits) {
  GradingPlan plan = request.plan;
  plan.is_one_student = request.gradescope.has_value();
  // A slip of the grader's is reported once, and not in every row.
  if (request.assignment) {
    for (const Json& given : {request.usual_checks, plan.search_options, plan.options}) {
      if (!given.empty()) {
        throw Error(ErrorKind::usage,
                    fmt::format("--assignment has its own checks, so `{}` belongs in those",
                                given.begin().key()));
      }
    }
    plan.assignment = read_assignment(*request.assignment, limits);
    return plan;
  }
  refuse_if(plan.is_one_student, "--gradescope reports points, so it needs --assignment");
  refuse_if(request.folder.empty(), "name the folder to write to, as in -o feedback/");
  plan.setup = request.algorithm.load_task_alone(limits);
  if (plan.instances.graphs) {
    fit_to_graphs(plan, request.usual_checks);
  }
  check_fit_at(plan.verified_sizes, plan.instances, plan.setup);
  check_fit_at(plan.searched_sizes, plan.instances, plan.setup);
  return plan;
}

std::string new_temporary_folder() {
  std::error_code absent;
  std::string path = std::filesystem::temp_directory_path(absent) / "ringbound-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw Error(ErrorKind::file, "cannot make a temporary folder; name one with -o");
  }
  return path;
}

}  // namespace

void GradeRequest::declare(Options& options) {
  const auto seconds = [](const std::string& text) { return parse_seconds(text).count(); };
  options.arguments("FILE", "algorithm", files,
                    "Students' .py or .cpp files, or folders or zips of them");
  options.text("-o,--output", "FOLDER", folder,
               "Where grades.csv and the pages go (required without --assignment)");
  options.text("--assignment", "FILE", assignment, "Give points by the checks of this TOML file");
  options.text("--gradescope", "FILE", gradescope,
               "Write one student's points as Gradescope's results.json");
  options.parsed("--check-time-limit", "SECONDS", plan.check_seconds, seconds,
                 "The CPU time for one check of one file (default: 60)");
  options.copy_into(&usual_checks);
  options.parsed(
      "--verify", "SIZES", plan.verified_sizes,
      [](const std::string& text) {
        return rising(parse_sizes(text, Stride::every, Question::largest_for_all_rings));
      },
      "Check every execution on rings of these sizes (default: 2..6, or 2..4 with --graph)",
      Options::Shape::list);
  options.parsed(
      "-n", "SIZES", plan.searched_sizes,
      [](const std::string& text) {
        return rising(parse_sizes(text, Stride::doubling, largest_ring));
      },
      "Search for costly executions at these sizes (default: 16,64,256, or 8,16,32 with --graph)",
      Options::Shape::list);
  options.parsed("--search-time", "SECONDS", plan.proof_seconds, seconds,
                 "The work to spend on a proof of each file, as for `prove` (default: 0.25)");
  options.toggle("--unoriented", plan.unoriented,
                 "On the small rings, also every way to swap processes' ports");
  options.copy_into(&plan.search_options);
  declare_seed(options, seed);
  options.copy_into(&plan.options);
  declare_channels(options, plan.channels);
  declare_graph(options, plan.instances);
  declare_ranks(options, plan.instances);
  declare_initiators(options, plan.instances);
  algorithm.declare_model(options);
  algorithm.declare_settings(options);
  options.copy_into(nullptr);
}

GradeAnswer answer(const GradeRequest& request, Limits& limits) {
  GradeAnswer answer{.plan = plan_of(request, limits)};
  // A time limit that ends this must still leave a row for each file.
  answer.plan.python = python_behind_scripts(Limits());
  std::optional<OutputFile> results;
  if (request.gradescope) {
    refuse_if(language_of(*request.gradescope) ||
                  is_same_file(*request.gradescope, request.assignment.value_or("")),
              fmt::format("--gradescope would overwrite '{}'", *request.gradescope));
    results.emplace(*request.gradescope);
  }
  const bool keeps_folder = !request.folder.empty();
  FeedbackFolder folder(keeps_folder ? request.folder : new_temporary_folder());
  const absl::Cleanup remove_folder = [&] {
    if (std::error_code ignored; !keeps_folder) {
      std::filesystem::remove_all(folder.path(), ignored);
    }
  };
  answer.grades = grade_all(request.files, answer.plan, folder, limits, request.announce);
  const bool may_write = limits.reason() != Stop::signal;
  if (keeps_folder) {
    answer.folder = folder.path();
    if (may_write) {
      answer.earlier_rows = update_table(folder, answer.grades, answer.plan);
    }
    answer.kept = folder.kept();
  }
  if (results && may_write) {
    results->write(dump(gradescope_results(answer.grades.front(), answer.plan.assignment.value())) +
                   '\n');
    results->commit();
    answer.gradescope = request.gradescope;
  }
  return answer;
}

}  // namespace ringbound
