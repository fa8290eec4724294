#include "plugin/supervisor.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "plugin/faults.hpp"
#include "support/stop_signals.hpp"

namespace ringbound {
namespace {

using NoteText = std::array<char, 1024>;

// In memory that both processes share.
struct Notes {
  NoteText suspect{};
  NoteText cause{};
  ErrorKind kind = ErrorKind::crash;
  bool reported = false;
};

Notes unsupervised_notes;
Notes* notes = &unsupervised_notes;
pid_t worker = 0;

void copy_note(std::string_view text, NoteText& note) {
  note.at(text.copy(note.data(), note.size() - 1)) = '\0';
}

int wait_for_worker(const sigset_t& signals) {
  int status = 0;
  while (waitpid(worker, &status, WNOHANG) == 0) {
    const int signal = sigwaitinfo(&signals, nullptr);
    if (signal > 0 && signal != SIGCHLD) {
      kill(worker, signal);
    }
  }
  return status;
}

// Returns whether there was one.
bool kill_children() {
  bool found = false;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    std::string line;
    std::getline(std::ifstream(entry.path() / "stat"), line);
    // The line is "PID (NAME) S PARENT ...".
    const std::size_t name_end = line.rfind(") ");
    if (name_end != std::string::npos && std::stoi(line.substr(name_end + 4)) == getpid()) {
      found = kill(std::stoi(line), SIGKILL) == 0 || found;
    }
  }
  return found;
}

// As a subreaper, this process inherits each orphan among its descendants.
void kill_descendants() {
  pid_t ended = 0;
  while ((ended = waitpid(-1, nullptr, WNOHANG)) > 0 || (ended == 0 && kill_children())) {
    if (ended == 0) {
      wait(nullptr);
    }
  }
}

[[noreturn]] void end_like(int status) {
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

Error wreck_error(int status) {
  const std::string text =
      notes->cause[0] != '\0'
          ? notes->cause.data()
          : fmt::format("the program {} while it ran this file", ending_text(status));
  return fault_at(notes->kind, notes->suspect.data(), 0, text);
}

}  // namespace

std::optional<Error> supervise() {
  void* shared =
      mmap(nullptr, sizeof(Notes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  sigset_t signals;
  sigset_t before;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  for (const int signal : stop_signals) {
    sigaddset(&signals, signal);
  }
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &signals, &before);
  // Children that came with the process, through exec, are not this program's to kill.
  siginfo_t inherited{};
  const bool is_childless = waitid(P_ALL, 0, &inherited, WEXITED | WNOHANG | WNOWAIT) != 0;
  prctl(PR_SET_CHILD_SUBREAPER, is_childless ? 1 : 0);
  notes = shared == MAP_FAILED ? notes : new (shared) Notes();
  worker = shared == MAP_FAILED ? -1 : fork();
  if (worker <= 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    if (std::exchange(worker, getpid()) < 0) {
      return Error(ErrorKind::file, "cannot start a process to run the algorithm's file in");
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return std::nullopt;
  }
  const int status = wait_for_worker(signals);
  if (is_childless) {
    kill_descendants();
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  const bool was_told_to_end = WIFSIGNALED(status) && sigismember(&signals, WTERMSIG(status)) == 1;
  if (notes->reported || was_told_to_end || notes->suspect[0] == '\0') {
    end_like(status);
  }
  worker = 0;
  return wreck_error(status);
}

void note_suspect(std::string_view file) {
  copy_note(file, notes->suspect);
}

void note_cause(ErrorKind kind, std::string_view text) {
  notes->kind = kind;
  copy_note(text, notes->cause);
}

void note_reported() {
  notes->reported = true;
}

bool may_report() {
  return worker == 0 || worker == getpid();
}

}  // namespace ringbound
