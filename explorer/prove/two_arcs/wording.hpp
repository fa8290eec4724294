// The sentences of the two-arcs method.
#pragma once

#include <string>
#include <vector>

#include "explorer/prove/two_arcs/certificate.hpp"

namespace ringbound::two_arcs {

// Such as "the process with the largest id".
std::string description_of_b(const Hypothesis& hypothesis);

// Such as "A, with the fields {best=A}, receives {id=x1}". With no message, the process starts.
std::string step_text(const Algorithm& algorithm, const Invariant& invariant, bool has_terms,
                      const ProcessView& view, const Object* message);

// What a step does that defeats the fact, such as "is elected".
std::string_view deed_against(Fact fact);

std::string plain_counter_advice(const std::vector<std::string>& fields);

// Why those of the certificate's facts hold that are not `known` already.
std::vector<std::string> explanation(const Certificate& certificate, Facts known);

}  // namespace ringbound::two_arcs
