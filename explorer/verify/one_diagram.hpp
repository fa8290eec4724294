// A survey of all the arrangements and orientations at once: see started_rings.hpp.
#pragma once

#include "explorer/verify/survey.hpp"

namespace ringbound {

// Gives nothing if the diagram cannot tell. Otherwise the plan becomes the one that was followed.
std::optional<Survey> survey_in_one_diagram(const Setup& setup, const Question& question,
                                            SearchPlan& plan, Limits& limits,
                                            const std::function<void()>& poll);

}  // namespace ringbound
