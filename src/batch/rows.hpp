// The rows of `sweep`, as JSON and as CSV.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "batch/sweep.hpp"

namespace ringbound {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

// The first columns, and those that follow `kind` and `message` with --cost or --trials.
Json flat_row(const Sweep& sweep, const Series& series, std::size_t index);
Json further_columns(const Sweep& sweep, const SweepRow& row);
std::string sweep_csv(const Sweep& sweep);

}  // namespace ringbound
