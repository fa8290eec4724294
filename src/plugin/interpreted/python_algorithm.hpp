#pragma once

#include "plugin/load.hpp"

namespace ringbound {

std::shared_ptr<const Algorithm> load_python(const std::string& file, const PluginOptions& options,
                                             Limits& limits);

}  // namespace ringbound
