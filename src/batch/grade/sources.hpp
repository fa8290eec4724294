// The files that an algorithm's file imports or includes, found without running it. It would
// rather name one too many, which costs no more than grading the file again.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ringbound {

// The text of each, the file itself included, by its full path. One that cannot be read has the
// reason in place of its text.
using SourceTexts = std::map<std::filesystem::path, std::string>;

SourceTexts sources_of(const std::filesystem::path& file);

// Absolute and without dots, but with its links as they are.
std::filesystem::path full_path(const std::filesystem::path& path);

// In the order of their names. None if the folder cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace ringbound
