// grades.csv, which has a row for all that has ever been graded into its folder.
#pragma once

#include "batch/grade/grade.hpp"

namespace ringbound {

Json columns_of(const Grade& grade, const GradingPlan& plan);

// Returns the number of rows that it has kept from earlier runs.
std::size_t update_table(FeedbackFolder& folder, const std::vector<Grade>& grades,
                         const GradingPlan& plan);

}  // namespace ringbound
