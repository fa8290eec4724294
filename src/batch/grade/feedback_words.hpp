// The sentences of a student's page, as plain text.
#pragma once

#include <string>
#include <vector>

#include "batch/grade/checks.hpp"

namespace ringbound {

struct CheckInWords {
  const Check* check;
  std::string subject;
  std::string result;  // Such as "passed".
  std::string detail;
};

// Such as "Passed".
std::string_view headline_of(Verdict verdict);
std::string summary_of(const Findings& found);
// What a kind of failure means, and where to look for its cause.
std::string_view meaning_of(const Check& check);
std::vector<CheckInWords> checks_in_words(const GradingPlan& plan, const Findings& found);
std::vector<CheckInWords> checks_in_words(const Assignment& assignment, const Findings& found);
std::vector<std::string> rules_in_words(const GradingPlan& plan);

}  // namespace ringbound
