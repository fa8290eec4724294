#include "support/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>

#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr int poll_milliseconds = 10;
// How long a reader may take nothing before it counts as not keeping up.
constexpr int polls_for_a_reader = 25;

std::atomic<bool> waits_have_ended = false;

void throw_if_waits_have_ended() {
  if (waits_have_ended) {
    throw Interruption();
  }
}

bool may_wait(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && !S_ISREG(status.st_mode);
}

bool is_named_pipe(const char* path) {
  struct stat status {};
  return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool becomes_ready(int descriptor, short events) {
  pollfd watched{descriptor, events, 0};
  return poll(&watched, 1, poll_milliseconds) > 0;
}

bool is_transient(int cause) {
  return cause == EINTR || cause == EAGAIN;
}

}  // namespace

void end_all_waits() {
  waits_have_ended = true;
}

Descriptor open_descriptor(const char* path, int flags) {
  while (true) {
    Descriptor opened(open(path, flags | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0666));
    if (opened.is_open() || errno != ENXIO || !is_named_pipe(path)) {
      return opened;
    }
    throw_if_waits_have_ended();
    poll(nullptr, 0, poll_milliseconds);
  }
}

std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) {
  const bool waits = may_wait(descriptor);
  while (true) {
    if (waits) {
      throw_if_waits_have_ended();
    }
    if (!waits || becomes_ready(descriptor, POLLIN)) {
      const ssize_t count = read(descriptor, bytes.data(), bytes.size());
      if (count >= 0 || !is_transient(errno)) {
        return count;
      }
    }
  }
}

bool write_all(int descriptor, std::string_view bytes) {
  const bool waits = may_wait(descriptor);
  // An inherited pipe cannot be made non-blocking, but one that is ready takes this much at once.
  const std::size_t most = waits ? PIPE_BUF : bytes.size();
  while (!bytes.empty()) {
    for (int polls = 1; waits && !becomes_ready(descriptor, POLLOUT); ++polls) {
      if (polls >= polls_for_a_reader) {
        throw_if_waits_have_ended();
      }
    }
    const ssize_t count = write(descriptor, bytes.data(), std::min(bytes.size(), most));
    if (count < 0 && !is_transient(errno)) {
      return false;
    }
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

int standard_output() {
  static const int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return copy;
}

}  // namespace ringbound
