#include "batch/grade/sources.hpp"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <cstdlib>
#include <set>

#include "plugin/load.hpp"
#include "plugin/native/includes.hpp"
#include "support/input_file.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_sources = 2000;

template <class IsGap>
std::vector<std::string> pieces_of(const std::string& text, IsGap is_gap) {
  std::vector<std::string> pieces;
  boost::split(pieces, text, is_gap, boost::token_compress_on);
  std::erase(pieces, "");
  return pieces;
}

bool is_outside_a_name(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return code < 0x80 && letter != '_' && std::isalnum(code) == 0;
}

class SourceSearch {
 public:
  explicit SourceSearch(const fs::path& file)
      : is_python_(language_of(file) == Language::python), home_(file.parent_path()) {
    if (is_python_) {
      const char* const path = std::getenv("PYTHONPATH");
      std::ranges::copy(pieces_of(path != nullptr ? path : "", boost::is_any_of(":")),
                        std::inserter(folders_, folders_.end()));
      folders_.insert(home_);
    } else {
      const native::Paths searched = native::search_folders(native::compiler_words());
      folders_.insert(searched.begin(), searched.end());
    }
    add(file);
  }

  SourceTexts texts;

 private:
  void add(const fs::path& given) {
    const fs::path file = full_path(given);
    std::error_code absent;
    if (texts.contains(file) || texts.size() >= most_sources ||
        !fs::is_regular_file(file, absent)) {
      return;
    }
    std::string& text = texts[file];
    try {
      text = read_file(file, largest_source);
    } catch (const Error& error) {
      text = error.what();
      return;
    }
    is_python_ ? add_imports(text) : add_includes(file, text);
  }

  void add_includes(const fs::path& file, const std::string& text) {
    for (const std::string_view name : native::included_names(text)) {
      add(file.parent_path() / name.substr(1));
      for (const fs::path& folder : folders_) {
        add(folder / name.substr(1));
      }
    }
    // A macro may stand for the name.
    for (const std::string& line : pieces_of(text, boost::is_any_of("\n"))) {
      if (line.find("define") != std::string::npos) {
        for (const std::string& name : pieces_of(line, boost::is_any_of("\""))) {
          add(file.parent_path() / name);
        }
      }
    }
  }

  // Any word of a line that speaks of importing may be a module.
  void add_imports(const std::string& text) {
    if (text.find("sys.path") != std::string::npos) {
      add_folders_named_in(text);
    }
    std::string joined = boost::erase_all_copy(text, "\\\r\n");
    boost::erase_all(joined, "\\\n");
    std::set<std::string> words;
    for (const std::string& line : pieces_of(joined, boost::is_any_of("\r\n"))) {
      if (line.find("import") != std::string::npos) {
        std::ranges::copy(pieces_of(line.substr(0, line.find('#')), is_outside_a_name),
                          std::inserter(words, words.end()));
      }
    }
    for (const std::string& word : words) {
      for (const fs::path& folder : folders_) {
        add(folder / (word + ".py"));
        add_package(folder / word);
      }
    }
  }

  void add_folders_named_in(const std::string& text) {
    const std::array bases{home_, home_.parent_path(), fs::current_path()};
    folders_.insert(bases.begin(), bases.end());
    for (const std::string& quoted : pieces_of(text, boost::is_any_of("\"'"))) {
      for (const fs::path& base : bases) {
        if (std::error_code absent; fs::is_directory(base / quoted, absent)) {
          folders_.insert(full_path(base / quoted));
        }
      }
    }
  }

  void add_package(const fs::path& folder) {
    for (const fs::path& entry : entries_of(folder)) {
      if (std::error_code absent; entry.extension() == ".py") {
        add(entry);
      } else if (!fs::is_symlink(entry, absent)) {
        add_package(entry);
      }
    }
  }

  bool is_python_;
  fs::path home_;
  std::set<fs::path> folders_;
};

}  // namespace

SourceTexts sources_of(const fs::path& file) {
  return SourceSearch(full_path(file)).texts;
}

fs::path full_path(const fs::path& path) {
  const fs::path full = (fs::current_path() / path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

}  // namespace ringbound
