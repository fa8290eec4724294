#pragma once

#include <string>

#include "batch/grade/grade.hpp"

namespace ringbound {

// Such as "violated (two-leaders)".
std::string verdict_text(const JobOutcome& outcome);
// The student, if a platform has named one, or else the file.
std::string hand_in_text(const Grade& grade);

}  // namespace ringbound
