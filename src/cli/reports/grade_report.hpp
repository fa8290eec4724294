#pragma once

#include "batch/grade/grade.hpp"
#include "cli/reports/report.hpp"

namespace ringbound {

// There must be a grade. `has_csv` says whether grades.csv has been written.
Report report_grades(const std::vector<Grade>& grades, const std::vector<std::string>& left_out,
                     const Assignment& assignment, const FeedbackFolder& folder, bool has_csv);

inline constexpr const char* grades_csv_name = "grades.csv";
std::string grades_csv(const std::vector<Grade>& grades, const Assignment& assignment);

// Such as "violated (two-leaders)".
std::string verdict_text(const Grade& grade);

}  // namespace ringbound
