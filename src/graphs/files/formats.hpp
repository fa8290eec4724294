// The forms in which a graph is written. Each reader throws a usage error that names the cause.
#pragma once

#include <string_view>
#include <vector>

#include "graphs/files/lines.hpp"
#include "model/graph.hpp"

namespace ringbound {

// Whichever form the text has. Only graph6 holds more than one graph.
std::vector<Graph> read_graphs(std::string_view text);

// A row for each edge: "a b", or "a,b,7" below an optional header.
Graph read_edge_table(GraphLines lines);

// "0-1,0-2", "a -- b 7" or "a -> b", on one line or many.
bool is_drawn_edges(GraphLines lines);
Graph read_drawn_edges(GraphLines lines);

// "a: b c".
bool is_adjacency_line(std::string_view line);
Graph read_adjacency_lines(GraphLines lines);

// What networkx's node_link_data gives.
Graph read_node_link(std::string_view text);

bool is_graph6(std::string_view line);
std::vector<Graph> read_graph6(GraphLines lines);

}  // namespace ringbound
