#include "plugin/starter.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "embedded/starters.hpp"
#include "plugin/load.hpp"

namespace ringbound {

void write_starter(const std::string& file, bool with_handlers) {
  const std::optional<Language> language = language_of(file);
  if (!language) {
    throw Error(ErrorKind::usage, fmt::format("'{}' must end in .cpp or .py", file));
  }
  const std::string_view text = starters().at(language == Language::cpp ? "starter.cpp"
                                              : with_handlers           ? "starter_with_handlers.py"
                                                                        : "starter.py");
  // Not through OutputFile, which replaces what is there.
  std::FILE* stream = std::fopen(file.c_str(), "wxe");
  if (stream != nullptr) {
    const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    if (std::fclose(stream) == 0 && written) {
      return;
    }
  }
  const int cause = errno;
  if (stream != nullptr) {
    std::remove(file.c_str());
  }
  throw Error(ErrorKind::file,
              fmt::format("cannot write '{}': {}", file,
                          cause == EEXIST ? "it exists, and is left as it is"
                                          : std::generic_category().message(cause)));
}

}  // namespace ringbound
