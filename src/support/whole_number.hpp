#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace ringbound {

// Whether all of the text is a number of that type.
template <class Number>
bool read_whole(std::string_view text, Number& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

// The site's C++ library has no from_chars for this type.
bool read_whole(std::string_view text, double& value);

// Spreadsheets and NumPy save 12 as 12.0 or as 1.20e+01, and this gives the 12. It leaves as they
// are an exponent that stands for digits which were rounded away, and 1.000, which may be a
// thousand.
std::string without_point(std::string_view item);

}  // namespace ringbound
