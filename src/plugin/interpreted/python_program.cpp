#include "plugin/interpreted/python_program.hpp"

#include <cstdlib>

#include "embedded/python_support.hpp"

namespace ringbound {

std::string python_program() {
  const char* const chosen = std::getenv(python_variable);
  return chosen != nullptr && *chosen != '\0' ? chosen : "python3";
}

std::string package_script(const Cache& cache, const std::string& name) {
  return cache.unpack(python_support()) / "ringbound" / name;
}

}  // namespace ringbound
