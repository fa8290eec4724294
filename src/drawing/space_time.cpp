#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "drawing/figures.hpp"
#include "drawing/message_colours.hpp"
#include "drawing/timeline.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_idle_lanes = 32;
constexpr std::size_t most_labelled_messages = 100;
constexpr std::size_t longest_message_label = 16;
constexpr double columns_for_a_label = 1.3;
constexpr Point borders{130, 150};  // About the room that the names, the title and the key take.

// The processes that get a line, each with its rank. In a large ring those that take no part in
// the range are left out.
std::map<Position, int> choose_lanes(const Ring& ring, const Timeline& timeline) {
  std::map<Position, int> lanes;
  for (std::size_t index = 0; ring.size() <= most_idle_lanes && index < ring.size(); ++index) {
    lanes[position_at(index)];
  }
  for (const TimedEvent& event : timeline.events) {
    lanes[event.process];
  }
  for (const TimedMessage& message : timeline.messages) {
    lanes[message.flight.sender];
    lanes[receiver_of(message.flight.channel)];
  }
  int next = 0;
  for (auto& [position, rank] : lanes) {
    rank = next++;
  }
  return lanes;
}

bool has_labels(const Timeline& timeline) {
  return timeline.messages.size() <= most_labelled_messages;
}

double width_of_label(const std::string& text) {
  return Label{.text = text, .size = 11}.box().width();
}

// Drops words from the end until it fits. A word on its own is the id sooner than the kind.
std::string label_of(const TimedMessage& message, double room) {
  const std::string whole = brief_text(message.flight.body);
  const std::vector<std::string> words = wrapped(whole, 0);
  std::string label = shortened(whole, longest_message_label);
  for (auto end = words.end(); width_of_label(label) > room && end - words.begin() > 2;) {
    label = fmt::to_string(fmt::join(words.begin(), --end, " "));
  }
  const auto id = std::ranges::find_if(words, [](const std::string& word) {
    return word.find_first_not_of("0123456789") == std::string::npos;
  });
  if (width_of_label(label) > room && id != words.end()) {
    label = *id;
  }
  return shortened(label, longest_message_label);
}

std::string lane_name(const Ring& ring, Position position) {
  const std::string id = fmt::format("id {}", number(ring.ids[number(position)]));
  return ring.inputs.empty() ? id : fmt::format("{}, input {}", id, ring.inputs[number(position)]);
}

// What is written beside an event.
std::string remark_on(const TimedEvent& event) {
  if (ends_a_process(event.kind)) {
    return event.kind == ActionKind::crash ? "crashes" : "stops";
  }
  std::string remark = event.kind == ActionKind::early ? "early " : "";
  if (event.kind == ActionKind::early || event.kind == ActionKind::timeout) {
    remark += event.output ? "timeout, " : "timeout";
  }
  return event.output
             ? remark + "output " + shortened(value_text(*event.output), longest_message_label)
             : remark;
}

// As wide as the labels would like, if a slide has the room.
double column_width_for(const Timeline& timeline) {
  constexpr double narrowest = 14;
  const double room = (slide.x - borders.x) / (timeline.last_column + 1.4);
  double width = 64;
  for (std::size_t index = 0; has_labels(timeline) && index < timeline.messages.size(); ++index) {
    width = std::max(width, 1.7 * width_of_label(label_of(timeline.messages[index], slide.x)));
  }
  return std::clamp(room, narrowest, width);
}

MessageColours colours_of(const Timeline& timeline) {
  std::vector<Flight> flights;
  for (const TimedMessage& message : timeline.messages) {
    flights.push_back(message.flight);
  }
  return MessageColours(flights);
}

class SpaceTime {
 public:
  SpaceTime(const Trace& trace, EventRange range, const Timeline& timeline)
      : trace_(trace),
        range_(range),
        timeline_(timeline),
        lanes_(choose_lanes(trace.ring, timeline_)),
        colours_(colours_of(timeline_)),
        has_labels_(has_labels(timeline_)),
        column_width_(column_width_for(timeline_)),
        lane_height_(
            std::clamp((slide.y - borders.y) / static_cast<double>(lanes_.size()), 24.0, 80.0)),
        left_(x_of(-0.6)),
        right_(x_of(timeline_.last_column + 0.8)),
        top_(-lane_height_ / 2),
        bottom_(lane_height_ * (static_cast<double>(lanes_.size()) - 0.5)) {}

  Drawing draw(std::span<const Shading> shadings) {
    std::ranges::for_each(shadings, [&](const Shading& shading) { shade(shading); });
    draw_lanes();
    draw_openings();
    draw_milestones();
    for (const TimedEvent& event : timeline_.events) {
      draw_event(event);
    }
    for (const TimedMessage& message : timeline_.messages) {
      draw_message(message);
    }
    colours_.add_key(drawing_);
    return std::move(drawing_);
  }

 private:
  double x_of(double column) const { return column * column_width_; }
  double y_of(Position process) const { return lanes_.at(process) * lane_height_; }

  double end_of_life(Position process) const {
    if (!trace_.has_crashed(process, range_.end)) {
      return right_;
    }
    const std::uint64_t crash = trace_.crashes.at(process);
    return crash < range_.first ? left_
                                : x_of(timeline_.events[to_size(crash - range_.first)].column);
  }

  // A band on each line, from the first of its marked events to the last.
  void shade(const Shading& shading) {
    std::map<Position, Stroke> bands;
    for (const TimedEvent& event : timeline_.events) {
      if (shading.mark.events.value_or(Interval{}).contains(event.index) &&
          shading.has(event.process)) {
        const Point at{x_of(event.column), y_of(event.process)};
        const Stroke first{{{at.x - 4, at.y}, at}, shading.colour, 16};
        bands.try_emplace(event.process, first).first->second.points.back().x = at.x + 4;
      }
    }
    for (const auto& [process, band] : bands) {
      drawing_.strokes.push_back(band);
    }
  }

  void draw_lanes() {
    for (const auto& [position, rank] : lanes_) {
      const double y = y_of(position);
      const Label id{{left_ - 8, y},
                     lane_name(trace_.ring, position),
                     Anchor::end,
                     trace_.has_crashed(position, range_.end) ? Colour::grey : Colour::ink,
                     14,
                     true};
      const double end = end_of_life(position);
      if (end > left_) {
        drawing_.strokes.push_back({{{left_, y}, {end, y}}, Colour::pale, 2});
      }
      if (end < right_) {
        drawing_.strokes.push_back({{{end, y}, {right_, y}}, Colour::wall, 2, true});
      }
      drawing_.labels.push_back(id);
      drawing_.labels.push_back(
          {{right_ + 8, y}, short_name(trace_.ring, position), Anchor::start, Colour::grey});
    }
  }

  // A wall between the two lines, for as long as nothing crosses the edge.
  void draw_openings() {
    for (const auto& [edge, closes] : timeline_.openings) {
      if (const Position before{number(edge)}; lanes_.contains(before)) {
        const double y = y_of(before) + lane_height_ / 2;
        const double end = closes ? x_of(*closes) : right_;
        drawing_.strokes.push_back({{{left_, y}, {end, y}}, Colour::wall, 7});
      }
    }
  }

  void draw_milestones() {
    for (const Milestone& milestone : timeline_.milestones) {
      const double x = x_of(milestone.column);
      drawing_.strokes.push_back({{{x, top_ - 6}, {x, bottom_}}, Colour::pale, 1, true});
      const Label name{{x - 2, top_ - 15}, milestone.name, Anchor::start, Colour::grey};
      place_if_free(x <= 0 ? Label{{x + 6, top_ - 15}, name.text, Anchor::end, name.colour} : name);
    }
  }

  void draw_event(const TimedEvent& event) {
    if (event.kind == ActionKind::lose) {
      return;
    }
    const Point centre{x_of(event.column), y_of(event.process)};
    if (ends_a_process(event.kind)) {
      drawing_.strokes.push_back(
          {{{centre.x, centre.y - 7}, {centre.x, centre.y + 7}}, Colour::grey, 4});
    } else if (event.decision.elects) {
      drawing_.discs.push_back({centre, 8, Colour::gold});
      place_if_free(
          {{centre.x + 12, centre.y - 14}, "leader", Anchor::start, Colour::ink, 12, true});
    } else if (event.decision.follows) {
      drawing_.discs.push_back({centre, 5, Colour::white});
    } else if (event.kind != ActionKind::pass) {
      drawing_.discs.push_back({centre, has_labels_ ? 3.0 : 2.0});
    }
    if (const std::string remark = remark_on(event); !remark.empty()) {
      // Both places are clear of the messages that run to the next process.
      if (!place_if_free({{centre.x + 5, centre.y + 17}, remark, Anchor::end, Colour::ink, 11})) {
        place_if_free({{centre.x - 5, centre.y - 17}, remark, Anchor::start, Colour::ink, 11});
      }
    }
    ring_if_violating(event.index, centre);
  }

  void ring_if_violating(std::uint64_t event, Point centre) {
    if (trace_.violation && trace_.violation->event == event) {
      drawing_.discs.push_back({centre, 12, std::nullopt, Colour::red, 2.5});
    }
  }

  void draw_message(const TimedMessage& message) {
    const std::vector<std::vector<Point>> pieces = route(message);
    const Colour colour = colours_.of(message.flight);
    for (const std::vector<Point>& points : pieces) {
      drawing_.strokes.push_back(
          {points, colour, has_labels_ ? 1.5 : 1.0, !message.sent || !message.ended});
    }
    if (message.ending == ActionKind::lose) {
      draw_cross(pieces.back().back());
      ring_if_violating(message.ended_by, pieces.back().back());
    } else if (message.ending != ActionKind::pass) {
      Stroke& last = drawing_.strokes.back();
      Point& tip = last.points.back();
      const Point tail = last.points[last.points.size() - 2];
      tip = between(tip, tail, 4 / std::hypot(tip.x - tail.x, tip.y - tail.y));
      last.arrow = true;
    }
    if (has_labels_) {
      label_message(pieces, label_of(message, columns_for_a_label * column_width_), colour);
    }
  }

  void draw_cross(Point centre) {
    constexpr double arm = 5;
    for (const double rise : {-arm, arm}) {
      drawing_.strokes.push_back(
          {{{centre.x - arm, centre.y - rise}, {centre.x + arm, centre.y + rise}},
           Colour::red,
           2.5});
    }
    taken_.push_back({{centre.x - arm, centre.y - arm}, {centre.x + arm, centre.y + arm}});
  }

  // A message waits beside an open edge. On a ring's edge from the last position to the first it
  // leaves at one border of the figure and comes back at the other, in two pieces.
  std::vector<std::vector<Point>> route(const TimedMessage& message) const {
    const Flight& flight = message.flight;
    const double start = y_of(flight.sender);
    const double end = y_of(receiver_of(flight.channel));
    const bool goes_down = trace_.ring.graph ? start < end : flight.side == Port::right;
    const double step = goes_down ? lane_height_ : -lane_height_;
    const Point to{message.ended ? x_of(*message.ended) : right_, end};
    if (message.ending == ActionKind::lose) {
      const Point from =
          message.sent ? Point{x_of(*message.sent), start} : Point{left_, start + 0.3 * step};
      return {{from, {to.x, start + 0.48 * step}}};
    }
    if (!message.sent) {
      return {{{left_, end - 0.4 * step}, to}};
    }
    std::vector<Point> points{{x_of(*message.sent), start}};
    const auto opening = timeline_.openings.find(trace_.ring.edge_of(flight.channel));
    const double wait = !message.ended                        ? right_
                        : opening == timeline_.openings.end() ? left_
                                                              : x_of(opening->second.value_or(0));
    if (wait > points.front().x) {
      // Older messages are further on.
      const double depth = 0.14 + 0.3 * (wait - points.front().x) / (wait - left_);
      points.push_back({wait, start + depth * step});
    }
    if (!message.ended) {
      return {points};
    }
    if (trace_.ring.graph || start + step == end) {
      points.push_back(to);
      return {points};
    }
    const Point bend = points.back();
    const double share = (step / 2 - (bend.y - start)) / (step - (bend.y - start));
    points.push_back({between(bend, to, share).x, start + step / 2});
    return {points, {{points.back().x, end - step / 2}, to}};
  }

  // A label that would cover another is left out.
  void label_message(const std::vector<std::vector<Point>>& pieces, const std::string& text,
                     Colour colour) {
    for (const std::vector<Point>& points : {pieces.back(), pieces.front()}) {
      for (const double share : {0.45, 0.62, 0.28}) {
        const Point at = between(points[points.size() - 2], points.back(), share);
        if (text.empty() || place_if_free({at, text, Anchor::middle, colour, 11, false, true})) {
          return;
        }
      }
    }
  }

  bool place_if_free(const Label& label) {
    const Box box = label.box();
    if (std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) {
      return false;
    }
    taken_.push_back(box);
    drawing_.labels.push_back(label);
    return true;
  }

  const Trace& trace_;
  EventRange range_;
  const Timeline& timeline_;
  std::map<Position, int> lanes_;
  MessageColours colours_;
  bool has_labels_;
  double column_width_;
  double lane_height_;
  double left_;
  double right_;
  double top_;
  double bottom_;
  std::vector<Box> taken_;
  Drawing drawing_;
};

std::string space_time_key(const Timeline& timeline, bool is_graph) {
  const auto is_partial = [](const TimedMessage& message) {
    return !message.sent || !message.ended;
  };
  const auto follows = [](const TimedEvent& event) { return event.decision.follows.has_value(); };
  std::string key = is_graph ? "Time runs to the right."
                             : "Time runs to the right; the top and bottom borders meet.";
  if (!timeline.openings.empty()) {
    key += " A grey bar is an open edge, at which messages wait.";
  }
  if (std::ranges::any_of(timeline.messages, is_partial)) {
    key += " A dashed message has one end outside the figure.";
  }
  if (std::ranges::any_of(timeline.events, follows)) {
    key += " At a white dot a process learns the leader.";
  }
  for (const auto& [ending, sentence] :
       {std::pair{ActionKind::lose, " A lost message ends in a cross."},
        {ActionKind::duplicate, " A duplicated message has two arrows."},
        {ActionKind::pass, " Messages go through a process that has crashed."}}) {
    if (std::ranges::count(timeline.messages, ending, &TimedMessage::ending) != 0) {
      key += sentence;
    }
  }
  return key;
}

}  // namespace

Drawing draw_space_time(const Trace& trace, EventRange range, Limits& limits,
                        std::span<const Shading> shadings) {
  const Timeline timeline = lay_out_time(trace, range, limits);
  if (timeline.messages.size() > most_messages_in_a_figure) {
    throw Error(
        ErrorKind::usage,
        fmt::format("a figure holds at most {} messages; choose fewer with --events FROM..TO",
                    most_messages_in_a_figure));
  }
  Drawing drawing = SpaceTime(trace, range, timeline).draw(shadings);
  drawing.add_note(space_time_key(timeline, trace.ring.is_graph()));
  if (has_labels(timeline) && !timeline.messages.empty()) {
    const TimedMessage& example = timeline.messages.front();
    add_label_note(drawing, label_of(example, columns_for_a_label * column_width_for(timeline)),
                   example.flight.body);
  }
  add_conditions_note(drawing, trace);
  if (shows_violation(trace, range)) {
    add_violation_note(drawing, *trace.violation);
  }
  const bool is_whole = range.size() == trace.events.size();
  drawing.add_title(title_of(trace) +
                    (is_whole ? "" : fmt::format(", events {} to {}", range.first, range.end - 1)));
  return drawing;
}

}  // namespace ringbound
