// The parts of `grade`'s report that an assignment adds.
#pragma once

#include "batch/grade/grade.hpp"

namespace ringbound {

Json checks_json(const Grade& grade, const Assignment& assignment);
// For one row it has each check, and what went wrong in it. For more it has a line each.
std::string points_table(const std::vector<Grade>& grades, const Assignment& assignment);

}  // namespace ringbound
