// An instructor's checks, each with its points. api/assignment/ reads them from a file.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "support/verdict.hpp"
#include "trace/json.hpp"

#include "model/instances.hpp"

namespace ringbound {

struct AssignedCheck {
  std::string name;
  double points = 0;
  Json request = Json::object();       // With no algorithm.
  std::optional<double> seconds = {};  // Of CPU time.

  double earned_by(Verdict verdict) const { return verdict == Verdict::holds ? points : 0; }
};

struct Assignment {
  std::string title;
  std::string description = {};
  std::optional<std::string> starter = {};
  std::vector<AssignedCheck> checks = {};  // At least one.
  std::vector<std::string> files = {};     // Those that it names, such as tasks and the starter.

  double most_points() const;
};

// Without the digits that only the adding of fractions has made.
Json points_json(double points);
// Such as "6 of 10 points".
std::string points_text(double earned, double most);

// The changes that `worst` tries on a network of this size, where a grade must not go by the clock.
std::size_t graded_iterations(const Instances& instances, std::size_t size);

}  // namespace ringbound
