#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "drawing/figures.hpp"
#include "drawing/message_colours.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_detailed_processes = 16;
constexpr std::size_t most_listed_messages = 3;
constexpr std::size_t longest_ring_label = 34;
constexpr double ring_line_height = 15;

// Light tints, on which ink is readable. The class's number is written too.
Colour class_tint(std::uint32_t class_number) {
  constexpr std::array<std::uint32_t, 8> tints{0xbfe0f5, 0xf9d5b3, 0xbfe8d4, 0xecc9df,
                                               0xe5e5b8, 0xd2cdf0, 0xf5c2c2, 0xd9dde3};
  return Colour{tints.at(class_number % tints.size())};
}

// Places on the circle are counted in positions, so edge i has its middle at i + 0.5.
class RingPicture {
 public:
  RingPicture(const Trace& trace, const Snapshot& snapshot)
      : trace_(trace),
        snapshot_(snapshot),
        colours_(snapshot.in_flight),
        size_(static_cast<double>(trace.ring.size())),
        is_detailed_(trace.ring.size() <= most_detailed_processes),
        node_radius_(
            std::max(is_detailed_ ? 20.0 : 13.0,
                     id_label({}, std::ranges::max(trace.ring.ids)).box().width() / 2 + 3)),
        radius_(std::max(170.0, size_ * (2 * node_radius_ + (is_detailed_ ? 85 : 34)) /
                                    (2 * std::numbers::pi))) {}

  Drawing draw(std::span<const Shading> shadings) {
    std::ranges::for_each(shadings, [&](const Shading& shading) { shade(shading); });
    std::map<Channel, std::vector<const Flight*>> channels;
    for (const Flight& flight : snapshot_.in_flight) {
      channels[flight.channel].push_back(&flight);
    }
    for (std::uint32_t index = 0; index < trace_.ring.size(); ++index) {
      const Point centre = point_at(index);
      const double reach = node_radius_ - 2;
      taken_.push_back(
          {{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}});
    }
    for (std::uint32_t index = 0; index < trace_.ring.size(); ++index) {
      draw_edge(Edge{index});
      draw_process(Position{index});
    }
    for (const auto& [channel, flights] : channels) {
      draw_channel(trace_.ring.edge_of(channel), flights);
    }
    colours_.add_key(drawing_);
    return std::move(drawing_);
  }

 private:
  Point point_at(double place, double outwards = 0) const {
    const double angle = 2 * std::numbers::pi * place / size_;
    return {(radius_ + outwards) * std::sin(angle), -(radius_ + outwards) * std::cos(angle)};
  }
  double places_in(double pixels) const {
    return pixels * size_ / (2 * std::numbers::pi * radius_);
  }

  std::vector<Point> arc(double from, double to, double outwards = 0) const {
    const int pieces = 1 + static_cast<int>(std::abs(to - from) / size_ * 90);
    std::vector<Point> points;
    for (int piece = 0; piece <= pieces; ++piece) {
      points.push_back(point_at(from + (to - from) * piece / pieces, outwards));
    }
    return points;
  }

  Label id_label(Point at, RawId id) const {
    return {at,          fmt::format("{}", number(id)), Anchor::middle,
            Colour::ink, is_detailed_ ? 17.0 : 12.0,    true};
  }

  void shade(const Shading& shading) {
    for (const auto [from, to] : shading.mark.processes) {
      if (from < to) {
        const double overhang = places_in(node_radius_ / 2);
        drawing_.strokes.push_back(
            {arc(static_cast<double>(from) - overhang, static_cast<double>(to - 1) + overhang),
             shading.colour, 2 * node_radius_ + 16});
      }
    }
    for (const Edge edge : shading.mark.edges) {
      drawing_.strokes.push_back({arc(number(edge), number(edge) + 1), shading.colour, 14});
    }
  }

  void draw_edge(Edge edge) {
    const double first = number(edge);
    if (!snapshot_.open_edges.contains(edge)) {
      drawing_.strokes.push_back({arc(first, first + 1), Colour::grey, 2});
      return;
    }
    for (const double sign : {-1, 1}) {
      const double stump = first + 0.5 + sign * places_in(is_detailed_ ? 16 : 7);
      drawing_.strokes.push_back({arc(stump, first + 0.5 + sign / 2), Colour::grey, 2});
      drawing_.strokes.push_back({{point_at(stump, -6), point_at(stump, 6)}, Colour::grey, 2});
    }
  }

  void draw_process(Position position) {
    const ProcessSnapshot& process = snapshot_.processes[number(position)];
    const Point centre = point_at(number(position));
    const Colour plain = process.class_number ? class_tint(*process.class_number) : Colour::white;
    const Colour undecided = process.crashed ? Colour::wall : plain;
    drawing_.discs.push_back({centre, node_radius_,
                              process.decision.elects ? Colour::gold : undecided,
                              process.state && !process.crashed ? Colour::ink : Colour::pale,
                              process.decision.elects ? 3.5 : 1.5});
    if (shows_violation(trace_, {0, snapshot_.step}) &&
        std::ranges::count(trace_.violation->processes, position) != 0) {
      drawing_.discs.push_back({centre, node_radius_ + 5, std::nullopt, Colour::red, 2.5});
    }
    const Colour colour = process.crashed ? Colour::grey : Colour::ink;
    drawing_.labels.push_back(id_label(centre, trace_.ring.ids[number(position)]));
    drawing_.labels.back().colour = colour;
    write(number(position), node_radius_ + 9, notes_on(position), {colour});
  }

  std::vector<std::string> notes_on(Position position) const {
    const ProcessSnapshot& process = snapshot_.processes[number(position)];
    std::string head = fmt::format("p{}", number(position));
    if (process.class_number) {
      head += fmt::format("{}{}", is_detailed_ ? ", class " : " c", *process.class_number);
    }
    if (process.decision.elects || (is_detailed_ && process.decision.is_made())) {
      head += ", " + decision_text(process.decision);
    }
    head += process.crashed ? ", crashed" : "";
    std::vector<std::string> lines;
    if (!trace_.ring.inputs.empty()) {
      lines.push_back(fmt::format("input {}", trace_.ring.inputs[number(position)]));
    }
    if (process.output) {
      lines.push_back("output " + value_text(*process.output));
    }
    if (is_detailed_) {
      head += trace_.ring.is_swapped(position) ? ", ports swapped" : "";
      std::ranges::copy(state_lines(process), std::back_inserter(lines));
    }
    lines.insert(lines.begin(), head);
    return lines;
  }

  static std::vector<std::string> state_lines(const ProcessSnapshot& process) {
    if (process.crashed) {
      return {};
    }
    constexpr std::size_t longest_state = 80;
    constexpr double state_width = 120;
    std::vector<std::string> lines = wrapped(
        process.state ? shortened(fields_text(*process.state), longest_state) : "not started",
        state_width);
    if (process.timer) {
      lines.emplace_back("timer set");
    }
    return lines;
  }

  // Clockwise messages run outside the ring and the others inside, the oldest listed first.
  void draw_channel(Edge edge, const std::vector<const Flight*>& flights) {
    const Port side = flights.front()->side;
    const double sign = side == Port::right ? 1 : -1;
    const double middle = number(edge) + 0.5;
    const double reach = sign * places_in(is_detailed_ ? 22 : 11);
    drawing_.strokes.push_back({arc(middle - reach, middle + reach, sign * 14),
                                colours_.of(*flights.front()), 2, false, true});
    std::vector<std::string> lines;
    std::vector<Colour> colours;
    std::map<Colour, std::size_t> counts;
    for (const Flight* flight : flights) {
      ++counts[colours_.of(*flight)];
      if (is_detailed_ && lines.size() < most_listed_messages) {
        lines.push_back(brief_text(flight->body));
        colours.push_back(colours_.of(*flight));
      }
    }
    if (!is_detailed_) {
      for (const auto& [colour, count] : counts) {
        lines.push_back(std::to_string(count));
        colours.push_back(colour);
      }
    } else if (flights.size() > lines.size()) {
      lines.push_back(fmt::format("and {} more", flights.size() - lines.size()));
      colours.push_back(Colour::grey);
    }
    write(middle, sign * 24, lines, colours);
  }

  // Sets the lines beside the ring, and further off where they would cover others. The last colour
  // is also that of all later lines.
  void write(double place, double outwards, const std::vector<std::string>& lines,
             const std::vector<Colour>& colours) {
    constexpr double furthest = 120;
    const double sign = outwards > 0 ? 1 : -1;
    const Point normal = between({}, point_at(place), sign / radius_);
    std::vector<Label> labels;
    double width = 0;
    for (const std::string& line : lines) {
      const Colour colour = colours[std::min(labels.size(), colours.size() - 1)];
      labels.push_back({{}, shortened(line, longest_ring_label), Anchor::middle, colour, 12});
      width = std::max(width, labels.back().box().width());
    }
    const Point half{width / 2, ring_line_height * static_cast<double>(lines.size()) / 2};
    Box box;
    for (double extra = 0; extra <= furthest && (extra == 0 || is_taken(box)); extra += 6) {
      const Point foot = point_at(place, outwards + sign * extra);
      const Point centre{foot.x + half.x * std::clamp(4 * normal.x, -1.0, 1.0),
                         foot.y + half.y * std::clamp(2 * normal.y, -1.0, 1.0)};
      box = {{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
    }
    taken_.push_back(box);
    for (std::size_t line = 0; line < labels.size(); ++line) {
      labels[line].at = {box.low.x + half.x, box.low.y + ring_line_height * (0.5 + line)};
      drawing_.labels.push_back(labels[line]);
    }
  }

  bool is_taken(const Box& box) const {
    return std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); });
  }

  const Trace& trace_;
  const Snapshot& snapshot_;
  MessageColours colours_;
  double size_;
  bool is_detailed_;
  double node_radius_;
  double radius_;
  std::vector<Box> taken_;
  Drawing drawing_;
};

}  // namespace

Drawing draw_ring(const Trace& trace, const Snapshot& snapshot, std::span<const Shading> shadings) {
  Drawing drawing = RingPicture(trace, snapshot).draw(shadings);
  drawing.add_note(fmt::format(
      "Each circle holds an id. Arrows {} the messages in flight.{}",
      trace.ring.size() <= most_detailed_processes ? "list" : "count",
      snapshot.open_edges.empty() ? "" : " A gap is an open edge, which nothing has crossed."));
  if (!snapshot.in_flight.empty() && trace.ring.size() <= most_detailed_processes) {
    const std::string& body = snapshot.in_flight.front().body;
    add_label_note(drawing, brief_text(body), body);
  }
  add_conditions_note(drawing, trace);
  if (shows_violation(trace, {0, snapshot.step})) {
    add_violation_note(drawing, *trace.violation);
  }
  drawing.add_title(fmt::format(
      "{}, after {} of {} events{}", title_of(trace), snapshot.step, trace.events.size(),
      snapshot.round ? fmt::format(", in round {}", *snapshot.round) : ""));
  return drawing;
}

}  // namespace ringbound
