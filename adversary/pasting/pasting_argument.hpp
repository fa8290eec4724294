// The pasting proof in sentences, for each way in which the construction can end.
#pragma once

#include <memory>

#include "adversary/pasting/choice.hpp"
#include "adversary/pasting/evidence.hpp"
#include "model/argument.hpp"

namespace ringbound {

// `attack` is the execution of `tree`, unless the search came upon it. `rejected` may be null, or
// else what record_last_rejected_trial() gives.
Argument pasting_argument(const PasteTree& tree, const Attack& attack, bool is_searched,
                          std::shared_ptr<const Recording> rejected);

// Ends the argument with the run, which takes the place of the pasted execution as the reported
// one.
void add_plain_run(Argument& argument, const PlainRun& plain,
                   std::shared_ptr<const Recording> pasted);

}  // namespace ringbound
