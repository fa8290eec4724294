#include "algorithms/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <vector>

#include "support/error.hpp"

#define BUILT_IN(stem, ...) extern "C" const ringbound::abi::Algorithm* ringbound_built_in_##stem();
#include "algorithms/catalogue.def"
#undef BUILT_IN

namespace ringbound {
namespace {

constexpr std::array catalogue{
#define BUILT_IN(stem, ...) BuiltIn{ringbound_built_in_##stem, __VA_ARGS__},
#include "algorithms/catalogue.def"
#undef BUILT_IN
};

std::size_t edit_distance(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (std::tolower(letter) == name[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::span<const BuiltIn> built_ins() {
  return catalogue;
}

std::string_view task_of_built_in(std::string_view name) {
  const auto found = std::ranges::find(catalogue, name, &BuiltIn::name);
  return found == catalogue.end() ? "" : found->task;
}

const abi::Algorithm& built_in(std::string_view name) {
  const BuiltIn& nearest = *std::ranges::min_element(
      catalogue, {}, [&](const BuiltIn& entry) { return edit_distance(name, entry.name); });
  if (nearest.name != name) {
    throw Error(ErrorKind::usage,
                fmt::format("unknown algorithm '{}'; did you mean '{}'? `ringbound list` shows all",
                            name, nearest.name));
  }
  return *nearest.entry();
}

}  // namespace ringbound
