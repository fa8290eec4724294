#include "trace/causality.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dag_shortest_paths.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <sstream>

#include "support/platform.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

using Vertex = std::uint32_t;

struct Cause {
  bool is_message = false;  // Or else a step of the same process.
  int messages = 0;  // A message counts once it is delivered, however many processes it passes.
};

using CausalGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Cause,
                                                       boost::no_property, Vertex, std::uint64_t>;

// Gathers the links between events, whose vertices count from the first of a range.
class CausalLinks {
 public:
  CausalLinks(const Trace& trace, EventRange range) : range_(range), last_(trace.ring.size()) {
    if (range.size() >= std::numeric_limits<int>::max()) {
      throw Error(ErrorKind::usage, "a causal graph holds fewer than 2^31 events");
    }
  }

  Vertex vertex_of(std::uint64_t event) const { return to_size(event - range_.first); }
  bool has_seen(Position process) const { return last_[number(process)].has_value(); }

  void add(const TraceEvent& event, const std::optional<Flight>& message) {
    const Vertex vertex = vertex_of(event.index);
    if (!event.is_on_the_way()) {
      if (const auto before = std::exchange(last_[number(event.process)], vertex)) {
        link(*before, vertex, {});
      }
    }
    if (message && range_.contains(message->sent_at)) {
      link(vertex_of(message->sent_at), vertex, {true, event.delivers() ? 1 : 0});
    }
  }

  void link(Vertex cause, Vertex effect, Cause kind) {
    ends_.emplace_back(cause, effect);
    kinds_.push_back(kind);
  }

  CausalGraph graph(Vertex vertices) const {
    return {boost::edges_are_unsorted_multi_pass, ends_.begin(), ends_.end(), kinds_.begin(),
            vertices};
  }

 private:
  EventRange range_;
  std::vector<std::optional<Vertex>> last_;  // For each process.
  std::vector<std::pair<Vertex, Vertex>> ends_;
  std::vector<Cause> kinds_;
};

// With one more vertex, after the events, that causes each process's first step.
CausalGraph rooted_graph(const Trace& trace, Limits& limits) {
  const EventRange all{0, trace.events.size()};
  CausalLinks links(trace, all);
  const Vertex root = links.vertex_of(all.end);
  visit_range(trace, all, limits, [&](const TraceEvent& event, const auto& message) {
    if (!links.has_seen(event.process)) {
      links.link(root, links.vertex_of(event.index), {});
    }
    links.add(event, message);
    return true;
  });
  return links.graph(root + 1);
}

// Graphviz reads both backslash escapes and entities in a label.
std::string dot_text(std::string_view text) {
  constexpr std::size_t longest_label = 60;
  std::string escaped = printable(shortened(text, longest_label));
  boost::replace_all(escaped, "\\", "\\\\");
  boost::replace_all(escaped, "\"", "\\\"");
  boost::replace_all(escaped, "&", "&amp;");
  return escaped;
}

// The lines of an event's box after the first, each after a line break.
std::string dot_effects(const TraceEvent& event) {
  std::string lines = event.runs_handler() ? "\\n" + dot_text(fields_text(event.state)) : "";
  if (event.output) {
    lines += "\\noutput " + dot_text(value_text(*event.output));
  }
  if (event.timer) {
    lines += "\\ntimer set";
  }
  return event.decision.is_made() ? lines + "\\n" + decision_text(event.decision) : lines;
}

std::string_view dot_fill(const TraceEvent& event) {
  if (!event.runs_handler()) {
    return ", fillcolor=gray85";
  }
  return event.decision.elects ? ", fillcolor=gold" : "";
}

std::string dot_attributes(const Trace& trace, const TraceEvent& event) {
  const bool violates = trace.violation && trace.violation->event == event.index;
  return fmt::format(R"([label="{}: {} {} p{} (id {}){}", group=p{}{}{}])", event.index,
                     name_of(event.kind), event.kind == ActionKind::lose ? "on the way to" : "at",
                     number(event.process), number(trace.ring.ids[number(event.process)]),
                     dot_effects(event), number(event.process), dot_fill(event),
                     violates ? ", color=red3, penwidth=3" : "");
}

}  // namespace

std::uint64_t longest_causal_chain(const Trace& trace, Limits& limits) {
  const CausalGraph graph = rooted_graph(trace, limits);
  std::vector<int> lengths(num_vertices(graph));
  // The shortest paths, with the comparison turned round.
  boost::dag_shortest_paths(graph, num_vertices(graph) - 1,
                            boost::weight_map(get(&Cause::messages, graph))
                                .distance_map(lengths.data())
                                .distance_compare(std::greater<>())
                                .distance_inf(-1));
  return std::ranges::max(lengths);
}

std::string causal_graph_dot(const Trace& trace, EventRange range, Limits& limits) {
  CausalLinks links(trace, range);
  std::vector<std::string> attributes;
  std::vector<std::string> bodies;  // Of each event's message.
  visit_range(trace, range, limits, [&](const TraceEvent& event, const auto& message) {
    links.add(event, message);
    attributes.push_back(dot_attributes(trace, event));
    bodies.push_back(message ? dot_text(fields_text(message->body)) : "");
    return true;
  });
  const CausalGraph graph = links.graph(to_size(range.size()));
  const auto write_vertex = [&](std::ostream& out, Vertex vertex) { out << attributes[vertex]; };
  const auto write_edge = [&](std::ostream& out, auto edge) {
    out << (!graph[edge].is_message
                ? "[color=gray60, style=dashed, weight=4]"
                : fmt::format(R"([color="#0072b2", label="{}"])", bodies[target(edge, graph)]));
  };
  const auto write_graph = [&](std::ostream& out) {
    out << fmt::format("label=\"{}\";\n", dot_text(title_of(trace)))
        << "labelloc=t; fontname=Helvetica;\n"
        << "node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica];\n"
        << "edge [fontname=Helvetica];\n";
  };
  std::ostringstream out;
  boost::write_graphviz(out, graph, write_vertex, write_edge, write_graph,
                        boost::make_function_property_map<Vertex>(
                            [&](Vertex vertex) { return range.first + vertex; }));
  return out.str();
}

}  // namespace ringbound
