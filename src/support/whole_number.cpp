#include "support/whole_number.hpp"

#include <cerrno>
#include <cstdlib>

#include <fmt/format.h>

#include <algorithm>

namespace ringbound {

bool read_whole(std::string_view text, double& value) {
  const std::string whole(text);
  char* end = nullptr;
  errno = 0;
  value = std::strtod(whole.c_str(), &end);
  // strtod also takes a space or a plus in front, and hexadecimal digits.
  return !whole.empty() && end == whole.c_str() + whole.size() && errno == 0 && whole[0] > '+' &&
         whole.find_first_of("xX") == std::string::npos;
}

std::string without_point(std::string_view item) {
  const std::size_t point = item.find('.');
  const std::size_t mark = item.find_first_of("eE");
  std::size_t shift = 0;
  if (point == std::string_view::npos && mark == std::string_view::npos) {
    return std::string(item);
  }
  const std::string_view whole = item.substr(0, std::min(point, mark));
  const std::string_view fraction = point < mark ? item.substr(point + 1, mark - point - 1) : "";
  const bool is_clear =
      mark == std::string_view::npos
          ? fraction.size() != 3
          : item.substr(mark + 1).starts_with('+') && read_whole(item.substr(mark + 2), shift);
  if (!is_clear || shift > fraction.size() ||
      fraction.find_first_not_of('0', shift) != std::string_view::npos) {
    return std::string(item);
  }
  return fmt::format("{}{}", whole, fraction.substr(0, shift));
}

}  // namespace ringbound
