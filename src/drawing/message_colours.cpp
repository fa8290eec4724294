#include "drawing/message_colours.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cctype>

#include "trace/wording.hpp"

namespace ringbound {
namespace {

constexpr std::array kind_colours{Colour::blue,     Colour::orange,   Colour{0x008060},
                                  Colour{0xb0488c}, Colour{0x5b3fa8}, Colour{0x857400},
                                  Colour{0x2a9fd6}, Colour::ink};

// The names in its label: "probe" of "probe 7 h=2", and "reply" of "7 h=2 reply", which is a flag.
std::string kind_of(const Flight& flight) {
  std::vector<std::string> words = wrapped(brief_text(flight.body), 0);
  std::erase_if(words, [](const std::string& word) {
    const auto initial = static_cast<unsigned char>(word.front());
    return word == "none" || word.find_first_of("=]") != std::string::npos ||
           std::isdigit(initial) != 0 || initial == '-' || initial == '[';
  });
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace

MessageColours::MessageColours(const std::vector<Flight>& flights) {
  for (const Flight& flight : flights) {
    by_kind_[kind_of(flight)];
  }
  if (by_kind_.size() > kind_colours.size() || (by_kind_.size() == 1 && by_kind_.contains(""))) {
    by_kind_.clear();
  }
  std::size_t next = 0;
  for (auto& [kind, colour] : by_kind_) {
    colour = kind_colours.at(next++);
  }
}

Colour MessageColours::of(const Flight& flight) const {
  if (by_kind_.empty()) {
    return flight.side == Port::right ? Colour::blue : Colour::orange;
  }
  return by_kind_.at(kind_of(flight));
}

void MessageColours::add_key(Drawing& drawing) const {
  constexpr std::size_t longest_kind = 24;
  constexpr double stretch = 24;
  const Box box = drawing.bounds();
  const double left = box.low.x + 15;
  Point at{left, box.high.y + 8};
  for (const auto& [kind, colour] : by_kind_) {
    if (at.x > left + 0.8 * box.width()) {
      at = {left, at.y + 17};
    }
    drawing.strokes.push_back({{at, {at.x + stretch, at.y}}, colour, 3});
    drawing.labels.push_back({{at.x + stretch + 5, at.y},
                              kind.empty() ? "other" : shortened(kind, longest_kind),
                              Anchor::start,
                              colour});
    at.x = drawing.labels.back().box().high.x + 18;
  }
}

}  // namespace ringbound
