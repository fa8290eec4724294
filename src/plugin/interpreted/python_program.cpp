#include "plugin/interpreted/python_program.hpp"

#include <cstdlib>

#include "embedded/python_support.hpp"
#include "plugin/run_to_end.hpp"

namespace ringbound {

std::string python_program() {
  const char* const chosen = std::getenv(python_variable);
  return chosen != nullptr && *chosen != '\0' ? chosen : "python3";
}

std::string python_behind_scripts(const Limits& limits) try {
  const ProgramResult found =
      run_to_end({python_program(), "-I", "-c", "import sys; print(sys.executable, end='')"},
                 Seconds(60), limits);
  std::error_code absent;
  return std::filesystem::is_regular_file(found.output, absent) ? found.output : python_program();
} catch (const Error&) {
  return python_program();  // Each check will say what is lacking.
}

std::string package_script(const Cache& cache, const std::string& name) {
  return cache.unpack(python_support()) / "ringbound" / name;
}

}  // namespace ringbound
