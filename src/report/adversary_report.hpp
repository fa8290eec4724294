#pragma once

#include <optional>

#include "api/commands/adversary.hpp"
#include "report/report.hpp"

namespace ringbound {

Report report_of(const AdversaryAnswer& answer, const PastedRing& pasted);
Report report_of(const AdversaryAnswer& answer, const RingInRounds& in_rounds);
Report report_of(const AdversaryAnswer& answer, const AppliedProof& applied);

// Sets `fails_at`, and adds a line on it, if the search has seen a failure on a smaller ring.
void describe_smaller_failure(Report& report, std::optional<std::size_t> fails_at,
                              std::size_t size);

}  // namespace ringbound
