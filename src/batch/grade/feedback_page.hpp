#pragma once

#include <string>

#include "batch/grade/checks.hpp"

namespace ringbound {

// A student's page, which needs no other file and tells of no other student.
std::string feedback_page(const std::string& file, const GradingPlan& plan, const Findings& found);

}  // namespace ringbound
