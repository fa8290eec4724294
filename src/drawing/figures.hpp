#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "drawing/drawing.hpp"
#include "trace/selection.hpp"
#include "trace/wording.hpp"

namespace ringbound {

inline constexpr std::uint64_t most_events_in_a_figure = 5'000;
inline constexpr std::uint64_t most_messages_in_a_figure = 10'000;
inline constexpr std::size_t most_processes_in_a_figure = 1024;
inline constexpr std::size_t most_edges_in_a_figure = 5'000;

// A mark of an argument, and the colour behind what it points at.
struct Shading {
  const Mark& mark;
  Colour colour;

  bool has(Position process) const {
    return std::ranges::any_of(mark.processes,
                               [&](Interval range) { return range.contains(number(process)); });
  }
};

// A line for each process with time to the right, and an arrow for each message.
Drawing draw_space_time(const Trace& trace, EventRange range, Limits& limits,
                        std::span<const Shading> shadings = {});

// The ring, clockwise from the top, with the messages on its channels.
Drawing draw_ring(const Trace& trace, const Snapshot& snapshot,
                  std::span<const Shading> shadings = {});

// The same for a graph, with its ports and weights, and the tree that the outputs describe.
Drawing draw_graph(const Trace& trace, const Snapshot& snapshot, Limits& limits,
                   std::span<const Shading> shadings = {});

// The ring or the graph after so many steps. Throws a usage error if it is too large for a figure.
Drawing draw_network(const Trace& trace, std::uint64_t step, Limits& limits,
                     std::span<const Shading> shadings = {});

// A graph on its own, with the names of its nodes in the circles. Throws as draw_network does.
Drawing draw_bare_graph(const WiredGraph& graph, Limits& limits);

// Such as "p3", or the name that a graph's file gives.
std::string short_name(const Network& network, Position position);

// One step of the trace's argument: its sentences, below a picture of each of its views.
Drawing draw_argument_step(const Trace& trace, std::size_t index, Limits& limits);

inline bool shows_violation(const Trace& trace, EventRange range) {
  return trace.is_violated_at_once() ||
         (trace.violation && range.contains(trace.violation->event.value_or(unlimited)));
}

// Explains the labels by one example, if its body has several fields.
inline void add_label_note(Drawing& drawing, std::string_view label, std::string_view body) {
  constexpr std::size_t longest = 64;
  if (brief_text(body).find(' ') != std::string::npos) {
    drawing.add_note(fmt::format("The label {} stands for {}.", shortened(label, longest),
                                 shortened(fields_text(body), longest)));
  }
}

inline void add_conditions_note(Drawing& drawing, const Trace& trace) {
  if (const std::vector<std::string> conditions = conditions_of(trace); !conditions.empty()) {
    drawing.add_note(fmt::format("With {}.", fmt::join(conditions, "; ")));
  }
}

inline void add_violation_note(Drawing& drawing, const Violation& violation) {
  constexpr std::size_t longest = 300;
  drawing.add_note(
      shortened(std::string(name_of(violation.kind)) + ": " + violation.message, longest),
      Colour::red);
}

}  // namespace ringbound
