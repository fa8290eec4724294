#include "plugin/load.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "plugin/cache.hpp"
#include "plugin/interpreted/python_algorithm.hpp"
#include "plugin/load_log.hpp"
#include "plugin/native/native_algorithm.hpp"
#include "plugin/supervisor.hpp"
#include "support/input_file.hpp"

namespace ringbound {

std::optional<Language> language_of(const std::filesystem::path& file) {
  const std::string extension = boost::to_lower_copy(file.extension().string());
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") {
    return Language::cpp;
  }
  return extension == ".py" ? std::optional(Language::python) : std::nullopt;
}

std::shared_ptr<const Algorithm> load_algorithm(const std::string& file,
                                                const PluginOptions& options, Limits& limits) {
  const std::optional<Language> language = language_of(file);
  if (!language) {
    throw Error(ErrorKind::usage,
                fmt::format("'{}' is neither a built-in algorithm nor a .cpp or .py file", file));
  }
  const std::string source = read_file(file, largest_source);
  if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff")) {
    throw Error(ErrorKind::compile, fmt::format("{} is in UTF-16; save it as UTF-8", file));
  }
  note_suspect(file);
  std::shared_ptr<const Algorithm> algorithm = language == Language::cpp
                                                   ? load_native(file, options, limits)
                                                   : load_python(file, options, limits);
  note_load(LoadNote::loaded);
  return algorithm;
}

Digest program_digest() {
  // This link leads to the running program, even after its file has been replaced.
  return Digest().add(read_file("/proc/self/exe", unlimited));
}

std::string fingerprint_of(const Algorithm& algorithm) {
  return program_digest().add(algorithm.source_digest()).hex();
}

}  // namespace ringbound
