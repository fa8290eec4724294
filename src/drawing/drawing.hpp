// A picture as plain shapes, so that each figure is laid out once for SVG and for TikZ.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ringbound {

// In pixels, with y downwards.
struct Point {
  double x = 0;
  double y = 0;
};

inline Point between(Point from, Point to, double share) {
  return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

struct Box {
  Point low;
  Point high;

  double width() const { return high.x - low.x; }
  double height() const { return high.y - low.y; }
  // The factor, at most 1, that makes it fit into that width and height.
  double scale_into(Point room) const {
    return std::min({1.0, room.x / width(), room.y / height()});
  }
  bool overlaps(const Box& other) const;
};

// A figure is laid out for a slide of this size, and scaled down to it if it needs more.
inline constexpr Point slide{960, 540};

// As 0xRRGGBB. The hues stay apart for people who do not see all colours.
enum class Colour : std::uint32_t {
  white = 0xffffff,
  ink = 0x1f2430,
  grey = 0x667085,
  pale = 0xc9ced8,
  wall = 0xe4e7ec,
  blue = 0x0072b2,
  orange = 0xc85a00,
  gold = 0xffc933,
  red = 0xc4162a,
  mint = 0xb5e8d2,
  lilac = 0xdccbf5,
  sand = 0xf5e8ae,
};

struct Stroke {
  std::vector<Point> points;
  Colour colour = Colour::ink;
  double width = 1.5;
  bool dashed = false;
  bool arrow = false;  // At the last point.
};

struct Disc {
  Point centre;
  double radius = 0;
  std::optional<Colour> fill = Colour::ink;
  Colour outline = Colour::ink;
  double width = 1.5;
};

enum class Anchor { start, middle, end };

struct Label {
  Point at;  // At half the height of the text.
  std::string text;
  Anchor anchor = Anchor::middle;
  Colour colour = Colour::ink;
  double size = 13;
  bool bold = false;
  bool backed = false;  // By white, to stand out from the lines behind it.

  // An estimate, since the reader's fonts are unknown.
  Box box() const;
};

// Breaks the text at spaces, into lines of about that width at a label's usual size.
std::vector<std::string> wrapped(const std::string& text, double width);

// Strokes lie at the back and labels in front.
struct Drawing {
  std::string title;
  std::vector<Stroke> strokes;
  std::vector<Disc> discs;
  std::vector<Label> labels;

  // With a margin.
  Box bounds() const;
  // Sets the title above all that has been drawn.
  void add_title(const std::string& text);
  // Sets a paragraph below all that has been drawn.
  void add_note(const std::string& text, Colour colour = Colour::grey);
};

std::string to_svg(const Drawing& drawing);
// A tikzpicture that fits a beamer slide and needs no TikZ library. Throws a usage error if
// it has more shapes than pdfLaTeX can hold.
std::string to_tikz(const Drawing& drawing);

}  // namespace ringbound
