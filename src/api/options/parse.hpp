// The values of options. Each function throws a usage error that names what is wrong with the text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/ring.hpp"
#include "support/limits.hpp"

namespace ringbound {

std::uint64_t parse_integer(std::string_view text, std::uint64_t least, std::uint64_t most);
std::int64_t parse_signed(std::string_view text);
// A positive number, which may have a fraction.
double parse_positive(std::string_view text);
Seconds parse_seconds(std::string_view text);
// Such as "4096", "512M" or "1.5GiB". The suffixes are powers of 1024.
std::uint64_t parse_bytes(std::string_view text);
// The index of the word.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> words);

// The items between commas, semicolons and white space.
std::vector<std::string_view> split_list(std::string_view text);

// With spaces in place of each `#` and the rest of its line.
std::string without_comments(std::string text);
// A list, with or without brackets round it. Repeats are left to the caller.
std::vector<RawId> parse_ids(std::string_view text);
// Whether the first of these ids, which were read from this text, stands alone on its line and is
// the number of the others. A column of exactly the ids 1 to n is taken as it is.
bool may_begin_with_count(std::string_view text, std::span<const RawId> ids);

enum class Stride { every, doubling };

// Ring sizes: "8", "2..8" or a list of these.
std::vector<std::size_t> parse_sizes(std::string_view text, Stride stride, std::size_t most);

// In rising order, and each only once.
std::vector<std::size_t> rising(std::vector<std::size_t> sizes);

struct EventRange;

// "3..7" with both ends included, "3..", "..7", ".." or "3".
EventRange parse_event_range(std::string_view text);

}  // namespace ringbound
