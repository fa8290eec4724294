#include "batch/grade/grade.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "batch/grade/checks.hpp"
#include "batch/grade/downloads.hpp"
#include "batch/grade/feedback_page.hpp"
#include "model/task.hpp"
#include "plugin/load.hpp"
#include "support/input_file.hpp"
#include "support/output_file.hpp"
#include "trace/wording.hpp"

namespace ringbound {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckResult, verdict, kind, message, text, counterexample)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grade, verdict, kind, message, failing_size, verify, prove,
                                   worst, largest_size, sent, growth, note, page, checks,
                                   counterexample)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, has_loaded, defines_no_algorithm, files_read)

namespace {

JobOutcome in_brief(const Check& check) {
  constexpr std::size_t longest_message = 400;
  return {
      check.verdict, check.kind,
      shortened(printable(check.summary.empty() ? check.message : check.summary), longest_message)};
}

Grade grade_of(const Findings& found) {
  constexpr std::size_t longest_text = 6000;
  const auto verdict_of = [](const Check& check) {
    return std::string(check.was_run && !check.is_cut_short ? name_of(check.verdict) : "");
  };
  const Check& decisive = found.decisive();
  Grade grade{in_brief(decisive)};
  for (const Check& check : found.assigned) {
    const std::string& text = check.text.empty() ? check.told() : check.text;
    grade.checks.push_back(
        {in_brief(check), shortened(printable(text, "\n\t"), longest_text), check.counterexample});
  }
  grade.counterexample = found.assigned.empty() ? decisive.counterexample : "";
  grade.failing_size = decisive.size;
  grade.verify = verdict_of(found.small_rings);
  grade.prove = verdict_of(found.proof);
  grade.worst = verdict_of(found.large_rings);
  if (!found.most_sent.empty()) {
    grade.largest_size = found.most_sent.rbegin()->first;
    grade.sent = found.most_sent.rbegin()->second.count;
  }
  if (const std::optional<GrowthRate> growth = found.growth()) {
    grade.growth = growth->text();
  }
  if (decisive.kind == machine_kind) {
    grade.note = "not graded: see the message, and run `grade` again";
  } else if (found.large_rings.verdict == Verdict::inconclusive &&
             !found.large_rings.is_cut_short) {
    grade.note = fmt::format("the search at n = {} did not finish", found.large_rings.size);
  } else if (found.proof.verdict == Verdict::inconclusive) {
    grade.note = "not proved for every n";
  }
  return grade;
}

// A large file, such as a compiler or a package's library, goes by its size and date.
std::string state_of(const std::filesystem::path& path) try {
  constexpr std::uintmax_t largest_compared = 1 << 20;
  if (!is_regular_file(path)) {
    return exists(path) ? "no file" : "absent";
  }
  return file_size(path) > largest_compared
             ? fmt::format("{} {}", file_size(path),
                           last_write_time(path).time_since_epoch().count())
             : '+' + read_file(path, largest_compared);
} catch (const std::runtime_error&) {
  return "unreadable";
}

// Of all that a verdict depends on, but for the submission.
Digest digest_of(const GradingPlan& plan) {
  Digest digest = program_digest().add(std::filesystem::current_path().native()).add(plan.python);
  digest.add(fmt::format("{} {} {} {} {} {} {}", dump(plan.options), dump(plan.search_options),
                         plan.verified_sizes, plan.searched_sizes, plan.unoriented,
                         plan.check_seconds, plan.proof_seconds));
  for (const char* name :
       {"PATH", "CXX", "CPATH", "CPLUS_INCLUDE_PATH", "PYTHONPATH", snapshots_variable}) {
    const char* const value = std::getenv(name);
    digest.add(value != nullptr ? value : "");
  }
  if (plan.graph_file) {
    digest.add(state_of(*plan.graph_file));
  }
  if (plan.assignment) {
    digest.add(plan.assignment->title);
    for (const auto& [name, points, request, seconds] : plan.assignment->checks) {
      digest.add(fmt::format("{} {} {} {}", name, points, dump(request), seconds.value_or(0)));
    }
    for (const std::string& file : plan.assignment->files) {
      digest.add(state_of(file));
    }
  }
  if (const std::shared_ptr<const Task>& task = plan.setup.task) {
    const Task::Definition& defined = task->definition();
    digest.add(defined.source_digest).add(fmt::format("{}", defined.inputs));
  }
  return digest;
}

class Grader {
 public:
  Grader(const GradingPlan& plan, FeedbackFolder& folder, const Downloads& downloads,
         const Limits& limits)
      : plan_(plan),
        folder_(folder),
        downloads_(downloads),
        limits_(limits),
        digest_(digest_of(plan)) {}

  // Both of these also fill in what is known of a submission once it has been tried.
  std::optional<Grade> recall(Submission& submission) const {
    const std::string page = page_name_of(downloads_.shown(submission.file));
    try {
      const auto record = nlohmann::json::parse(read_file(record_of(page), unlimited));
      // Much more memory may bring another verdict. What is free varies a little in any case.
      if (record.at("key") != key_of(submission, record.at("sources")) ||
          record.at("page") != folder_.own_digest(page).value_or("") ||
          record.value("memory", unlimited) < limits_.memory_bytes / 3 * 2) {
        return std::nullopt;
      }
      auto grade = record.at("grade").get<Grade>();
      record.at("tried").get_to(submission);
      grade.is_reused = true;
      return grade;
    } catch (const Error&) {
      return std::nullopt;
    } catch (const nlohmann::json::exception&) {
      return std::nullopt;
    }
  }

  Grade grade(Submission& submission, const Json& options) const {
    const std::string page = page_name_of(downloads_.shown(submission.file));
    const auto began = std::chrono::system_clock::now();
    Findings found = run_checks(submission, plan_, options, folder_.hidden(page), limits_);
    const std::set<std::string>& read = found.loading[LoadNote::read];
    submission.has_loaded = found.loading.contains(LoadNote::loaded);
    submission.defines_no_algorithm = found.loading.contains(LoadNote::no_algorithm);
    submission.files_read.assign(read.begin(), read.end());
    show_file_as_handed_in(found, submission.file);
    Grade grade = grade_of(found);
    grade.page = page;
    folder_.write(page, feedback_page(downloads_.shown(submission.file), plan_, found));

    std::set<std::string> sources = found.loading[LoadNote::sought];
    sources.insert(read.begin(), read.end());
    sources.insert(submission.file);
    nlohmann::json record{{"key", key_of(submission, sources)},
                          {"sources", sources},
                          {"page", folder_.own_digest(page).value_or("none")},
                          {"grade", grade},
                          {"tried", submission}};
    if (grade.is(Stop::memory)) {
      record["memory"] = limits_.memory_bytes;
    }
    // If a file was edited meanwhile, it is not known which text the checks have seen.
    const bool is_edited = std::ranges::any_of(sources, [&](const std::string& path) {
      std::error_code absent;
      return (read.contains(path) || std::filesystem::is_regular_file(path, absent)) &&
             has_changed_since(path, began);
    });
    // Nor is it known what a file would have gone on to read, if its loading was cut short.
    const bool is_cut_short = grade.verdict == Verdict::inconclusive && !submission.has_loaded;
    OutputFile file(record_of(page));
    if (found.is_lasting && !is_edited && !is_cut_short) {
      file.write(record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    file.commit();
    return grade;
  }

 private:
  void show_file_as_handed_in(Findings& found, const std::string& file) const {
    std::vector checks{&found.small_rings, &found.proof, &found.large_rings, &found.message_limit};
    for (Check& check : found.assigned) {
      checks.push_back(&check);
    }
    for (Check* check : checks) {
      for (std::string* text : {&check->message, &check->sentence, &check->summary, &check->text}) {
        *text = downloads_.with_file_shown(*text, file);
      }
    }
  }

  std::filesystem::path record_of(const std::string& page) const {
    return folder_.hidden(page + ".json");
  }

  std::string key_of(const Submission& submission, const std::set<std::string>& sources) const {
    Digest digest = digest_;
    digest.add(submission.file).add(submission.fault ? submission.fault->what() : "");
    for (const std::string& path : sources) {
      digest.add(state_of(path));
    }
    return digest.hex();
  }

  const GradingPlan& plan_;
  FeedbackFolder& folder_;
  const Downloads& downloads_;
  const Limits& limits_;
  Digest digest_;
};

// One row for all that a student has handed in: that of the file which has done best.
Submission best_among(const std::vector<Submission>& files, std::map<std::string, Grade>& grades,
                      const GradingPlan& plan) {
  const auto rank = [&](const Submission& file) {
    const Grade& grade = grades[file.file];
    return std::tuple(!file.fault, !file.defines_no_algorithm, file.has_loaded,
                      plan.assignment ? grade.points_in(*plan.assignment) : 0,
                      grade.verdict == Verdict::holds, grade.verdict == Verdict::inconclusive,
                      is_archive(file.file), file.files_read.size());
  };
  Submission best = std::ranges::max(files, {}, rank);
  std::set<std::filesystem::path> read;
  std::ranges::transform(best.files_read, std::inserter(read, read.end()), full_path);
  for (const Submission& file : files) {
    if (file.file != best.file) {
      best.other_files.push_back(file.file);
      const bool is_attempt =
          !file.fault && !file.defines_no_algorithm && !read.contains(full_path(file.file));
      grades[best.file].attempts += is_attempt ? 1 : 0;
    }
  }
  return best;
}

void check_is_one_student(const std::vector<Submission>& files, const Downloads& downloads) {
  std::map<std::string, std::string> hand_ins;
  for (const Submission& file : files) {
    if (file.student) {
      hand_ins.emplace(file.student->key(), file.file);
    } else if (file.has_loaded || (!file.fault && !language_of(file.file))) {
      hand_ins.emplace(file.folder.empty() ? file.file : file.folder, file.file);
    }
  }
  if (hand_ins.size() > 1) {
    throw Error(ErrorKind::usage,
                fmt::format("--gradescope is for one student, but '{}' and '{}' are two hand-ins; "
                            "name one file or one folder",
                            downloads.shown(hand_ins.begin()->second),
                            downloads.shown(hand_ins.rbegin()->second)));
  }
}

std::vector<Submission> choose_rows(std::vector<Submission> files, bool is_one_argument,
                                    std::map<std::string, Grade>& grades, const GradingPlan& plan) {
  if (plan.is_one_student) {
    return {best_among(files, grades, plan)};
  }
  std::map<std::string, std::vector<Submission>> by_student;
  std::vector<Submission> others;
  for (Submission& file : files) {
    (file.student ? by_student[file.student->key()] : others).push_back(std::move(file));
  }
  std::vector<Submission> rows;
  rows.reserve(by_student.size());
  for (const auto& [student, own] : by_student) {
    rows.push_back(best_among(own, grades, plan));
  }
  std::ranges::move(rows_among(std::move(others), is_one_argument), std::back_inserter(rows));
  return rows;
}

}  // namespace

double Grade::points_in(const Assignment& assignment) const {
  double points = 0;
  for (std::size_t index = 0; index < checks.size(); ++index) {
    points += assignment.checks[index].earned_by(checks[index].verdict);
  }
  return points;
}

bool Grade::needs_review() const {
  return attempts > 1 ||
         std::ranges::count(checks, Verdict::inconclusive, &JobOutcome::verdict) > 0;
}

std::vector<Grade> grade_all(const std::vector<std::string>& arguments, const GradingPlan& plan,
                             FeedbackFolder& folder, Limits& limits,
                             const std::function<void(const Grade&, std::size_t left)>& announce) {
  Downloads downloads(folder.hidden("hand-ins"), limits);
  const Grader grader(plan, folder, downloads, limits);
  std::map<std::string, Grade> grades;
  std::mutex mutex;
  // Those with a fault, or those without.
  const auto grade_each = [&](std::vector<Submission>& submissions, bool has_fault) {
    std::vector<Submission*> changed;
    for (Submission& submission : submissions) {
      if (submission.fault.has_value() == has_fault) {
        const Grade& grade = grades[submission.file] = grader.recall(submission).value_or(Grade());
        changed.insert(changed.end(), grade.is_reused ? 0 : 1, &submission);
      }
    }
    limits.count_work_in("files");
    run_side_by_side(
        changed.size(), plan.options, limits, [&](std::size_t job, const Json& options) {
          Submission& submission = *changed[job];
          Grade& grade = grades.at(submission.file);
          try {
            limits.throw_if_stopped();
            grade = grader.grade(submission, options);
          } catch (const Interruption&) {
            grade = {outcome_of(limits.stopped() ? limits.reason() : Stop::time)};
            grade.note = "not graded yet";
            grade.checks.assign(plan.assignment ? plan.assignment->checks.size() : 0,
                                {grade, grade.message});
            submission.has_loaded = !has_fault;  // It may be an algorithm, and so keeps its row.
            return;
          }
          grade.file = downloads.shown(submission.file);
          const std::scoped_lock lock(mutex);
          limits.add_work(1);
          if (submission.has_loaded || submission.folder.empty()) {
            announce(grade, changed.size() - limits.work());
          }
        });
  };

  std::vector<Submission> files = find_files(arguments, [&](const std::filesystem::path& path) {
    std::error_code absent;
    return folder.is_own(path) || equivalent(path, plan.setup.task_name, absent);
  });
  refuse_if(files.empty(), "there is no submission among the arguments");
  files = downloads.open(std::move(files));
  grade_each(files, false);
  if (plan.is_one_student) {
    check_is_one_student(files, downloads);
  }
  std::vector<Submission> rows = choose_rows(std::move(files), arguments.size() == 1, grades, plan);
  grade_each(rows, true);
  std::vector<Grade> table;
  for (const Submission& row : rows) {
    Grade& grade = table.emplace_back(std::move(grades.at(row.file)));
    grade.file = downloads.shown(row.file);
    grade.student = row.student;
    if (grade.attempts > 1) {
      grade.note = fmt::format("the best of {} files{}{}", grade.attempts,
                               grade.note.empty() ? "" : "; ", grade.note);
    }
    for (const std::string& other : row.other_files) {
      folder.remove(page_name_of(grade.other_files.emplace_back(downloads.shown(other))));
    }
  }
  return table;
}

}  // namespace ringbound
