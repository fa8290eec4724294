#pragma once

#include <string>

#include "batch/grade/grade.hpp"

namespace ringbound {

// Such as "violated (two-leaders)".
std::string verdict_text(const Grade& grade);

}  // namespace ringbound
