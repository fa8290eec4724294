#include "batch/grade/submissions.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "batch/grade/sources.hpp"
#include "plugin/load.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

// What editors, archivers and Python leave in a folder.
bool is_litter(const fs::path& entry) {
  const std::string name = entry.filename();
  std::error_code absent;
  return name.starts_with('.') || name == "__pycache__" || name == "__MACOSX" ||
         name == "CMakeFiles" || fs::exists(entry / "pyvenv.cfg", absent);
}

bool seems_an_algorithm(const std::string& text) {
  const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
  return has("RINGBOUND_ALGORITHM") ||
         (has("class ") && (has("Algorithm)") || has("def start") || has("def receive")));
}

// What a .py or .cpp file in a folder is for.
class Roles {
 public:
  explicit Roles(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
      const fs::path full = full_path(file);
      for (const auto& [source, text] : language_of(file) ? sources_of(file) : SourceTexts()) {
        if (source != full) {
          uses_.emplace(full, source);
        } else if (seems_an_algorithm(text)) {
          algorithms_.insert(full);
        }
      }
    }
  }

  bool is_algorithm(const fs::path& file) const { return algorithms_.contains(full_path(file)); }

  // A module of an algorithm, or a script that is none and uses one, such as a test.
  bool serves_another(const fs::path& file) const {
    const fs::path full = full_path(file);
    return file.filename() == "__init__.py" ||
           std::ranges::any_of(algorithms_, [&](const fs::path& other) {
             const bool is_used = uses_.contains({other, full});
             const bool uses = uses_.contains({full, other});
             return algorithms_.contains(full) ? is_used && !uses : is_used || uses;
           });
  }

 private:
  std::set<fs::path> algorithms_;
  std::set<std::pair<fs::path, fs::path>> uses_;
};

class SubmissionFinder {
 public:
  explicit SubmissionFinder(std::function<bool(const fs::path&)> is_the_graders)
      : is_the_graders_(std::move(is_the_graders)) {}

  void add_argument(const fs::path& path) {
    std::error_code absent;
    if (!fs::is_directory(path, absent)) {
      add_file(path);
    } else if (path.filename() != "__pycache__" && path.filename() != "__MACOSX") {
      add_folder(path);
    }
  }

  Submissions found;

 private:
  void add(const fs::path& path, const std::string& fault) {
    if (!is_the_graders_(path) && seen_.insert(full_path(path)).second) {
      found.graded.push_back({path});
      if (!fault.empty()) {
        found.graded.back().fault = Error(ErrorKind::file, fault);
      }
    }
  }

  // What does not exist may be a built-in algorithm, and otherwise its checks will say so.
  void add_file(const fs::path& file) {
    std::error_code absent;
    const bool is_source = language_of(file) && fs::is_regular_file(file, absent);
    add(file, is_source || !fs::exists(fs::symlink_status(file, absent))
                  ? ""
                  : fmt::format("'{}' is not a .py or .cpp file", file.native()));
  }

  void add_empty_folder(const fs::path& folder) {
    add(folder, fmt::format(fmt::runtime(access(folder.c_str(), R_OK | X_OK) == 0
                                             ? "the folder '{}' has no .py or .cpp file to grade"
                                             : "the folder '{}' cannot be read"),
                            folder.native()));
  }

  void add_folder(const fs::path& folder) {
    const std::vector<fs::path> files = files_below(folder);
    const Roles roles(files);
    const auto is_graded = [&](const fs::path& file) {
      return language_of(file) && !roles.serves_another(file);
    };
    std::set<fs::path> with_work;  // The entries of the folder itself.
    bool has_own_algorithm = false;
    for (const fs::path& file : files) {
      if (is_graded(file)) {
        add_file(file);
        const fs::path entry = *file.lexically_relative(folder).begin();
        with_work.insert(entry);
        has_own_algorithm |= entry == file.filename() && roles.is_algorithm(file);
      } else {
        found.left_out.push_back(file);
      }
    }
    if (with_work.empty()) {
      add_empty_folder(folder);
    } else if (with_work.size() > 1 && !has_own_algorithm) {
      // This is a whole class, with a folder for each student.
      for (const fs::path& entry : entries_of(folder)) {
        if (std::error_code absent; fs::is_directory(entry, absent) && !is_litter(entry) &&
                                    !with_work.contains(entry.filename())) {
          add_empty_folder(entry);
        }
      }
    }
  }

  // A link to a folder is not followed, since it may lead anywhere.
  std::vector<fs::path> files_below(const fs::path& folder) const {
    std::vector<fs::path> files;
    for (const fs::path& entry : entries_of(folder)) {
      std::error_code absent;
      if (is_litter(entry)) {
        continue;
      }
      if (fs::is_directory(fs::symlink_status(entry, absent))) {
        std::ranges::copy(files_below(entry), std::back_inserter(files));
      } else if (!is_the_graders_(entry)) {
        files.push_back(entry);
      }
    }
    return files;
  }

  std::function<bool(const fs::path&)> is_the_graders_;
  std::set<fs::path> seen_;
};

}  // namespace

Submissions find_submissions(const std::vector<std::string>& arguments,
                             const std::function<bool(const fs::path&)>& is_the_graders) {
  SubmissionFinder finder(is_the_graders);
  for (const std::string& argument : arguments) {
    finder.add_argument(argument);
  }
  return std::move(finder.found);
}

}  // namespace ringbound
