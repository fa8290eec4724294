// The files that a source includes, and what would make the compiler take others in their place.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/cache.hpp"

namespace ringbound::native {

using Paths = std::vector<std::filesystem::path>;

// What follows each #include and __has_include, from its opening quote or bracket. One in a comment
// does no harm.
std::vector<std::string_view> included_names(std::string_view text);

// CXX may hold several words, as in "ccache g++ -O1".
std::vector<std::string> compiler_words();

// The prerequisites in a rule for make, such as "target: a.cpp my\ file.hpp".
Paths prerequisites(std::string_view rule);

// The folders that the environment, and flags such as -I, add to the search for headers.
Paths search_folders(const std::vector<std::string>& compiler);

// Neither depends on where the files lie.
struct IncludeDigests {
  Digest contents;
  // Of every file that an #include of the user's could name, or of its absence.
  Digest candidates;
};

// `files` begins with the source itself. Throws a file error if one cannot be read.
IncludeDigests digest_includes(const Paths& files, const Paths& folders);

}  // namespace ringbound::native
