#include "support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <mutex>
#include <random>
#include <set>
#include <system_error>
#include <utility>

#include "support/error.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t buffer_bytes = 1 << 16;

std::atomic<int> partly_written = 0;
std::mutex drafts_mutex;
std::set<fs::path> named_drafts;

// The entries of /proc/PID/fd look like links, but each stands for a file that is already open.
bool is_descriptor(const fs::path& path) {
  return path.native().starts_with("/proc/") && path.parent_path().filename() == "fd";
}

// Unlike fs::canonical, it also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code failure;
  for (int links = 0; links < most_links; ++links) {
    const fs::path folder =
        fs::canonical(path.has_parent_path() ? path.parent_path() : ".", failure);
    if (failure) {
      break;
    }
    path = folder / path.filename();
    if (is_descriptor(path) || !fs::is_symlink(path, failure)) {
      break;
    }
    path = folder / fs::read_symlink(path, failure);
  }
  return path;
}

// A copy shares the position and the append mode that the shell has set up, as in `>> log`.
Descriptor share_descriptor(const fs::path& path) {
  std::error_code no_such_process;
  const fs::path process = fs::canonical("/proc/self", no_such_process);
  if (!path.native().starts_with(process.native() + '/')) {
    return open_descriptor(path.c_str(), O_WRONLY | O_APPEND);
  }
  const std::string name = path.filename();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  // One that closes on exec was not handed to the program: it is the program's own.
  if (fcntl(number, F_GETFD) != 0 || (fcntl(number, F_GETFL) & O_ACCMODE) == O_RDONLY) {
    number = -1;
  }
  return Descriptor(
      fcntl(number == STDOUT_FILENO ? standard_output() : number, F_DUPFD_CLOEXEC, 0));
}

// Some file systems cannot sync, and say so with EINVAL.
bool sync_to_disk(const Descriptor& descriptor) {
  return fsync(descriptor.number()) == 0 || errno == EINVAL;
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(follow_links(path_)) {
  struct stat status {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  check(exists || (errno == ENOENT && !path_.empty()));
  if (is_descriptor(target_)) {
    descriptor_ = share_descriptor(target_);
  } else if (exists && !S_ISREG(status.st_mode)) {
    descriptor_ = open_descriptor(path_.c_str(), O_WRONLY);
  } else {
    check(!exists || access(path_.c_str(), W_OK) == 0);
    open_draft();
    if (exists) {
      fchmod(descriptor_.number(), status.st_mode & 0777);
    }
  }
  check(descriptor_.is_open());
}

// A draft with no name vanishes however the program ends. NFS has no such files.
void OutputFile::open_draft() {
  const fs::path folder = target_.parent_path();
  draft_ = folder / fmt::format(".ringbound-{:08x}.part", std::random_device()());
  descriptor_ = open_descriptor(folder.c_str(), O_WRONLY | O_TMPFILE);
  if (!descriptor_.is_open()) {
    const std::scoped_lock lock(drafts_mutex);
    descriptor_ = open_descriptor(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL);
    check(descriptor_.is_open());
    named_drafts.insert(draft_);
    draft_has_name_ = true;
  }
}

OutputFile::~OutputFile() {
  partly_written -= is_partly_written_ ? 1 : 0;
  const std::scoped_lock lock(drafts_mutex);
  if (named_drafts.erase(draft_) > 0) {
    unlink(draft_.c_str());
  }
}

void OutputFile::write(std::string_view bytes) {
  partly_written += std::exchange(is_partly_written_, true) ? 0 : 1;
  buffer_ += bytes;
  if (buffer_.size() >= buffer_bytes) {
    flush();
  }
}

void OutputFile::flush() {
  check(write_all(descriptor_.number(), buffer_));
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (!draft_.empty()) {
    check(sync_to_disk(descriptor_));
    put_in_place();
    // The file is whole either way, so a folder that cannot be read or synced is no failure.
    sync_to_disk(open_descriptor(target_.parent_path().c_str(), O_RDONLY));
  }
  check(close(descriptor_.release()) == 0);
  partly_written -= std::exchange(is_partly_written_, false) ? 1 : 0;
}

void OutputFile::put_in_place() {
  const std::scoped_lock lock(drafts_mutex);
  if (!draft_has_name_) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_.number());
    check(linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    named_drafts.insert(draft_);
  }
  check(rename(draft_.c_str(), target_.c_str()) == 0);
  named_drafts.erase(draft_);
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(ErrorKind::file, fmt::format("cannot write '{}': {}", path_.string(), cause));
  }
}

bool OutputFile::any_is_partly_written() {
  return partly_written > 0;
}

void OutputFile::discard_all() {
  drafts_mutex.lock();  // For good, so that no other thread names a draft after this.
  for (const fs::path& draft : named_drafts) {
    unlink(draft.c_str());
  }
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code no_such_file;
  return fs::equivalent(first, second, no_such_file) || follow_links(first) == follow_links(second);
}

}  // namespace ringbound
