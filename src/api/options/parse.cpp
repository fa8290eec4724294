#include "api/options/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "support/error.hpp"
#include "support/platform.hpp"
#include "support/whole_number.hpp"
#include "trace/selection.hpp"

namespace ringbound {
namespace {

// A file given by mistake may be one long item.
[[noreturn]] void reject(std::string_view text, std::string_view expected) {
  constexpr std::size_t shown = 40;
  std::string item(text.substr(0, shown));
  std::ranges::replace(item, '\0', '?');
  throw Error(ErrorKind::usage,
              fmt::format("'{}{}' is not {}", item, text.size() > shown ? "..." : "", expected));
}

// Throws if what lies between two ids could be a thousands separator, or an id that is missing.
void require_clear_gap(std::string_view before, std::string_view after) {
  const std::string_view gap(before.data() + before.size(), after.data());
  const std::string_view both(before.data(), after.data() + after.size());
  if (gap == "," && after.size() == 3 && after.starts_with('0')) {
    reject(both, "clear: write ids without thousands separators or leading zeros");
  }
  const auto ends_cell = [](char letter) { return letter == ',' || letter == ';'; };
  // A tab beside a comma only aligns the cells.
  const auto cells = std::ranges::count_if(gap, ends_cell);
  if ((cells > 0 ? cells : std::ranges::count(gap, '\t')) > 1 &&
      gap.find_first_of("\r\n") == gap.npos) {
    reject(both, "clear: an id is missing between the two");
  }
}

}  // namespace

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t value = 0;
  if (!read_whole(text, value) || value < least || value > most) {
    reject(text, fmt::format("a whole number from {} to {}", least, most));
  }
  return value;
}

std::int64_t parse_signed(std::string_view text) {
  std::int64_t value = 0;
  if (!read_whole(text, value)) {
    reject(text, "a whole number that fits in 64 bits");
  }
  return value;
}

double parse_positive(std::string_view text) {
  double value = 0;
  if (!read_whole(text, value) || !std::isfinite(value) || value <= 0) {
    reject(text, "a number above 0");
  }
  return value;
}

Seconds parse_seconds(std::string_view text) {
  constexpr double a_century = 100 * 365.25 * 24 * 3600;  // Clocks overflow not far beyond.
  return Seconds(std::min(
      parse_positive(text.substr(0, text.size() - (text.ends_with('s') ? 1 : 0))), a_century));
}

std::uint64_t parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit(text.substr(digits));
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::toupper(c); });
  double amount = 0;
  if (read_whole(text.substr(0, digits), amount)) {
    for (const std::string prefix : {"", "K", "M", "G", "T"}) {
      const bool matches = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
      if (matches && amount >= 1 && amount < 0x1p63) {
        return static_cast<std::uint64_t>(amount);
      }
      amount *= 1024;
    }
  }
  reject(text, "a size such as 512M or 4G");
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    reject(text, fmt::format("one of {}", fmt::join(words, ", ")));
  }
  return found - words.begin();
}

std::vector<std::string_view> split_list(std::string_view text) {
  constexpr std::string_view separators = ",; \t\r\n";
  std::vector<std::string_view> items;
  for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
    const std::size_t last = text.find_first_of(separators, first);
    items.push_back(text.substr(first, last - first));
    first = text.find_first_not_of(separators, last);
  }
  return items;
}

std::string without_comments(std::string text) {
  for (std::size_t at = 0; (at = text.find('#', at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    // A spreadsheet saves a cell that it cannot work out as #N/A or #REF!, and that is no comment.
    const std::string_view line =
        std::string_view(text).substr(0, at).substr(text.find_last_of("\r\n", at) + 1);
    const std::string_view rest = std::string_view(text).substr(at + 1, end - at - 1);
    const bool is_a_cell =
        (!line.empty() && line.find_last_of(",;0123456789") == line.size() - 1 &&
         !rest.starts_with(' ')) ||
        std::ranges::any_of(std::array{"N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"},
                            [&](const char* error) { return rest.starts_with(error); });
    if (is_a_cell) {
      reject(std::string_view(text).substr(at, end - at),
             "clear: it could be a comment, or a cell with no id");
    }
    text.replace(at, end - at, end - at, ' ');
  }
  return text;
}

std::vector<RawId> parse_ids(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string plain(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  std::ranges::replace_if(
      plain, [](char letter) { return letter == '[' || letter == ']'; }, ' ');
  std::vector<RawId> ids;
  std::string_view before;
  for (std::string_view item : split_list(plain)) {
    if (!ids.empty()) {
      require_clear_gap(before, item);
    }
    before = item;
    if (item.size() > 2 && item.starts_with('"') && item.ends_with('"')) {
      item = item.substr(1, item.size() - 2);
    }
    ids.push_back(RawId{parse_integer(without_point(item), 0, largest_id)});
  }
  if (ids.empty() || ids.size() > largest_ring) {
    throw Error(ErrorKind::usage,
                fmt::format("{} ids are given; a ring has from 1 to {}", ids.size(), largest_ring));
  }
  return ids;
}

bool may_begin_with_count(std::string_view text, std::span<const RawId> ids) {
  if (ids.size() < 2 || number(ids[0]) != ids.size() - 1) {
    return false;
  }
  const std::size_t first_digit = text.find_first_of("0123456789");
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n", first_digit));
  if (first_line.find_first_of("[]") != std::string_view::npos ||
      split_list(first_line.substr(first_digit)).size() > 1) {
    return false;
  }
  const std::string_view rest = text.substr(text.find_first_of("0123456789", first_line.size()));
  const bool is_column = split_list(rest.substr(0, rest.find_first_of("\r\n"))).size() == 1;
  const auto [least, most] = std::ranges::minmax(ids);
  const bool is_repeated = std::ranges::count(ids, ids[0]) > 1;
  return !is_column || is_repeated || number(least) != 1 || number(most) != ids.size();
}

std::vector<std::size_t> parse_sizes(std::string_view text, Stride stride, std::size_t most) {
  constexpr std::size_t most_sizes = 10'000;
  std::vector<std::size_t> sizes;
  for (const std::string_view item : split_list(text)) {
    const std::size_t dots = item.find("..");
    const std::size_t first = to_size(parse_integer(item.substr(0, dots), 1, most));
    const std::size_t last = dots == std::string_view::npos
                                 ? first
                                 : to_size(parse_integer(item.substr(dots + 2), first, most));
    for (std::size_t size = first; size <= last && sizes.size() <= most_sizes;
         size += stride == Stride::doubling ? size : 1) {
      sizes.push_back(size);
    }
  }
  if (sizes.empty() || sizes.size() > most_sizes) {
    reject(text, fmt::format("a size, a range such as 2..8, or a list of up to {}", most_sizes));
  }
  return sizes;
}

std::vector<std::size_t> rising(std::vector<std::size_t> sizes) {
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

EventRange parse_event_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::uint64_t first = dots == 0 ? 0 : parse_integer(text.substr(0, dots), 0, largest_id);
  if (dots == std::string_view::npos) {
    return {first, first + 1};
  }
  const std::string_view last = text.substr(dots + 2);
  return {first, last.empty() ? unlimited : parse_integer(last, first, largest_id) + 1};
}

}  // namespace ringbound
