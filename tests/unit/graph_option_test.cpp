#include "api/options/graph_option.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "explorer/reductions/automorphisms.hpp"
#include "model/partial_order.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

// Such as "a-b:7,a-c:3".
std::string edges_text(const Graph& graph) {
  std::vector<std::string> edges;
  for (const auto& [first, second] : graph.edges) {
    edges.push_back(graph.name(first) + "-" + graph.name(second) +
                    (graph.weights.empty() ? "" : fmt::format(":{}", graph.weight(edges.size()))));
  }
  return fmt::format("{}", fmt::join(edges, ","));
}

// The edges of all its graphs, or the message.
std::string graphs_read(const std::string& text, std::size_t size = 0) {
  try {
    const GraphSource source = parse_graph(text);
    std::vector<std::string> graphs;
    for (const std::size_t each : size == 0 ? source.sizes : std::vector{size}) {
      for (const SharedGraph& graph : source.every(each)) {
        graphs.push_back(edges_text(*graph));
      }
    }
    return fmt::format("{}", fmt::join(graphs, " "));
  } catch (const Error& error) {
    return std::string("refused: ") + error.what();
  }
}

void check_all_read_as(const std::string& expected, std::initializer_list<const char*> texts) {
  for (const std::string text : texts) {
    CAPTURE(text);
    CHECK(graphs_read(text) == expected);
  }
}

// The earliest list of edges, over all renumberings.
std::vector<Graph::Ends> earliest_edges(const Graph& graph) {
  std::vector<std::uint32_t> renamed(graph.size);
  std::iota(renamed.begin(), renamed.end(), 0);
  std::vector<Graph::Ends> earliest = graph.edges;
  do {
    std::vector<Graph::Ends> edges;
    for (const auto& [first, second] : graph.edges) {
      const auto [low, high] = std::minmax(renamed[number(first)], renamed[number(second)]);
      edges.push_back({Position{low}, Position{high}});
    }
    std::ranges::sort(edges);
    earliest = std::min(earliest, edges);
  } while (std::ranges::next_permutation(renamed).found);
  return earliest;
}

TEST_CASE("each family has its edges") {
  CHECK(graphs_read("path", 4) == "0-1,1-2,2-3");
  CHECK(graphs_read("path", 1).empty());
  CHECK(graphs_read("star", 4) == "0-1,0-2,0-3");
  CHECK(graphs_read("ring", 4) == "0-1,0-3,1-2,2-3");
  CHECK(graphs_read("ring", 2) == "0-1,0-1");
  CHECK(graphs_read("complete", 4) == "0-1,0-2,0-3,1-2,1-3,2-3");
  CHECK(graphs_read("hypercube", 8) == "0-1,0-2,0-4,1-3,1-5,2-3,2-6,3-7,4-5,4-6,5-7,6-7");
  CHECK(graphs_read("grid:2x3") == "0-1,0-3,1-2,1-4,2-5,3-4,4-5");
  CHECK(graphs_read("torus:2x3") == "0-1,0-2,0-3,1-2,1-4,2-5,3-4,3-5,4-5");
  CHECK(parse_graph("torus:3x4").draw(12, 1)->edges.size() == 24);
}

TEST_CASE("port 1 of a ring leads to the next position") {
  for (const std::size_t size : {2, 3, 5}) {
    const SharedGraph ring = parse_graph("ring").draw(size, 1);
    std::set<Position> leave_right;
    for (std::size_t edge = 0; edge < size; ++edge) {
      const std::size_t right = ring->ports[edge][0] == Port::right ? 0 : 1;
      CHECK(ring->ports[edge][1 - right] == Port::left);
      CHECK(number(ring->edges[edge][1 - right]) == (number(ring->edges[edge][right]) + 1) % size);
      leave_right.insert(ring->edges[edge][right]);
    }
    CHECK(leave_right.size() == size);
  }
}

TEST_CASE("the classes have as many graphs as the OEIS lists in A001349 and A000055") {
  const std::map<std::string, std::vector<std::size_t>> counts{
      {"connected", {1, 1, 2, 6, 21, 112, 853, 11117}},
      {"trees", {1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551, 1301, 3159, 7741, 19320}}};
  for (const auto& [name, by_size] : counts) {
    for (std::size_t size = 1; size <= by_size.size(); ++size) {
      CHECK(parse_graph(name).every(size).size() == by_size[size - 1]);
    }
    CHECK(graphs_read(name, by_size.size() + 1).starts_with("refused: all "));
  }
  CHECK(graphs_read("connected", 4) ==
        "0-1,0-2,0-3 0-1,0-2,1-3 0-1,0-2,0-3,1-2 0-1,0-2,1-3,2-3 0-1,0-2,0-3,1-2,1-3 "
        "0-1,0-2,0-3,1-2,1-3,2-3");
  for (const SharedGraph& graph : parse_graph("connected").every(5)) {
    CHECK(graph->edges == earliest_edges(*graph));
  }
}

// The first column is A001187. The others come from a separate search in Python.
TEST_CASE("the automorphisms leave the known numbers of networks") {
  using ByIdsPortsAndWeights = std::array<std::uint64_t, 3>;
  for (const auto& [size, expected] : std::map<std::size_t, ByIdsPortsAndWeights>{
           {3, {4, 14, 2}}, {4, {38, 2568, 79}}, {5, {728, 15'185'928, 82'117}}}) {
    ByIdsPortsAndWeights found{};
    for (const SharedGraph& graph : parse_graph("connected").every(size)) {
      std::uint64_t networks = factorial(size) / break_symmetry_of_processes(*graph).copies;
      found[0] += networks;
      for (const std::uint32_t degree : degrees_of(*graph)) {
        networks *= factorial(degree);
      }
      found[1] += networks;
      found[2] += factorial(graph->edges.size()) / break_symmetry_of_edges(*graph).copies;
    }
    CHECK(found == expected);
  }
}

TEST_CASE("a seed can draw each of the 16 trees and the 38 connected graphs on 4 positions") {
  std::map<std::string, int> trees;
  std::set<std::string> connected;
  for (std::uint64_t seed = 0; seed < 3200; ++seed) {
    ++trees[edges_text(*parse_graph("trees").draw(4, seed))];
    connected.insert(edges_text(*parse_graph("connected").draw(4, seed)));
  }
  CHECK(trees.size() == 16);
  CHECK(connected.size() == 38);
  for (const auto& [edges, count] : trees) {
    CHECK(std::abs(count - 200) < 60);
  }
}

TEST_CASE("a graph is read as people write it") {
  check_all_read_as(
      "0-1,0-2,1-2",
      {"0-1,0-2,1-2",
       "2-1, 1-0, 0-2",
       "0-1 0-2 1-2",
       "0 - 1; 0 - 2; 1 - 2",
       "0-1\n0-2\n1-2\n",
       "0-1,0-2,\n1-2",
       "0 -- 1\n0 -- 2;\n1 -- 2\n",
       "0 1\n0 2\n1 2",
       "0\t1\r\n0\t2\r\n1\t2\r\n",
       "0 1\r0 2\r1 2\r",
       "\uFEFF0,1\n0,2\n\n1,2\n,\n",
       "0;1;\n0;2;\n1;2;\n",
       "sep=;\n0;1\n0;2\n1;2\n",
       "# A triangle\n% by rows\n 0  1 # first\n0 2\n// last\n1 2\n",
       "0,\t1\n0,\t2\n1,\t2\n",
       "source,target\n0,1\n0,2\n1,2\n",
       "\"From\",\"To\"\n\"0\",\"1\"\n\"0\",\"2\"\n\"1\",\"2\"\n",
       "u v\n0 1\n0 2\n1 2\n",
       "Knoten A;Knoten B\n0;1\n0;2\n1;2\n",
       "My triangle\n\nsource,target\n0,1\n0,2\n1,2\n",
       ",source,target\n0,0,1\n1,0,2\n2,1,2\n",
       "0 1 {}\n0 2 {}\n1 2 {}\n",
       "0.0 1.0\n0.0 2.0\n1.0 2.0\n",
       "[(0, 1), (0, 2), (1, 2)]",
       "[\n [\n  0,\n  1\n ],\n [0, 2], [1, 2]\n]\n",
       "0: 1 2\n1: 0 2\n2: 0 1\n",
       "0: 1, 2\n1: 2\n",
       "0: [1, 2]\n1: [0, 2]\n2: [0, 1]\n",
       "0->1,1->0,0->2,2->0,1->2,2->1\n",
       "Bw\n",
       ">>graph6<<Bw\n",
       R"({"directed": false, "graph": {"name": "x"}, "nodes": [{"id": 2}, {"id": 0}, {"id": 1}],
           "edges": [{"source": 0, "target": 1}, {"source": 2, "target": 0},
                     {"source": 1, "target": 2, "colour": [1, {"a": 2}]}]})"});
  check_all_read_as(
      "b-a:7,b-c:-2,a-c:30",
      {"b-a:7,a-c:30,c-b:-2", "b-a 7\na-c 30\nc-b -2\n", "b a 7\na c 30\nc b -2\n",
       "b,a,7.0\na,c,3.0e+01\nc,b,-2\n", "from to km\nb a 7\na c 30\nc b -2\n",
       "Stadt,Nachbar,Weg\nb,a,7\na,c,30\nc,b,-2\n", "weight,to,from\n7,a,b\n30,c,a\n-2,b,c\n",
       "Source,Target,Type,Id,Weight\nb,a,Undirected,0,7\na,c,Undirected,1,30\nc,b,,2,-2\n",
       "b a {'weight': 7}\na c {'colour': 'red', 'weight': 30}\nc b {'weight': -2.0}\n",
       "[('b', 'a', 7), ('a', 'c', 30), ('c', 'b', -2)]",
       R"({"links": [{"source": "a", "target": "c", "weight": 30},
                     {"source": "b", "target": "a", "weight": 7.0},
                     {"source": "c", "target": "b", "weight": -2}],
           "nodes": [{"id": "b"}, {"id": "a"}, {"id": "c"}]})"});
  check_all_read_as("2-10,9-10", {"10 9\n10 2\n", "10-9,10-2"});
  check_all_read_as("0-1,0-1,1-2", {"0-1,1-2,1-0", "0 1\n1 2\n0 1\n"});
  check_all_read_as(
      "New York-Zürich,Zürich-O'Hare",
      {"New York,Zürich\nZürich,O'Hare\n", "New York\tZürich\nZürich\tO'Hare\n",
       "\"New York\" Zürich\nZürich O'Hare\n", "New York -- Zürich\nZürich -- O'Hare"});
  check_all_read_as("a;b-c,c-d", {"a;b,c\nc,d\n", "source,target\na;b,c\nc,d\n", "a;b|c\nc|d\n"});
  check_all_read_as("a,b-c,c-d", {"a,b;c\nc;d\n", "a,b|c\nc|d\n", "a,b\tc\nc\td\n"});
  check_all_read_as("a|b-c:7,c-d;e:8", {"from,to,km\na|b,c,7\nc,d;e,8\n"});
  check_all_read_as("n-1-n-2,n-2-n-3", {"n-1,n-2\nn-2,n-3\n", "n-1 n-2\nn-2 n-3\n"});
  check_all_read_as("a-A,A-b", {"a A\nA b\n"});
  check_all_read_as("u-v:1,v-w:2", {"u,v,weight\nu,v,1\nv,w,2\n", "from,to,km\nu,v,1\nv,w,2\n"});
  check_all_read_as("u-v,v-w", {"u v\nv w\n", "u: v\nv: u w\nw: v\n"});
  check_all_read_as("source-target,source-a", {"source target\nsource a\n"});
  check_all_read_as("a-b,a-c", {"a: b c", "a b\na c\n"});
  check_all_read_as("C#-F#,F#-a:1", {"C# F#\nF# a:1\n"});
  // The third is the example in the description of graph6.
  check_all_read_as("0-2,1-2 0-1,0-2,1-2 0-2,0-4,1-3,3-4", {"Bw\nDQc\nBW\n"});
}

TEST_CASE("what is ambiguous, or no network, is refused with the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"3 3\n0 1\n0 2\n1 2\n", "line 1: '3 3' is ambiguous"},
      {"4 3\n1 2\n2 3\n3 4\n", "line 1: '4 3' is ambiguous"},
      {"3 2\na b 5\nb c 6\n", "line 1: '3 2' is ambiguous"},
      {"# counted\n3\n0 1\n0 2\n1 2\n", "line 2: '3' is ambiguous"},
      {"0 1\n1 0\n1 2\n2 1\n", "also listed the other way round"},
      {"0 1 0\n1 0 1\n0 1 0\n", "adjacency matrix"},
      {"0 1 2\n1 2\n2\n", "line 2"},
      {"0 1\n1 2 3 4\n", "line 2: '1 2 3 4' is no edge"},
      {"0 1, 1 2", "'0 1' is no name"},
      {"0,,1\n", "missing"},
      {"0 1 5\n1 2\n", "has no weight"},
      {"0 1 2.5\n", "'2.5' is no weight"},
      {"a;b;1.000\n", "'1.000' is no weight"},
      {"a\tb\t#N/A\n", "'#N/A' is no weight"},
      {"from,to,km,hours\na,b,1,2\n", "'km' or in 'hours'"},
      {"1 2\n01 3\n", "one node or two"},
      {"Bonn Ulm\nUlm Kiel\nKiel bonn\n", "'Bonn' and 'bonn' could be one node or two"},
      {"Bonn Ulm\nUlm Kiel\nKiel Ulm.\n", "one node or two"},
      {"a,b,n/a\nb,c,3\na,c,5\n", "line 1: 'n/a' is no weight"},
      {"Bonn,Ulm,far\nUlm,Kiel,3\nBonn,Kiel,5\n", "line 1: 'far' is no weight"},
      {"0-1,1-1", "joins '1' to itself"},
      {"0-1,2-3", "not connected: no path leads from '0' to '2'"},
      {"a b\nc d\n", "not connected"},
      {"Stadt,Nachbar\nBonn,Ulm\n", "If the first line is a header"},
      {"0-1,1-", "no list of edges"},
      {"0-1-2,2-3", "refused"},
      {"a: b\nb: c\nc: a\n", "one-way"},
      {"a: b c\nb: a\nc:\n", "from 'a' to 'c' is one-way"},
      {"a -> b\nb -> c\n", "one-way"},
      {"a: b:3\nb: a:3\n", "for weights"},
      {"Source,Target,Type\na,b,Directed\n", "one-way"},
      {R"({"directed": true, "nodes": [{"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]})",
       "one-way"},
      {R"({"nodes": [{"id": 0}, {"id": 1}], "links": []})", "not connected"},
      {R"({"nodes": [{"id": 0}], "links": [{"source": 0, "target": 1}]})", "not among the nodes"},
      {R"({"a": ["b"]})", "node-link"},
      {"{0: [1]}", "not valid JSON"},
      {"{\"nodes\": " + std::string(100'000, '['), "too deeply"},
      {"Bw\nB?\n", "line 2: the graph is not connected"},
      {"Bw\nBww\n", "line 2"},
      {"graph G {\n a -- b;\n}\n", "this is DOT"},
      {"// drawn\ndigraph{a->b}\n", "this is DOT"},
      {"graph [\n node [ id 0 ]\n]\n", "networkx.read_gml"},
      {"Creator \"x\"\ngraph\n[\n]\n", "this is GML"},
      {"<?xml version='1.0'?>\n<graphml>\n", "networkx.read_graphml"},
      {"Z\xfcrich Bern\n", "UTF-8"},
      {std::string("0\0 \0"
                   "1\0\n",
                   7),
       "UTF-8"},
      {"# nothing\n", "no edge"},
      {"my-graph", "is no file and no graph"},
      {"my-graph.txt", "cannot read 'my-graph.txt'"},
      {"grid:2", "grid:2x3"},
      {"grid:100000x100000", "at most 5,000,000 edges"}};
  for (const auto& [text, cause] : cases) {
    const std::string result = graphs_read(text);
    CAPTURE(result);
    CHECK((result.starts_with("refused: ") && result.find(cause) != std::string::npos));
  }
  CHECK(graphs_read("hypercube", 6).find("power of two") != std::string::npos);
  CHECK(graphs_read("0-1,1-2", 4) == "refused: --graph has 3 processes, not 4");
  CHECK(graphs_read("source target\n4 3\n1 2\n2 3\n3 4\n") == "1-2,2-3,3-4,3-4");
}

}  // namespace
}  // namespace ringbound
