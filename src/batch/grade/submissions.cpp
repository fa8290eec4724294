#include "batch/grade/submissions.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include <numeric>
#include <set>

#include "plugin/load.hpp"
#include "support/input_file.hpp"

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

Error nothing_in(const std::string& folder) {
  return {ErrorKind::file,
          is_archive(folder) || access(folder.c_str(), R_OK | X_OK) == 0
              ? fmt::format("the folder '{}' has no .py or .cpp file to grade", folder)
              : fmt::format("the folder '{}' cannot be read", folder)};
}

// Any other name that does not exist may be that of a built-in algorithm.
std::optional<Error> fault_of(const fs::path& file) try {
  std::error_code absent;
  if (fs::is_directory(fs::symlink_status(file, absent))) {
    return nothing_in(file);
  }
  if (language_of(file) && !fs::is_other(file, absent)) {
    if (!names_a_snapshot(file)) {
      read_file(file_of(file), largest_source);
    }
  } else if (fs::exists(fs::symlink_status(file, absent))) {
    return Error(ErrorKind::file, fmt::format("'{}' is not a .py or .cpp file", file.native()));
  }
  return std::nullopt;
} catch (const Error& unreadable) {
  return unreadable;
}

class FileFinder {
 public:
  explicit FileFinder(std::function<bool(const fs::path&)> is_the_graders)
      : is_the_graders_(std::move(is_the_graders)) {}

  void add_argument(fs::path path) {
    path = path.has_filename() ? path : path.parent_path();
    if (std::error_code absent; !fs::is_directory(path, absent)) {
      add({path});
    } else if (path.filename() != "__pycache__" && path.filename() != "__MACOSX") {
      add_below(path, path, {});
    }
  }

  std::vector<Submission> found;

 private:
  // A file keeps its place in the order, and belongs to the argument that is nearest to it.
  void add(Submission file) {
    if (is_the_graders_(file.file)) {
      return;
    }
    file.fault = fault_of(file.file);
    const auto [known, is_new] = places_.emplace(full_path(file.file), found.size());
    if (is_new) {
      found.push_back(std::move(file));
    } else if (Submission& first = found[known->second];
               !first.folder.empty() &&
               (file.folder.empty() || full_path(first.folder) < full_path(file.folder))) {
      first = std::move(file);
    }
  }

  // A link to a folder is not followed, since it may lead anywhere.
  void add_below(const fs::path& folder, const fs::path& argument, const fs::path& entry) {
    std::set<fs::path> paths;
    std::error_code absent;
    for (fs::directory_iterator next(folder, absent), end; next != end; next.increment(absent)) {
      if (!is_litter(*next)) {
        paths.insert(*next);
      }
    }
    if (paths.empty()) {
      add({folder, {}, argument, entry.empty() ? folder : entry});
    }
    for (const fs::path& path : paths) {
      if (fs::is_directory(fs::symlink_status(path, absent)) && !is_the_graders_(path)) {
        add_below(path, argument, entry.empty() ? path : entry);
      } else {
        add({path, {}, argument, entry.empty() ? path : entry});
      }
    }
  }

  std::function<bool(const fs::path&)> is_the_graders_;
  std::map<fs::path, std::size_t> places_;
};

// Gives the files their rows, those first that most surely deserve one.
class RowChooser {
 public:
  RowChooser(std::vector<Submission>& files, bool is_one_argument)
      : files_(files), is_one_argument_(is_one_argument) {
    for (const Submission& file : files) {
      if (file.has_loaded) {
        entries_with_work_[file.folder].insert(file.entry);
      }
    }
  }

  std::set<std::size_t> choose() {
    std::vector<std::size_t> order(files_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      const Submission& file = files_[index];
      return std::tuple(file.fault.has_value(), file.defines_no_algorithm, !file.has_loaded,
                        file.has_loaded ? 0 : file.files_read.size());
    });
    std::set<std::size_t> rows;
    for (const std::size_t index : order) {
      if (Submission* const host = host_of(files_[index])) {
        host->other_files.push_back(files_[index].file);
      } else {
        rows.insert(index);
        give_row(files_[index]);
      }
    }
    return rows;
  }

 private:
  using Rows = std::map<fs::path, Submission*>;

  static Submission* at(const Rows& rows, const fs::path& path) {
    const auto found = rows.find(path);
    return found == rows.end() ? nullptr : found->second;
  }

  static fs::path real_path(const fs::path& path) {
    std::error_code absent;
    return fs::weakly_canonical(full_path(path), absent);
  }

  static fs::path stem_of(const Submission& file) {
    return fs::path(file.file).replace_extension();
  }

  // What one student has handed in: an entry of a class's folder, or one argument among several.
  const std::string& hand_in_of(const Submission& file) {
    const bool is_class = is_one_argument_ || entries_with_work_[file.folder].size() > 1;
    return is_class ? file.entry : file.folder;
  }

  // The row that a file goes with, if it needs none of its own. An algorithm always does.
  Submission* host_of(const Submission& file) {
    if (file.folder.empty() || file.has_loaded) {
      return nullptr;
    }
    Submission* const sibling = at(row_in_, hand_in_of(file));
    Submission* const reader = at(reader_of_, real_path(file.file));
    if (reader != nullptr && (file.defines_no_algorithm || reader->has_loaded)) {
      return reader;
    }
    if (file.fault) {
      Submission* const nearest = sibling != nullptr ? sibling : at(row_named_, stem_of(file));
      return language_of(file.file) ? nullptr : nearest;
    }
    // Such as a test of that row's file, or one that fails because that does.
    for (const std::string& path : file.files_read) {
      Submission* const read = at(row_at_, real_path(path));
      if (read != nullptr && (file.defines_no_algorithm ||
                              (!read->has_loaded && hand_in_of(*read) == hand_in_of(file)))) {
        return read;
      }
    }
    // A file that does not load has not got to import its modules.
    const bool may_be_module =
        file.file.ends_with("/__init__.py") || (sibling != nullptr && !sibling->has_loaded);
    return file.defines_no_algorithm && may_be_module ? sibling : nullptr;
  }

  void give_row(Submission& file) {
    if (const std::string& hand_in = hand_in_of(file);
        file.fault && !language_of(file.file) && !hand_in.empty() && hand_in != file.file) {
      if (!is_archive(file.file)) {
        file.fault = nothing_in(hand_in);
      }
      file.other_files.push_back(std::exchange(file.file, hand_in));
    }
    row_in_.emplace(hand_in_of(file), &file);
    row_at_.emplace(real_path(file.file), &file);
    if (!file.fault) {
      row_named_.emplace(stem_of(file), &file);
    }
    for (const std::string& path : file.files_read) {
      reader_of_.emplace(real_path(path), &file);
    }
  }

  std::vector<Submission>& files_;
  bool is_one_argument_;
  std::map<std::string, std::set<std::string>> entries_with_work_;
  Rows row_in_;
  Rows row_at_;
  Rows row_named_;
  Rows reader_of_;
};

}  // namespace

std::vector<Submission> find_files(const std::vector<std::string>& arguments,
                                   const std::function<bool(const fs::path&)>& is_the_graders) {
  FileFinder finder(is_the_graders);
  for (const std::string& argument : arguments) {
    finder.add_argument(argument);
  }
  return std::move(finder.found);
}

std::vector<Submission> rows_among(std::vector<Submission> files, bool is_one_argument) {
  std::vector<Submission> rows;
  for (const std::size_t index : RowChooser(files, is_one_argument).choose()) {
    rows.push_back(std::move(files[index]));
    std::ranges::sort(rows.back().other_files);
  }
  return rows;
}

bool is_archive(const fs::path& file) {
  return boost::iequals(file.extension().native(), ".zip");
}

fs::path full_path(const fs::path& path) {
  const fs::path full = (fs::current_path() / path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

}  // namespace ringbound
