#include "batch/grade/downloads.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>
#include <set>
#include <sstream>

#include "batch/grade/platform_names.hpp"
#include "plugin/interpreted/python_program.hpp"
#include "plugin/run_to_end.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

constexpr int most_nested_archives = 3;
constexpr Seconds unpacking_timeout{300};

// An archive of a folder stands for that folder.
fs::path below_wrappers(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    entries.insert(entries.end(), entry.path().filename() == "__MACOSX" ? 0 : 1, entry);
  }
  return entries.size() == 1 && entries[0].is_directory() ? below_wrappers(entries[0]) : folder;
}

}  // namespace

std::vector<Submission> Downloads::open(std::vector<Submission> files) {
  std::vector<Submission> opened;
  for (Submission& file : files) {
    Room room;
    add(std::move(file), room, 0, opened);
  }
  name_students(opened);
  return opened;
}

void Downloads::add(Submission file, Room& room, int depth, std::vector<Submission>& opened) {
  std::error_code absent;
  if (!is_archive(file.file) || !fs::is_regular_file(file.file, absent)) {
    opened.push_back(std::move(file));
    return;
  }
  std::vector<Submission> contents;
  try {
    if (depth == most_nested_archives) {
      throw Error(ErrorKind::file, "it lies too deep in other archives");
    }
    contents = find_files({below_wrappers(unpack(file.file, room))},
                          [](const fs::path&) { return false; });
  } catch (const Error& refusal) {
    file.fault = Error(ErrorKind::file,
                       fmt::format("'{}' is not unpacked: {}", shown(file.file), refusal.what()));
    opened.push_back(std::move(file));
    return;
  }
  for (Submission& inner : contents) {
    if (!file.folder.empty()) {
      inner.folder = file.folder;
      inner.entry = file.entry;
    }
    // In a class's archive, one student must not use up the room of the next.
    Room own;
    add(std::move(inner), file.folder.empty() ? own : room, depth + 1, opened);
  }
}

fs::path Downloads::unpack(const std::string& archive, Room& room) {
  fs::path folder = place_ / Digest().add(full_path(archive).native()).hex().substr(0, 12);
  const Cache cache;
  ProgramResult result =
      run_to_end({python_program(), "-I", package_script(cache, "_unzip.py"), archive, folder,
                  std::to_string(room.bytes), std::to_string(room.files)},
                 unpacking_timeout, limits_);
  if (!result.succeeded) {
    throw Error(ErrorKind::file, boost::trim_copy(result.output));
  }
  std::istringstream(result.output) >> room.bytes >> room.files;
  origins_[folder] = shown(archive);
  return folder;
}

void Downloads::name_students(std::vector<Submission>& files) {
  std::vector<fs::path> paths;
  paths.reserve(files.size());
  for (const Submission& file : files) {
    paths.emplace_back(shown(file.file));
  }
  const std::vector<std::optional<PlatformName>> names = platform_names(paths);
  std::set<fs::path> emptied;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::optional<PlatformName>& name = names[index];
    if (!name) {
      continue;
    }
    Submission& file = files[index];
    file.student = name->student;
    if (name->own_name.empty()) {
      continue;
    }
    const fs::path own = full_path(paths[index]).parent_path() / name->student.key();
    const fs::path folder = place_ / Digest().add(own.native()).hex().substr(0, 12);
    std::error_code failure;
    if (emptied.insert(folder).second) {
      fs::remove_all(folder, failure);
      fs::create_directories(folder, failure);
    }
    fs::create_symlink(full_path(file.file), folder / name->own_name, failure);
    if (!failure) {
      file.file = folder / name->own_name;
      origins_[file.file] = paths[index];
    }
  }
}

std::string Downloads::shown(const std::string& path) const {
  for (fs::path part = path; !origins_.empty() && part.has_relative_path();
       part = part.parent_path()) {
    if (const auto found = origins_.find(part); found != origins_.end()) {
      return found->second.native() + path.substr(part.native().size());
    }
  }
  return path;
}

std::string Downloads::with_file_shown(std::string text, const std::string& file) const {
  boost::replace_all(text, file, shown(file));
  return text;
}

}  // namespace ringbound
