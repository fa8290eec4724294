#pragma once

#include <string_view>

#include "model/specification.hpp"

namespace ringbound {

// Takes a number, or a formula such as "2n lg n + n", in which M is `max_id`. Throws a usage error
// if it is neither, or could be read in two ways.
void set_message_limit(Specification& rules, std::string_view text,
                       std::optional<std::uint64_t> max_id = {});

}  // namespace ringbound
