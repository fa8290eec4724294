// How to start the Python that runs users' files.
#pragma once

#include <string>

#include "plugin/cache.hpp"
#include "support/limits.hpp"

namespace ringbound {

// The Python package sets it to the interpreter that it is installed in.
inline constexpr const char* python_variable = "RINGBOUND_PYTHON";

std::string python_program();
// The interpreter itself, where that program is a script in front of it, as with pyenv. Such a
// script can take longer than a check.
std::string python_behind_scripts(const Limits& limits);
// The path of a file of the package `ringbound`. It lasts as long as the cache.
std::string package_script(const Cache& cache, const std::string& name);

}  // namespace ringbound
