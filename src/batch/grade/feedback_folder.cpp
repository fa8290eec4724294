#include "batch/grade/feedback_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cctype>

#include "batch/grade/submissions.hpp"
#include "plugin/cache.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"
#include "support/output_file.hpp"
#include "trace/wording.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t largest_written_file = 1U << 30U;

void require_done(const std::error_code& failure, std::string_view deed, const fs::path& path) {
  if (failure) {
    throw Error(ErrorKind::file,
                fmt::format("cannot {} '{}': {}", deed, path.native(), failure.message()));
  }
}

}  // namespace

FeedbackFolder::FeedbackFolder(fs::path path) : path_(std::move(path)) {
  std::error_code failure;
  fs::create_directories(hidden(""), failure);
  require_done(failure, "write to the folder", path_);
  lock_ = Descriptor(open(hidden("lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  require_done({lock_.is_open() ? 0 : errno, std::generic_category()}, "write to the folder",
               path_);
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(ErrorKind::file, fmt::format("another `grade` is writing to '{}'", path_.native()));
  }
}

fs::path FeedbackFolder::hidden(const std::string& name) const {
  return path_ / ".ringbound" / name;
}

std::optional<std::string> FeedbackFolder::own_digest(const std::string& name) const {
  std::error_code absent;
  if (!fs::is_regular_file(fs::symlink_status(path_ / name, absent))) {
    return std::nullopt;
  }
  try {
    std::string digest =
        Digest().add(name).add(read_file(path_ / name, largest_written_file)).hex();
    return fs::exists(hidden(digest), absent) ? std::optional(std::move(digest)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool FeedbackFolder::is_own(const fs::path& path) const {
  std::error_code absent;
  const std::string name = path.filename();
  return fs::equivalent(path, path_, absent) ||
         (fs::equivalent(full_path(path).parent_path(), path_, absent) &&
          (name == grades_csv_name || name.find(".kept-") != name.npos || own_digest(name)));
}

// The digest is noted first, so that the file is known for what it is wherever this is cut off.
void FeedbackFolder::write(const std::string& name, std::string_view bytes) {
  const std::string digest = Digest().add(name).add(bytes).hex();
  const std::optional<std::string> old = own_digest(name);
  if (old == digest) {
    return;
  }
  OutputFile(hidden(digest)).commit();
  std::error_code absent;
  if (!old && fs::exists(fs::symlink_status(path_ / name, absent))) {
    move_aside(path_ / name);
  }
  OutputFile file(path_ / name);
  file.write(bytes);
  file.commit();
  if (old) {
    fs::remove(hidden(*old), absent);
  }
}

void FeedbackFolder::remove(const std::string& name) {
  if (const std::optional<std::string> digest = own_digest(name)) {
    std::error_code absent;
    fs::remove(path_ / name, absent);
    fs::remove(hidden(*digest), absent);
  }
}

void FeedbackFolder::move_aside(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  std::error_code failure;
  fs::path other = file;
  for (int count = 1; fs::exists(fs::symlink_status(other, failure)); ++count) {
    other =
        path_ / fmt::format("{}.kept-{}{}", file.stem().native(), count, file.extension().native());
  }
  fs::rename(file, other, failure);
  require_done(failure, "rename", file);
  kept_.push_back(other);
}

std::vector<std::string> FeedbackFolder::kept() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names = kept_;
  std::ranges::sort(names);
  return names;
}

// A name that has lost anything of the path gets the path's digest, after a sign that no other has.
std::string page_name_of(const fs::path& file) {
  constexpr std::size_t longest = 150;
  constexpr std::ptrdiff_t parts_from_elsewhere = 2;
  const fs::path relative = full_path(file).lexically_relative(fs::current_path());
  const bool is_elsewhere = *relative.begin() == "..";
  const fs::path path = is_elsewhere ? full_path(file).relative_path() : relative;
  const std::ptrdiff_t parts = std::distance(path.begin(), path.end());
  const std::ptrdiff_t first =
      is_elsewhere ? std::max<std::ptrdiff_t>(parts - parts_from_elsewhere, 0) : 0;
  std::string name;
  for (auto part = std::next(path.begin(), first); part != path.end(); ++part) {
    name += name.empty() ? "" : "-";
    for (const char letter : printable(part->native())) {
      const auto code = static_cast<unsigned char>(letter);
      const bool is_plain = code >= 0x80 || std::isalnum(code) != 0 ||
                            ((letter == '.' || letter == '-') && !name.empty());
      name += is_plain ? letter : '_';
    }
  }
  std::size_t cut = name.size() - std::min(name.size(), longest);
  while (cut < name.size() && (static_cast<unsigned char>(name[cut]) & 0xc0U) == 0x80) {
    ++cut;  // Not in the middle of a character.
  }
  name.erase(0, cut);
  std::string spelt_back = name;
  std::ranges::replace(spelt_back, '-', '/');
  return spelt_back == relative.native()
             ? name + ".html"
             : fmt::format("{}~{:.12}.html", name, Digest().add(relative.native()).hex());
}

}  // namespace ringbound
