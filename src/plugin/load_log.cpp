// Each entry is the note's name, a NUL, its text and a NUL.
#include "plugin/load_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstdlib>

#include "support/enums.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"

namespace ringbound {
namespace {

constexpr const char* load_log_variable = "RINGBOUND_LOAD_LOG";

}  // namespace

void note_load(LoadNote note, std::string_view text) {
  if (const char* const path = std::getenv(load_log_variable)) {
    const Descriptor log(open(path, O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!write_all(log.number(), fmt::format("{1}{0}{2}{0}", '\0', name_of(note), text))) {
      throw Error(ErrorKind::file, fmt::format("cannot write to {}", load_log_variable));
    }
  }
}

LoadLog::LoadLog() : file_(memfd_create("load-log", MFD_CLOEXEC)) {}

std::string LoadLog::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), file_.number());
}

std::string LoadLog::setting() const {
  return fmt::format("{}={}", load_log_variable, path());
}

LoadNotes LoadLog::notes() const {
  LoadNotes notes;
  InputFile log(path());
  for (std::string name, text; std::getline(std::getline(log, name, '\0'), text, '\0');) {
    if (const std::optional<LoadNote> note = enumerator_named<LoadNote>(name)) {
      notes[*note].insert(text);
    }
  }
  return notes;
}

bool has_changed_since(const std::filesystem::path& file,
                       std::chrono::system_clock::time_point moment) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) {
    return true;
  }
  const auto changed = std::chrono::system_clock::from_time_t(status.st_ctim.tv_sec) +
                       std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  return changed >= moment && changed <= std::chrono::system_clock::now();
}

}  // namespace ringbound
