#include "batch/grade/grade.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "batch/grade/checks.hpp"
#include "batch/grade/feedback_page.hpp"
#include "batch/grade/sources.hpp"
#include "model/task.hpp"
#include "plugin/cache.hpp"
#include "support/input_file.hpp"
#include "support/output_file.hpp"
#include "trace/wording.hpp"

namespace ringbound {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grade, verdict, kind, message, failing_size, verify, prove,
                                   worst, largest_size, sent, growth, note, page)

namespace {

// For a compiler's output, the first line and the first error.
std::string one_line_of(const std::string& message) {
  constexpr std::size_t longest = 400;
  const std::size_t end = message.find('\n');
  std::string line = message.substr(0, end);
  if (const std::size_t error = message.find("error", end); error != std::string::npos) {
    const std::size_t start = message.rfind('\n', error) + 1;
    line += ' ' + message.substr(start, message.find('\n', error) - start);
  }
  return shortened(printable(line), longest);
}

Grade grade_of(const Findings& found) {
  const auto verdict_of = [](const Check& check) {
    return std::string(check.was_run && !check.is_cut_short ? name_of(check.verdict) : "");
  };
  const Check& decisive = found.decisive();
  Grade grade{{decisive.verdict, decisive.kind, one_line_of(decisive.message)}};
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
  std::vector<std::string> notes;
  if (found.proof.verdict == Verdict::inconclusive) {
    notes.emplace_back("not proved for every n");
  }
  if (found.search_is_excused() && !found.large_rings.is_cut_short) {
    notes.push_back(fmt::format("the search at n = {} did not finish", found.large_rings.size));
  }
  grade.note = fmt::format("{}", fmt::join(notes, "; "));
  return grade;
}

Digest with_sources(Digest digest, const std::string& file) {
  for (const auto& [path, text] : sources_of(file)) {
    digest.add(path.lexically_relative(std::filesystem::current_path()).native()).add(text);
  }
  return digest;
}

// Of all that a verdict depends on, but for the submission.
Digest digest_of(const Assignment& assignment) {
  Digest digest;
  digest.add(read_file("/proc/self/exe", unlimited));
  digest.add(fmt::format("{} {} {} {} {} {} {}", assignment.options, assignment.search_options,
                         assignment.verified_sizes, assignment.searched_sizes,
                         assignment.unoriented, assignment.check_seconds,
                         assignment.proof_seconds));
  for (const char* name : {"CXX", "CPATH", "CPLUS_INCLUDE_PATH", "PYTHONPATH"}) {
    const char* const value = std::getenv(name);
    digest.add(value != nullptr ? value : "");
  }
  if (const std::shared_ptr<const Task>& task = assignment.setup.task) {
    const Task::Definition& defined = task->definition();
    digest.add(defined.source_digest).add(fmt::format("{}", defined.inputs));
    return with_sources(digest, assignment.setup.task_name);
  }
  return digest;
}

// Such as a compiler that is missing, or a process that the system has killed.
bool may_be_the_machines_fault(const Check& check) {
  return check.is(ErrorKind::file) || check.is(Stop::signal) ||
         (check.is(ErrorKind::crash) && check.message.find("signal 9 ") != std::string::npos);
}

class Grader {
 public:
  Grader(const Assignment& assignment, FeedbackFolder& folder, const Limits& limits)
      : assignment_(assignment), folder_(folder), limits_(limits), digest_(digest_of(assignment)) {}

  std::optional<Grade> recall(const Submission& submission) const {
    const std::string page = page_name_of(submission.file);
    try {
      const auto record = nlohmann::json::parse(read_file(record_of(page), unlimited));
      // Much more memory may bring another verdict. What is free varies a little in any case.
      if (record.at("key") != key_of(submission) ||
          record.at("page") != folder_.own_digest(page).value_or("") ||
          record.value("memory", unlimited) < limits_.memory_bytes / 3 * 2) {
        return std::nullopt;
      }
      auto grade = record.at("grade").get<Grade>();
      grade.is_reused = true;
      return grade;
    } catch (const Error&) {
      return std::nullopt;
    } catch (const nlohmann::json::exception&) {
      return std::nullopt;
    }
  }

  Grade grade(const Submission& submission, const JobShare& share) const {
    const std::string page = page_name_of(submission.file);
    const std::string key = key_of(submission);
    const Findings found =
        run_checks(submission, assignment_, share, folder_.hidden(page), limits_);
    Grade grade = grade_of(found);
    grade.page = page;
    folder_.write(page, feedback_page(submission.file, assignment_, found));
    // If the file was edited meanwhile, it is not known which text the checks have seen.
    if (key == key_of(submission) &&
        (submission.fault || !may_be_the_machines_fault(found.decisive()))) {
      nlohmann::json record{
          {"key", key}, {"page", folder_.own_digest(page).value_or("none")}, {"grade", grade}};
      if (grade.is(Stop::memory)) {
        record["memory"] = limits_.memory_bytes;
      }
      OutputFile file(record_of(page));
      file.write(record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
      file.commit();
    }
    return grade;
  }

 private:
  std::filesystem::path record_of(const std::string& page) const {
    return folder_.hidden(page + ".json");
  }

  std::string key_of(const Submission& submission) const {
    return submission.fault ? Digest(digest_).add(submission.fault->what()).hex()
                            : with_sources(digest_, submission.file).add(submission.file).hex();
  }

  const Assignment& assignment_;
  FeedbackFolder& folder_;
  const Limits& limits_;
  Digest digest_;
};

}  // namespace

std::vector<Grade> grade_all(const std::vector<Submission>& submissions,
                             const Assignment& assignment, FeedbackFolder& folder, Limits& limits,
                             const std::function<void(const Grade&, std::size_t left)>& announce) {
  const Grader grader(assignment, folder, limits);
  std::vector<Grade> grades;
  std::vector<std::size_t> changed;
  for (const Submission& submission : submissions) {
    grades.push_back(grader.recall(submission).value_or(Grade()));
    grades.back().file = submission.file;
    if (!grades.back().is_reused) {
      changed.push_back(grades.size() - 1);
    }
  }
  limits.count_work_in("files");
  std::mutex mutex;
  run_side_by_side(changed.size(), limits, [&](std::size_t job, const JobShare& share) {
    const Submission& submission = submissions[changed[job]];
    Grade& grade = grades[changed[job]];
    try {
      grade = grader.grade(submission, share);
    } catch (const Interruption&) {
      grade = {outcome_of(limits.stopped() ? limits.reason() : Stop::time), submission.file};
      grade.note = "not graded yet";
      return;
    }
    grade.file = submission.file;
    const std::scoped_lock lock(mutex);
    limits.add_work(1);
    announce(grade, changed.size() - limits.work());
  });
  return grades;
}

}  // namespace ringbound
