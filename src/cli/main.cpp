#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <exception>

#include "api/resources.hpp"
#include "api/supervision.hpp"
#include "cli/command_line.hpp"
#include "cli/limit_monitor.hpp"
#include "cli/print.hpp"
#include "report/grade_report.hpp"
#include "report/result_report.hpp"
#include "report/text.hpp"
#include "support/descriptor.hpp"
#include "support/output_file.hpp"

namespace ringbound {
namespace {

// Otherwise the next file to be opened would get the number, and all that a user's code prints.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", stream == STDERR_FILENO ? O_WRONLY : O_RDONLY);
    }
  }
}

[[noreturn]] void wait_for_exit() {
  while (true) {
    pause();
  }
}

// It first erases the line that counts the seconds.
void show_grade(const Grade& grade, std::size_t left) {
  if (isatty(STDERR_FILENO) != 0) {
    write_all(STDERR_FILENO, fmt::format("\r\x1b[K{}: {}; {} to go\n", printable(grade.file),
                                         verdict_text(grade), grouped(left)));
  }
}

// Runs one command, and prints exactly one report however that ends.
class Program {
 public:
  explicit Program(std::vector<std::string> arguments)
      : arguments_(std::move(arguments)),
        command_(arguments_.empty() ? "" : arguments_[0]),
        // Looked up here, since a usage error must come out as JSON too.
        form_(command_ == "request" ? (has_flag("--text") ? Form::json_with_text : Form::json)
                                    : (has_flag("--json") ? Form::json : Form::text)) {}

  int run() {
    std::optional<Printout> printout;
    try {
      printout = printout_of_command();
    } catch (...) {
      printout = printout_of(report_of_exception(limits_));
    }
    if (!may_report()) {
      _exit(EXIT_SUCCESS);
    }
    if (is_reporting_.exchange(true)) {
      wait_for_exit();
    }
    const int exit_code = finish(*printout);
    if (native::streams_are_diverted()) {
      _exit(exit_code);  // A user's static destructors must not have the last word.
    }
    monitor_.reset();
    return exit_code;
  }

  // TBB's workers start each other, and nothing can catch what they throw when that fails.
  void report_if_thread_failed() {
    try {
      throw;
    } catch (const std::exception& failure) {
      if (is_failure_to_start_thread(failure)) {
        end_with(report_of_exception(limits_));
        wait_for_exit();
      }
    } catch (...) {
      return;
    }
  }

 private:
  bool has_flag(std::string_view flag) const { return std::ranges::count(arguments_, flag) > 0; }

  // From any thread, while the command is still running. Returns if another thread is reporting.
  void end_with(Report report) {
    if (!is_reporting_.exchange(true)) {
      OutputFile::discard_all();
      _exit(finish(printout_of(std::move(report))));
    }
  }

  Printout printout_of_command() {
    const auto [json, help] = parse_command_line(arguments_);
    if (json.is_null()) {
      return {{.text = help}, "", Form::text};
    }
    command_ = json["command"];
    const Resources resources = Resources::of(json);
    std::optional<BrowserOpener> browser = browser_for(json);
    if (const std::optional<Error> crash = may_run_code(json) ? supervise() : std::nullopt) {
      return printout_of(report_of_error(*crash));
    }
    const std::shared_ptr<void> threads = resources.apply(limits_);
    const bool shows_progress = isatty(STDERR_FILENO) != 0 || has_flag("--progress");
    monitor_.emplace(limits_, shows_progress, [this] { end_with(report_of_stop(limits_)); });
    limits_.may_be_abandoned = true;
    Request request = read_request(json);
    limits_.may_be_abandoned = false;
    if (auto* grading = std::get_if<GradeRequest>(&request)) {
      grading->announce = show_grade;
    }
    const Result result = answer_request(request, limits_);
    Printout printout = printout_of(report_of_result(result));
    const auto* playing = std::get_if<Playing>(&result);
    if (playing == nullptr) {
      return printout;
    }
    monitor_->end_progress();
    if (print(printout, limits_) != EXIT_SUCCESS) {
      return {{.verdict = Verdict::error}, "", Form::text};
    }
    playing->serve(browser, limits_);
    return {Report(), "", Form::text};
  }

  Printout printout_of(Report report) const { return {std::move(report), command_, form_}; }

  // Returns the exit code.
  int finish(const Printout& printout) {
    if (monitor_) {
      monitor_->end_progress();
    }
    const int exit_code = print(printout, limits_);
    note_reported();
    LimitMonitor::pass_on_signal();
    return exit_code;
  }

  Limits limits_;
  std::vector<std::string> arguments_;
  std::string command_;
  Form form_;
  std::atomic<bool> is_reporting_ = false;
  std::optional<LimitMonitor> monitor_;
};

}  // namespace
}  // namespace ringbound

int main(int count, char** arguments) {
  // A closed pipe or a file size limit is a failed write, to be cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  ringbound::fill_closed_streams();
  ringbound::standard_output();
  static ringbound::Program program({arguments + 1, arguments + count});
  static const std::terminate_handler usual = std::set_terminate([] {
    if (std::current_exception()) {
      program.report_if_thread_failed();
    }
    usual();
  });
  return program.run();
}
