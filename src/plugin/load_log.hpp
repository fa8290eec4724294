// What the loaders have really read. `grade` asks for it, to learn what a verdict depends on. It is
// written as it happens and not in the report, so that it outlives a crash or a killed process.
#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"

namespace ringbound {

// python/ringbound/_load_log.py writes these too.
enum class LoadNote {
  read,          // A file, by its full path.
  sought,        // A path where a file would have been read if there had been one.
  loaded,        // The algorithm is ready to run.
  no_algorithm,  // The file has run to its end and has defined none.
  lacking,       // What this machine lacks, in words, such as a package.
};

constexpr auto enum_names(LoadNote) {
  return std::array{"read", "sought", "loaded", "no-algorithm", "lacking"};
}

using LoadNotes = std::map<LoadNote, std::set<std::string>>;

// Does nothing unless this process was started with the setting of a LoadLog.
void note_load(LoadNote note, std::string_view text = "");

// It lies in memory, so a full disk does not cut it short.
class LoadLog {
 public:
  LoadLog();

  // NAME=VALUE, for the environment of the processes that are to write to it.
  std::string setting() const;
  LoadNotes notes() const;

 private:
  std::string path() const;

  Descriptor file_;
};

// By the time of its last change, which unlike that of its last write moves with `mv` and `cp -p`.
bool has_changed_since(const std::filesystem::path& file,
                       std::chrono::system_clock::time_point moment);

}  // namespace ringbound
