#include "batch/job.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "plugin/load.hpp"
#include "support/child.hpp"
#include "support/number_text.hpp"

namespace ringbound {
namespace {

// Of a process and its descendants, living or waited for.
double cpu_seconds_of(pid_t process) {
  const std::filesystem::path folder = fmt::format("/proc/{}", process);
  std::string line;
  std::getline(std::ifstream(folder / "stat"), line);
  // After "PID (NAME)" come 11 fields, and then the four times.
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  double seconds = 0;
  std::string field;
  for (int index = 0; index < 15 && fields >> field; ++index) {
    seconds += index < 11 ? 0 : std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
  }
  std::error_code has_ended;
  for (std::filesystem::directory_iterator thread(folder / "task", has_ended), end; thread != end;
       thread.increment(has_ended)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      seconds += cpu_seconds_of(child);
    }
  }
  return seconds;
}

class JobClock {
 public:
  JobClock(pid_t process, JobTime* time) : process_(process), time_(time) {}

  bool has_run_out() {
    // A job that sleeps spends no CPU time, and must end too.
    constexpr double most_waiting = 10;
    const Clock::time_point now = Clock::now();
    if (time_ == nullptr || now - read_at_ < std::chrono::milliseconds(100)) {
      return false;
    }
    read_at_ = now;
    time_->spent = std::max(time_->spent, cpu_seconds_of(process_));
    const double elapsed = std::chrono::duration<double>(now - began_).count();
    return time_->allowed && std::max(time_->spent, elapsed / most_waiting) > *time_->allowed;
  }

 private:
  using Clock = std::chrono::steady_clock;

  pid_t process_;
  JobTime* time_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point read_at_ = began_;
};

// A file's name need not be UTF-8, and must arrive as it is.
void put_odd_texts_as_bytes(Json& value) {
  if (value.is_structured()) {
    for (Json& part : value) {
      put_odd_texts_as_bytes(part);
    }
  } else if (value.is_string() && Json::parse(dump(value)) != value) {
    const std::string text = value;
    value = {{"bytes", std::vector<std::uint8_t>(text.begin(), text.end())}};
  }
}

}  // namespace

Json stopped_job_report(Stop reason) {
  return {{"verdict", name_of(Verdict::inconclusive)}, {"stopped_by", name_of(reason)}};
}

Json job_report(Json request, const Limits& limits, JobTime* time,
                std::vector<std::string> settings) {
  if (limits.stopped()) {
    return stopped_job_report(limits.reason());
  }
  const std::string file = request.value("algorithm", request.value("trace", ""));
  if (!language_of(file) && !request.contains("task")) {
    request.erase("step_timeout");  // It is meant for the files beside a built-in algorithm.
  }
  if constexpr (is_in_browser) {
    return report_in_this_process(request, limits);
  }
  put_odd_texts_as_bytes(request);
  Child child({std::filesystem::read_symlink("/proc/self/exe"), "request", "-", "--text"},
              Child::Channel::report, std::move(settings));
  child.send(dump(request));
  child.end_input();
  JobClock clock(child.process_id(), time);
  std::string text;
  bool is_late = false;
  while (!is_late && child.receive(text) && !limits.stopped()) {
    is_late = clock.has_run_out();
  }
  Json report = Json::parse(text, nullptr, false);
  if (report.contains("verdict")) {
    return report;
  }
  if (limits.stopped() || is_late) {
    return stopped_job_report(is_late ? Stop::time : limits.reason());
  }
  const std::string message =
      fmt::format("{}: the program {} with no report", file, ending_text(child.finish()));
  return {{"verdict", name_of(Verdict::error)},
          {"error", {{"kind", name_of(ErrorKind::crash)}, {"message", message}}}};
}

std::optional<std::uint64_t> count_at(const Json& report, const char* pointer) {
  const Json::json_pointer path(pointer);
  return report.contains(path) && report[path].is_number()
             ? std::optional<std::uint64_t>(report[path])
             : std::nullopt;
}

JobOutcome outcome_of(const Error& error) {
  return {Verdict::error, std::string(name_of(error.kind)), error.what()};
}

JobOutcome outcome_of(Stop reason) {
  return {Verdict::inconclusive, std::string(name_of(reason)), std::string(explain(reason))};
}

// A counterexample may be on a smaller ring.
JobOutcome outcome_of(const Json& report) {
  if (report.contains("stopped_by")) {
    const std::string kind = report["stopped_by"];
    const std::optional<Stop> stop = enumerator_named<Stop>(kind);
    return stop ? outcome_of(*stop)
                : JobOutcome{Verdict::inconclusive, kind, report.value("reason", "")};
  }
  if (report["verdict"] == name_of(Verdict::holds)) {
    return {};
  }
  const bool is_error = report.contains("error");
  const Json& fault = report[is_error ? "error" : "violation"];
  JobOutcome outcome{is_error ? Verdict::error : Verdict::violated, fault["kind"], fault["message"],
                     report.value("sentence", "")};
  if (const auto ring_size = count_at(report, "/ring_size")) {
    const std::string ring = fmt::format(
        ", on a {} of {}", report.contains("graph") ? "graph" : "ring", grouped(*ring_size));
    outcome.sentence = outcome.told() + ring;
    outcome.message += ring;
  }
  return outcome;
}

void run_side_by_side(std::size_t count, Json options, const Limits& limits,
                      const std::function<void(std::size_t, const Json& options)>& work) {
  const auto at_once = static_cast<unsigned>(std::clamp<std::size_t>(count, 1, limits.threads));
  options["memory_limit"] = limits.memory_bytes / at_once;
  options["threads"] = limits.threads / at_once;
  tbb::parallel_for(
      std::size_t{0}, count, [&](std::size_t index) { work(index, options); },
      tbb::simple_partitioner());
}

}  // namespace ringbound
