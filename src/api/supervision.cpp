#include "api/supervision.hpp"

#include <algorithm>

#include "api/options/options.hpp"
#include "plugin/load.hpp"

namespace ringbound {

bool may_run_code(const Json& request) {
  if (request.contains("assignment")) {
    return true;  // It may name a task.
  }
  if (const std::optional<std::string> text = text_in(request)) {
    return language_of(*text).has_value();
  }
  return request.is_structured() && std::any_of(request.begin(), request.end(), may_run_code);
}

}  // namespace ringbound
