#include "support/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr int lifeline_number = 4;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(settings, [&](const auto& own) { return own.starts_with(name); })) {
      environment.emplace_back(text);
    }
  }
  return environment;
}

[[noreturn]] void cannot_run(std::string_view what, int cause) {
  throw Error(ErrorKind::file,
              fmt::format("cannot run {}: {}", what, std::generic_category().message(cause)));
}

}  // namespace

// Both ends lie above the numbers that the child's descriptors are moved to.
void Child::connect(Descriptor& ours, Descriptor& theirs) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    cannot_run("another program", errno);
  }
  ours = Descriptor(fcntl(ends[0], F_DUPFD_CLOEXEC, lifeline_number + 1));
  theirs = Descriptor(fcntl(ends[1], F_DUPFD_CLOEXEC, lifeline_number + 1));
  std::ranges::for_each(ends, close);
}

Child::Child(std::vector<std::string> command, Channel channel, std::vector<std::string> settings) {
  Descriptor far_channel;
  Descriptor far_lifeline;
  connect(channel_, far_channel);
  connect(lifeline_, far_lifeline);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, far_channel.number(),
                                   channel == Channel::descriptor_3 ? 3 : STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  if (channel == Channel::report) {
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  }
  posix_spawn_file_actions_adddup2(&actions, far_lifeline.number(), lifeline_number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  settings = environment_with(settings);
  const int failure = posix_spawnp(&pid_, command.front().c_str(), &actions, &attributes,
                                   pointers_to(command).data(), pointers_to(settings).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    cannot_run(fmt::format("'{}'", command.front()), failure);
  }

  // When our end closes, the kernel sends SIGKILL to the child's process group. Unlike a parent's
  // death signal this reaches grandchildren, and does not depend on the thread that started it.
  fcntl(far_lifeline.number(), F_SETOWN, -pid_);
  fcntl(far_lifeline.number(), F_SETSIG, SIGKILL);
  fcntl(far_lifeline.number(), F_SETFL, O_ASYNC);
}

Child::~Child() {
  finish();
}

void Child::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(channel_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      return;
    }
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

void Child::end_input() const {
  shutdown(channel_.number(), SHUT_WR);
}

bool Child::receive(std::string& bytes) {
  pollfd watched{channel_.number(), POLLIN, 0};
  if (poll(&watched, 1, longest_wait.count()) <= 0) {
    // A grandchild may hold the channel open.
    return !has_ended() || poll(&watched, 1, 0) != 0;
  }
  std::array<char, 1 << 16> chunk;
  const ssize_t count = read(channel_.number(), chunk.data(), chunk.size());
  bytes.append(chunk.data(), std::max<ssize_t>(count, 0));
  return count > 0;
}

void Child::signal(int number) const {
  kill(pid_, number);
}

std::uint64_t Child::resident_bytes() const {
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

bool Child::has_ended() const {
  siginfo_t ended{};
  return waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0;
}

int Child::finish() {
  if (!status_) {
    kill(-pid_, SIGKILL);
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    status_ = status;
  }
  return *status_;
}

std::string signal_text(int signal) {
  return fmt::format("signal {} ({})", signal, strsignal(signal));
}

std::string ending_text(int status) {
  return WIFSIGNALED(status) ? "was ended by " + signal_text(WTERMSIG(status))
                             : fmt::format("exited with code {}", WEXITSTATUS(status));
}

}  // namespace ringbound
