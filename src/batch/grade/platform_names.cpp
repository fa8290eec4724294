#include "batch/grade/platform_names.hpp"

#include <map>
#include <regex>
#include <set>

namespace ringbound {

namespace fs = std::filesystem;

namespace {

struct NamedPart {
  PlatformName name;
  std::string attachment;  // Canvas's number of the file.
  fs::path path;           // Up to and with that part.
};

std::optional<NamedPart> named_part(const fs::path& path) {
  static const std::regex moodle(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?)");
  static const std::regex canvas(
      R"((?:([^A-Z .\-]+?)_)?(LATE_)?(?:(\d+)|(anon_[A-Za-z0-9]{5}))_(?:(\d+)_(.+)|(?:text|link)\.html))");
  constexpr std::size_t longest_name = 255;
  fs::path so_far;
  for (const fs::path& part : path) {
    so_far /= part;
    const std::string& text = part.native();
    const bool is_last = so_far == path;
    std::smatch found;
    if (text.size() > longest_name || text.find('_') == std::string::npos) {
      continue;
    }
    if (std::regex_match(text, found, moodle)) {
      return NamedPart{{{found[1], found[2]}, is_last ? found.str(3) : ""}, "", so_far};
    }
    if ((is_last || is_archive(part)) && std::regex_match(text, found, canvas) &&
        found[1].matched != found[4].matched) {
      const Student student{found[1].matched ? found.str(1) : "anonymous",
                            found.str(3) + found.str(4), found[2].matched};
      return NamedPart{{student, is_last ? found.str(6) : ""}, found[5], so_far};
    }
  }
  return std::nullopt;
}

// Canvas turns helper.py into helper-1.py when it is handed in again, and no import would find it.
void undo_renaming(std::vector<std::optional<PlatformName>>& names) {
  static const std::regex again(R"((.+)-\d+(\.\w+))");
  std::set<std::pair<std::string, std::string>> taken;
  for (const std::optional<PlatformName>& name : names) {
    if (name) {
      taken.emplace(name->student.key(), name->own_name);
    }
  }
  for (std::optional<PlatformName>& name : names) {
    if (std::smatch found; name && std::regex_match(name->own_name, found, again)) {
      const std::string first = found.str(1) + found.str(2);
      name->own_name = taken.emplace(name->student.key(), first).second ? first : name->own_name;
    }
  }
}

}  // namespace

std::vector<std::optional<PlatformName>> platform_names(const std::vector<fs::path>& paths) {
  std::vector<std::optional<NamedPart>> parts;
  // No two files of Canvas have one number, as hw_2027_1_ada.py and hw_2027_1_ben.py have.
  std::map<std::pair<fs::path, std::string>, fs::path> attachments;
  std::set<fs::path> not_of_canvas;
  for (const fs::path& path : paths) {
    const std::optional<NamedPart>& part = parts.emplace_back(named_part(path));
    if (part && !part->attachment.empty()) {
      const std::pair key{part->path.parent_path(), part->attachment};
      if (attachments.emplace(key, part->path).first->second != part->path) {
        not_of_canvas.insert(key.first);
      }
    }
  }
  std::vector<std::optional<PlatformName>> names;
  for (const std::optional<NamedPart>& part : parts) {
    const bool counts =
        part && (part->attachment.empty() || !not_of_canvas.contains(part->path.parent_path()));
    names.push_back(counts ? std::optional(part->name) : std::nullopt);
  }
  undo_renaming(names);
  return names;
}

}  // namespace ringbound
