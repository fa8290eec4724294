#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "explorer/verify/survey.hpp"

namespace ringbound {

// The search of one question, under the first plan that fits it.
struct Attempt {
  SearchPlan plan;
  Survey survey;
  bool was_sampled = false;  // Whether a plain execution has found the failure.
  std::string_view why_undecided;
  std::optional<std::string> grows;
  // If `plan` has known laps: the one for the costliest ring with the real laps.
  std::optional<SearchPlan> plan_with_laps = {};
};

// Drops one assumption after another, and notes in `seen` why.
Attempt attempt_question(const Setup& setup, const Question& question, Observations& seen,
                         Limits& limits);

}  // namespace ringbound
