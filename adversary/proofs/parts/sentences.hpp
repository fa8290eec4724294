// What the arguments of these proofs have in common.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

#include "adversary/proofs/proofs.hpp"
#include "model/phrases.hpp"

namespace ringbound {

// The last step of an argument: `before`, and then how the shown execution ends.
ArgumentStep closing_step(const std::string& before, const ShownExecution& shown);

// For a lower bound on messages: the result, with the claim that `who` can be made to send the
// promise `where`, and with no steps yet.
ProofResult bound_on_messages(ShownExecution shown, std::uint64_t promise, const std::string& who,
                              const std::string& where);

// Adds the steps that one process takes in the view, under a name that says so.
ArgumentView with_view_of(Position process, ArgumentView view);

// Such as "1,1,0". A long list is told by its runs.
std::string inputs_text(std::span<const std::int64_t> inputs);

}  // namespace ringbound
