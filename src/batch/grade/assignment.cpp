#include "batch/grade/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ringbound {

double Assignment::most_points() const {
  double sum = 0;
  for (const AssignedCheck& check : checks) {
    sum += check.points;
  }
  return sum;
}

Json points_json(double points) {
  const double rounded = std::round(points * 1e6) / 1e6;
  return rounded == std::floor(rounded) ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

std::string points_text(double earned, double most) {
  return fmt::format("{} of {} point{}", dump(points_json(earned)), dump(points_json(most)),
                     most == 1 ? "" : "s");
}

// About the same work at each size. Without these, a cost that needs a race would go unseen.
std::size_t graded_iterations(const Instances& instances, std::size_t size) {
  // A class may have the complete graph.
  const std::uint64_t edges = !instances.graphs ? size
                              : instances.graphs->is_class
                                  ? std::uint64_t{size} * size / 2
                                  : instances.graphs->draw(size, 0)->edges.size();
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(1024, (1 << 20) / size / std::max<std::uint64_t>(edges, 1)));
}

}  // namespace ringbound
