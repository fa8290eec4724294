// The lemmas in sentences, for the one ring that a check shows.
#pragma once

#include "explorer/lemmas/order.hpp"
#include "explorer/lemmas/symmetry.hpp"
#include "model/argument.hpp"

namespace ringbound {

Argument symmetry_argument(const SymmetryRun& run);
Argument order_argument(const OrderRun& run);

}  // namespace ringbound
