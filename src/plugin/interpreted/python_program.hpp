// How to start the Python that runs users' files.
#pragma once

#include <string>

#include "plugin/cache.hpp"

namespace ringbound {

// The Python package sets it to the interpreter that it is installed in.
inline constexpr const char* python_variable = "RINGBOUND_PYTHON";

std::string python_program();
// The path of a file of the package `ringbound`. It lasts as long as the cache.
std::string package_script(const Cache& cache, const std::string& name);

}  // namespace ringbound
