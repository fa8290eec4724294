#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "model/setup.hpp"
#include "plugin/cache.hpp"
#include "plugin/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

enum class Language { cpp, python };

// The name without the class that it may end in: mine.py for mine.py::Lcr.
std::string file_of(const std::string& name);

// The folder in which the Python package has left a snapshot of each class that it asks about.
inline constexpr const char* snapshots_variable = "RINGBOUND_SNAPSHOTS";
bool names_a_snapshot(const std::string& name);

// By the file's extension. A snapshot is Python.
std::optional<Language> language_of(const std::filesystem::path& file);

// Runs the file's code. Whatever that code does wrong, now or in a step, is thrown as an Error that
// names the file, and the program stays usable. The limits must outlive the algorithm.
std::shared_ptr<const Algorithm> load_algorithm(const std::string& name,
                                                const PluginOptions& options, Limits& limits);

// Of this build of the program.
Digest program_digest();

// Differs between two runs if the build of this program does, or any source that it has loaded.
std::string fingerprint_of(const Algorithm& algorithm);

}  // namespace ringbound
