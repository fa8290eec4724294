#include "drawing/network_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "drawing/figures.hpp"
#include "model/agreement.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_detailed_processes = 16;
constexpr std::size_t most_detailed_edges = 32;
constexpr std::size_t most_listed_messages = 3;
constexpr double remark_line_height = 15;

// Light tints, on which ink is readable. The class's number is written too.
Colour class_tint(std::uint32_t class_number) {
  constexpr std::array<std::uint32_t, 8> tints{0xbfe0f5, 0xf9d5b3, 0xbfe8d4, 0xecc9df,
                                               0xe5e5b8, 0xd2cdf0, 0xf5c2c2, 0xd9dde3};
  return Colour{tints.at(class_number % tints.size())};
}

Label id_label(Point at, RawId id, bool is_detailed) {
  return {at,          fmt::format("{}", number(id)), Anchor::middle,
          Colour::ink, is_detailed ? 17.0 : 12.0,     true};
}

Label remark_line(const std::string& text, Colour colour) {
  constexpr std::size_t longest = 34;
  return {{}, shortened(text, longest), Anchor::middle, colour, 12};
}

// In the sequential style some fields say where the process waits, and those go into words.
std::vector<std::string> state_lines(const std::string& json, bool is_on_graph) {
  constexpr std::size_t longest_state = 80;
  constexpr double state_width = 120;
  nlohmann::json state = nlohmann::json::parse(json);
  std::string place;
  if (state.contains("@halted")) {
    place = "has halted";
  } else if (state.contains("@waits") && state["@waits"].contains("line")) {
    place = "waits at line " + value_text(state["@waits"]["line"].dump());
    const std::size_t held = state.value("@held", nlohmann::json()).size();
    place += held == 0 ? "" : fmt::format(", holds {}", held);
  }
  if (!place.empty()) {
    for (const char* field : {"@halted", "@waits", "@held"}) {
      state.erase(field);
    }
  }
  const std::string fields = fields_text(place.empty() ? json : state.dump());
  // Between a graph's edges only a short state has room.
  const bool has_room = !is_on_graph || fields.size() <= longest_state / 2;
  std::vector<std::string> lines =
      wrapped(has_room ? shortened(fields, longest_state) : "", state_width);
  if (!place.empty()) {
    lines.push_back(place);
  }
  return lines;
}

// On a graph, inputs that only mark a root are shown only there.
bool shows_input(const Trace& trace, Position position) {
  const Network& network = trace.ring;
  const std::vector<std::int64_t>& inputs = network.inputs;
  return !inputs.empty() && (!network.graph || built_in_task_named(trace.setup.task_name) ||
                             inputs[number(position)] != 0 ||
                             std::cmp_not_equal(std::ranges::count(inputs, 0), inputs.size() - 1));
}

}  // namespace

NetworkParts::NetworkParts(const Trace& trace, const Snapshot& snapshot)
    : colours(snapshot.in_flight),
      is_detailed(trace.ring.size() <= most_detailed_processes &&
                  trace.ring.edge_count() <= most_detailed_edges),
      radius(std::max(
          is_detailed ? 20.0 : 13.0,
          id_label({}, std::ranges::max(trace.ring.ids), is_detailed).box().width() / 2 + 3)),
      trace_(trace),
      snapshot_(snapshot) {}

std::map<Channel, std::vector<const Flight*>> NetworkParts::channels() const {
  std::map<Channel, std::vector<const Flight*>> queues;
  for (const Flight& flight : snapshot_.in_flight) {
    queues[flight.channel].push_back(&flight);
  }
  return queues;
}

void NetworkParts::draw_process(Position position, Point centre) {
  const ProcessSnapshot& process = snapshot_.processes[number(position)];
  const Colour plain = process.class_number ? class_tint(*process.class_number) : Colour::white;
  const Colour undecided = process.crashed ? Colour::wall : plain;
  drawing.discs.push_back({centre, radius, process.decision.elects ? Colour::gold : undecided,
                           process.state && !process.crashed ? Colour::ink : Colour::pale,
                           process.decision.elects ? 3.5 : 1.5});
  if (shows_violation(trace_, {0, snapshot_.step}) &&
      std::ranges::count(trace_.violation->processes, position) != 0) {
    drawing.discs.push_back({centre, radius + 5, std::nullopt, Colour::red, 2.5});
  }
  drawing.labels.push_back(id_label(centre, trace_.ring.ids[number(position)], is_detailed));
  drawing.labels.back().colour = process.crashed ? Colour::grey : Colour::ink;
  const double reach = radius - 2;
  taken_.push_back({{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}});
}

std::vector<Label> NetworkParts::process_lines(Position position) const {
  const ProcessSnapshot& process = snapshot_.processes[number(position)];
  const Network& network = trace_.ring;
  std::string head = short_name(network, position);
  if (process.class_number) {
    head += fmt::format("{}{}", is_detailed ? ", class " : " c", *process.class_number);
  }
  if (process.decision.elects || (is_detailed && process.decision.is_made())) {
    head += ", " + decision_text(process.decision);
  }
  if (process.crashed) {
    head += trace_.has_stopped(position, snapshot_.step) ? ", stopped" : ", crashed";
  }
  head += is_detailed && network.is_swapped(position) ? ", ports swapped" : "";
  std::vector<std::string> lines{head};
  if (shows_input(trace_, position)) {
    lines.push_back(fmt::format("input {}", network.inputs[number(position)]));
  }
  if (process.output) {
    lines.push_back("output " + value_text(*process.output));
  }
  if (is_detailed && !process.crashed) {
    std::ranges::copy(process.state ? state_lines(*process.state, network.is_graph())
                                    : std::vector<std::string>{"not started"},
                      std::back_inserter(lines));
    if (process.timer) {
      lines.emplace_back("timer set");
    }
  }
  std::vector<Label> labels;
  labels.reserve(lines.size());
  for (const std::string& line : lines) {
    labels.push_back(remark_line(line, process.crashed ? Colour::grey : Colour::ink));
  }
  return labels;
}

std::vector<Label> NetworkParts::channel_lines(const std::vector<const Flight*>& flights) const {
  std::vector<Label> lines;
  std::map<Colour, std::size_t> counts;
  for (const Flight* flight : flights) {
    ++counts[colours.of(*flight)];
    if (is_detailed && lines.size() < most_listed_messages) {
      lines.push_back(remark_line(brief_text(flight->body), colours.of(*flight)));
    }
  }
  if (!is_detailed) {
    for (const auto& [colour, count] : counts) {
      lines.push_back(remark_line(std::to_string(count), colour));
    }
  } else if (flights.size() > lines.size()) {
    lines.push_back(
        remark_line(fmt::format("and {} more", flights.size() - lines.size()), Colour::grey));
  }
  return lines;
}

void NetworkParts::write(std::vector<Label> lines, const std::vector<Spot>& spots) {
  constexpr int furthest = 120;
  constexpr int stride = 6;
  double width = 0;
  for (const Label& line : lines) {
    width = std::max(width, line.box().width());
  }
  const Point half{width / 2, remark_line_height * static_cast<double>(lines.size()) / 2};
  Box box;
  for (std::size_t attempt = 0; attempt < spots.size() * (furthest / stride + 1); ++attempt) {
    const auto [foot, away] = spots[attempt % spots.size()];
    const std::size_t extra = stride * (attempt / spots.size());
    const Point centre{
        foot.x + static_cast<double>(extra) * away.x + half.x * std::clamp(4 * away.x, -1.0, 1.0),
        foot.y + static_cast<double>(extra) * away.y + half.y * std::clamp(2 * away.y, -1.0, 1.0)};
    box = {{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
    if (!is_taken(box)) {
      break;
    }
  }
  taken_.push_back(box);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    lines[line].at = {box.low.x + half.x, box.low.y + remark_line_height * (0.5 + line)};
    drawing.labels.push_back(lines[line]);
  }
}

bool NetworkParts::write_if_free(const Label& label) {
  if (is_taken(label.box())) {
    return false;
  }
  taken_.push_back(label.box());
  drawing.labels.push_back(label);
  return true;
}

bool NetworkParts::is_taken(const Box& box) const {
  return std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); });
}

Drawing NetworkParts::finish(const std::string& key) {
  colours.add_key(drawing);
  drawing.add_note(fmt::format("Each circle holds an id. Arrows {} the messages in flight.{}",
                               is_detailed ? "list" : "count", key));
  if (!snapshot_.in_flight.empty() && is_detailed) {
    const std::string& body = snapshot_.in_flight.front().body;
    add_label_note(drawing, brief_text(body), body);
  }
  add_conditions_note(drawing, trace_);
  if (shows_violation(trace_, {0, snapshot_.step})) {
    add_violation_note(drawing, *trace_.violation);
  }
  drawing.add_title(fmt::format(
      "{}, after {} of {} events{}", title_of(trace_), snapshot_.step, trace_.events.size(),
      snapshot_.round ? fmt::format(", in round {}", *snapshot_.round) : ""));
  return std::move(drawing);
}

}  // namespace ringbound
