#include "plugin/load.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cstdlib>

#include "plugin/cache.hpp"
#include "plugin/interpreted/python_algorithm.hpp"
#include "plugin/load_log.hpp"
#include "plugin/native/native_algorithm.hpp"
#include "plugin/supervisor.hpp"
#include "support/input_file.hpp"
#include "support/machine.hpp"

namespace ringbound {

namespace {

constexpr std::string_view class_separator = "::";

void check_is_readable(const std::string& file) {
  const std::string source = read_file(file, largest_source);
  if (source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff")) {
    throw Error(ErrorKind::compile, fmt::format("{} is in UTF-16; save it as UTF-8", file));
  }
}

}  // namespace

std::string file_of(const std::string& name) {
  const std::size_t end = name.rfind(class_separator);
  const bool names_a_class = end != std::string::npos &&
                             name.find_first_of("./", end) == std::string::npos &&
                             boost::to_lower_copy(name.substr(0, end)).ends_with(".py");
  return names_a_class ? name.substr(0, end) : name;
}

bool names_a_snapshot(const std::string& name) {
  const char* const folder = std::getenv(snapshots_variable);
  std::error_code absent;
  return folder != nullptr && name.find_first_of("./") == std::string::npos &&
         is_regular_file(std::filesystem::path(folder) / name, absent);
}

std::optional<Language> language_of(const std::filesystem::path& file) {
  if (names_a_snapshot(file)) {
    return Language::python;
  }
  const std::string extension =
      boost::to_lower_copy(std::filesystem::path(file_of(file)).extension().string());
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") {
    return Language::cpp;
  }
  return extension == ".py" ? std::optional(Language::python) : std::nullopt;
}

std::shared_ptr<const Algorithm> load_algorithm(const std::string& name,
                                                const PluginOptions& options, Limits& limits) {
  const std::string file = file_of(name);
  const std::optional<Language> language = language_of(file);
  if (!language) {
    throw Error(ErrorKind::usage,
                fmt::format("'{}' is neither a built-in algorithm nor a .cpp or .py file", file));
  }
  if (!names_a_snapshot(file)) {
    check_is_readable(file);
  }
  PluginOptions chosen = options;
  if (name != file) {
    chosen.class_name = name.substr(file.size() + class_separator.size());
    refuse_if(chosen.class_name.empty(), fmt::format("name a class after '{}'", name));
  }
  note_suspect(file);
  std::shared_ptr<const Algorithm> algorithm = language == Language::cpp
                                                   ? load_native(file, options, limits)
                                                   : load_python(file, chosen, limits);
  note_load(LoadNote::loaded);
  return algorithm;
}

Digest program_digest() {
  return Digest().add(program_bytes());
}

std::string fingerprint_of(const Algorithm& algorithm) {
  return program_digest().add(algorithm.source_digest()).hex();
}

}  // namespace ringbound
