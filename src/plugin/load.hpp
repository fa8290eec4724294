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

// By the file's extension.
std::optional<Language> language_of(const std::filesystem::path& file);

// Runs the file's code. Whatever that code does wrong, now or in a step, is thrown as an Error that
// names the file, and the program stays usable. The limits must outlive the algorithm.
std::shared_ptr<const Algorithm> load_algorithm(const std::string& file,
                                                const PluginOptions& options, Limits& limits);

// Of this build of the program.
Digest program_digest();

// Differs between two runs if the build of this program does, or any source that it has loaded.
std::string fingerprint_of(const Algorithm& algorithm);

}  // namespace ringbound
