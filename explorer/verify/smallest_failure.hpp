#pragma once

#include "explorer/verify/attempt.hpp"

namespace ringbound {

// A failure that is easier to read than the one that was found: with the fewest faults, on the
// smallest ring that has such a one, and a shortest on that ring. It takes under two seconds, and
// settles for what it has by then.
// `plan` becomes the one that finds it on one thread, if there is time for that.
Survey smallest_failure(const Setup& setup, const Question& question, Survey found,
                        SearchPlan& plan, Observations seen, const Limits& limits);

}  // namespace ringbound
