// The rows of `sweep` and of `grade`, as JSON and as CSV.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "batch/grade/grade.hpp"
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

inline constexpr const char* grades_csv_name = "grades.csv";
Json columns_of(const Grade& grade, const Assignment& assignment);
std::string grades_csv(const std::vector<Grade>& grades, const Assignment& assignment);

}  // namespace ringbound
