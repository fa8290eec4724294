#include "model/lemmas/order_steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/order_equivalence.hpp"
#include "model/phrases.hpp"

namespace ringbound {
namespace {

Mark neighbourhood_mark(std::uint64_t size, Position centre, std::uint64_t radius) {
  const std::uint64_t from = (number(centre) + size - radius % size) % size;
  const std::uint64_t to = from + std::min(2 * radius + 1, size);
  Mark mark{fmt::format("the {}-neighbourhood of process {}", radius, number(centre)),
            {{from, std::min(to, size)}}};
  if (to > size) {
    mark.processes.push_back({0, to - size});
  }
  return mark;
}

}  // namespace

std::optional<Twins> example_of_twins(std::span<const RawId> ids) {
  constexpr std::size_t largest = 1 << 16;  // Above it, finding one would slow the command.
  if (ids.size() < 2 || ids.size() > largest) {
    return std::nullopt;
  }
  Neighbourhoods neighbourhoods(ids);
  neighbourhoods.widen();
  const Classes classes = neighbourhoods.classes();
  const std::vector<Position> twins = twins_of(classes);
  for (std::size_t first = 0; first < ids.size(); ++first) {
    if (number(twins[first]) != first) {
      const auto last = std::find(classes.rbegin(), classes.rend(), classes[first]);
      return Twins{{position_at(first), position_at(classes.rend() - last - 1)}, 1};
    }
  }
  return Twins{{position_at(0), position_at(ids.size() / 2)}, 0};
}

ArgumentStep neighbourhoods_step(std::span<const RawId> ids, const Twins& twins) {
  const auto [first, second] = twins.processes;
  return {
      fmt::format("The k-neighbourhood of a process is its own id with the k ids on each side. "
                  "The {}-neighbourhood of process {} is {}, and that of process {} is {}. They "
                  "are order-equivalent: {}.",
                  twins.radius, number(first), ids_text(neighbourhood(ids, first, twins.radius)),
                  number(second), ids_text(neighbourhood(ids, second, twins.radius)),
                  twins.radius == 0 ? "a single id has no other to be compared with"
                                    : "any two places compare the same way in both"),
      {{0,
        {neighbourhood_mark(ids.size(), first, twins.radius),
         neighbourhood_mark(ids.size(), second, twins.radius)}}}};
}

ArgumentView view_of_twins(std::span<const RawId> ids, std::span<const Position> processes,
                           std::uint64_t step) {
  ArgumentView view{step};
  for (const Position process : processes) {
    view.marks.push_back({process_text(ids, process), {just(process)}, Interval{0, step}});
  }
  return view;
}

}  // namespace ringbound
