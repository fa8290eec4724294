#pragma once

#include "batch/grade/grade.hpp"

namespace ringbound {

// The results.json that Gradescope's autograder specification describes, for one student.
Json gradescope_results(const Grade& grade, const Assignment& assignment);

}  // namespace ringbound
