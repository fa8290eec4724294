#pragma once

#include "explorer/system/search.hpp"

namespace ringbound {

// Follows the one execution in which all start, and the oldest message is always delivered next. A
// violation there is real. If there is none and Confluence cannot show that it stands for all
// executions, this throws BrokenAssumption. `handed_off` is as for search_one_schedule().
Finding search_oldest_first(const Search& search, unsigned handed_off);

}  // namespace ringbound
