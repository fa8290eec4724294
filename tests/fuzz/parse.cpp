// Any bytes as the value of a flag. Each parser throws a usage error or gives a value in its range.
#include "api/options/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "trace/selection.hpp"

namespace ringbound {
namespace {

void require_sound(auto is_sound) {
  try {
    if (!is_sound()) {
      std::abort();
    }
  } catch (const Error& error) {
    if (error.kind != ErrorKind::usage) {
      std::abort();
    }
  }
}

bool ids_read_back(const std::vector<RawId>& ids) {
  std::string text;
  for (const RawId id : ids) {
    text += fmt::format("{} ", number(id));
  }
  return number(std::ranges::max(ids)) <= largest_id && parse_ids(text) == ids;
}

void parse_every_way(std::string_view text) {
  constexpr std::array<std::string_view, 2> words{"fifo", "unordered"};
  require_sound([&] { return parse_integer(text, 1, 100) - 1 < 100; });
  require_sound([&] { return parse_signed(text) == std::stoll(std::string(text)); });
  require_sound([&] { return parse_positive(text) > 0; });
  require_sound([&] { return parse_seconds(text).count() > 0; });
  require_sound([&] { return parse_bytes(text) > 0; });
  require_sound([&] { return words.at(parse_choice(text, words)) == text; });
  require_sound([&] { return ids_read_back(parse_ids(text)); });
  require_sound([&] {
    return !may_begin_with_count(text, parse_ids(text)) || text.find_first_of("\r\n") != text.npos;
  });
  require_sound([&] { return parse_event_range(text).first < parse_event_range(text).end; });
  for (const Stride stride : {Stride::every, Stride::doubling}) {
    require_sound([&] {
      const auto [least, most] = std::ranges::minmax(parse_sizes(text, stride, largest_ring));
      return least >= 1 && most <= largest_ring;
    });
  }
}

}  // namespace
}  // namespace ringbound

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ringbound::parse_every_way({reinterpret_cast<const char*>(data), size});
  return 0;
}
