#include <algorithm>

#include "drawing/figures.hpp"

namespace ringbound {
namespace {

constexpr std::uint64_t most_events_in_a_view = 300;
constexpr std::array mark_colours{Colour::mint, Colour::lilac, Colour::sand};
constexpr std::array mark_colour_names{"green", "purple", "yellow"};

// Space and time if the view speaks of events, and there are few. Else the network.
Drawing draw_view(const Trace& trace, const ArgumentView& view, std::span<const Shading> shadings,
                  Limits& limits) {
  const auto has_events = [](const Mark& mark) { return mark.events.has_value(); };
  if (std::ranges::any_of(view.marks, has_events) && view.step > 0 &&
      view.step <= most_events_in_a_view) {
    return draw_space_time(trace, {0, view.step}, limits, shadings);
  }
  return draw_network(trace, view.step, limits, shadings);
}

// With their tops in line.
void set_beside(Drawing& drawing, Drawing other) {
  const Box box = drawing.bounds();
  const Point corner = other.bounds().low;
  const auto move = [&](Point& point) {
    point = {point.x + box.high.x - corner.x, point.y + box.low.y - corner.y};
  };
  for (Stroke& stroke : other.strokes) {
    std::ranges::for_each(stroke.points, move);
    drawing.strokes.push_back(std::move(stroke));
  }
  for (Disc& disc : other.discs) {
    move(disc.centre);
    drawing.discs.push_back(disc);
  }
  for (Label& label : other.labels) {
    move(label.at);
    drawing.labels.push_back(std::move(label));
  }
}

}  // namespace

Drawing draw_argument_step(const Trace& trace, std::size_t index, Limits& limits) {
  constexpr std::size_t longest_name = 80;
  constexpr std::size_t longest_text = 1000;
  const ArgumentStep& step = trace.argument.steps.at(index);
  Drawing drawing;
  std::vector<std::string> names;
  std::string key;
  for (const ArgumentView& view : step.views) {
    std::vector<Shading> shadings;
    for (const Mark& mark : view.marks) {
      const std::size_t rank = std::ranges::find(names, mark.name) - names.begin();
      const std::size_t colour = rank % mark_colours.size();
      if (rank == names.size()) {
        names.push_back(mark.name);
        key += fmt::format("In {}: {}. ", mark_colour_names.at(colour),
                           shortened(mark.name, longest_name));
      }
      shadings.push_back({mark, mark_colours.at(colour)});
    }
    Drawing picture = draw_view(trace.shown_by(view), view, shadings, limits);
    if (!view.name.empty()) {
      picture.add_title(shortened(view.name, longest_name));
    }
    set_beside(drawing, std::move(picture));
  }
  drawing.add_note(shortened(step.text, longest_text), Colour::ink);
  drawing.add_note(shortened(key, longest_text));
  drawing.add_title(
      fmt::format("The argument, part {} of {}", index + 1, trace.argument.steps.size()));
  return drawing;
}

}  // namespace ringbound
