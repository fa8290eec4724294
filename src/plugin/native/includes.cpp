#include "plugin/native/includes.hpp"

#include <boost/algorithm/string/split.hpp>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "plugin/load_log.hpp"
#include "plugin/options.hpp"
#include "support/input_file.hpp"

namespace ringbound::native {
namespace {

bool is_systems_own(const std::filesystem::path& file) {
  return file.native().starts_with("/usr/include/") || file.native().starts_with("/usr/lib/");
}

void add_candidate(Digest& digest, const std::filesystem::path& file) {
  note_load(LoadNote::sought, std::filesystem::absolute(file).native());
  std::error_code absent;
  const bool is_there = std::filesystem::is_regular_file(file, absent);
  digest.add(is_there ? '+' + read_file(file, largest_source) : "-");
}

}  // namespace

std::vector<std::string_view> included_names(std::string_view text) {
  constexpr std::string_view keyword = "include";
  std::vector<std::string_view> names;
  for (std::size_t found = 0; (found = text.find(keyword)) != std::string_view::npos;) {
    text.remove_prefix(found + keyword.size());
    text.remove_prefix(std::min(text.find_first_not_of(" \t("), text.size()));
    if (text.starts_with('"') || text.starts_with('<')) {
      names.push_back(text.substr(0, text.find_first_of("\">\n", 1)));
    }
  }
  return names;
}

std::vector<std::string> compiler_words() {
  const char* const setting = std::getenv("CXX");
  std::vector<std::string> words;
  std::istringstream text(setting != nullptr ? setting : "");
  for (std::string word; text >> std::quoted(word);) {
    words.push_back(word);
  }
  return words.empty() ? std::vector<std::string>{"c++"} : words;
}

Paths prerequisites(std::string_view rule) {
  std::vector<std::string> words(1);
  for (rule.remove_prefix(rule.find(':') + 1); !rule.empty(); rule.remove_prefix(1)) {
    if (rule.starts_with("\\ ") || rule.starts_with("\\#") || rule.starts_with("$$")) {
      rule.remove_prefix(1);
    } else if (rule.front() == ' ' || rule.front() == '\n' || rule.starts_with("\\\n")) {
      words.emplace_back();
      continue;
    }
    words.back() += rule.front();
  }
  std::erase(words, "");
  return {words.begin(), words.end()};
}

Paths search_folders(const std::vector<std::string>& compiler) {
  Paths folders;
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
    if (const char* list = std::getenv(name)) {
      std::vector<std::string> listed;
      boost::split(listed, std::string(list), [](char letter) { return letter == ':'; });
      folders.insert(folders.end(), listed.begin(), listed.end());
    }
  }
  for (std::size_t index = 0; index < compiler.size(); ++index) {
    for (const std::string_view flag : {"-I", "-iquote", "-isystem", "-idirafter"}) {
      if (compiler[index] == flag && index + 1 < compiler.size()) {
        folders.emplace_back(compiler[index + 1]);
      } else if (compiler[index].starts_with(flag)) {
        folders.emplace_back(compiler[index].substr(flag.size()));
      }
    }
  }
  return folders;
}

IncludeDigests digest_includes(const Paths& files, const Paths& folders) {
  IncludeDigests digests;
  for (const std::filesystem::path& file : files) {
    const std::string text = read_file(file, largest_source);
    digests.contents.add(text);
    if (is_systems_own(file)) {
      continue;
    }
    note_load(LoadNote::read, std::filesystem::absolute(file).native());
    // A macro may have named it.
    add_candidate(digests.candidates, files.front().parent_path() / file.filename());
    for (const std::string_view name : included_names(text)) {
      if (name.starts_with('"')) {
        add_candidate(digests.candidates, file.parent_path() / name.substr(1));
      }
      for (const std::filesystem::path& folder : folders) {
        add_candidate(digests.candidates, folder / name.substr(1));
      }
    }
  }
  return digests;
}

}  // namespace ringbound::native
