#include "api/options/graph_option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "graphs/classes.hpp"
#include "graphs/families.hpp"
#include "graphs/files/formats.hpp"
#include "graphs/listing.hpp"
#include "support/error.hpp"
#include "support/input_file.hpp"
#include "support/random.hpp"

namespace ringbound {
namespace {

constexpr std::size_t most_graph_file_bytes = std::size_t{512} << 20U;

GraphSource source_of_family(const std::string& text, const GraphFamily& family) {
  GraphSource source{text};
  if (family.rows != 0) {
    check_edge_count(std::uint64_t{family.rows} * family.columns - 1);
    source.sizes = {family.rows * family.columns};
  }
  source.draw = [family](std::size_t size, std::uint64_t) {
    return std::make_shared<const Graph>(member_of(family, size));
  };
  source.every = [draw = source.draw](std::size_t size) { return std::vector{draw(size, 0)}; };
  return source;
}

GraphSource source_of_class(const std::string& text, GraphClass graph_class) {
  return {.text = text,
          .is_class = true,
          .every = [graph_class](std::size_t size) { return every_graph_of(graph_class, size); },
          .draw =
              [graph_class](std::size_t size, std::uint64_t seed) {
                return std::make_shared<const Graph>(draw_graph_of(graph_class, size, seed));
              }};
}

GraphSource source_of_list(const std::string& text, std::vector<Graph> graphs) {
  GraphSource source{.text = text, .is_class = graphs.size() > 1};
  std::ranges::stable_sort(graphs, {}, [](const Graph& graph) { return graph.edges.size(); });
  const auto by_size = std::make_shared<std::map<std::size_t, std::vector<SharedGraph>>>();
  for (Graph& graph : graphs) {
    const std::size_t size = graph.size;
    (*by_size)[size].push_back(std::make_shared<const Graph>(std::move(graph)));
  }
  for (const auto& [size, members] : *by_size) {
    source.sizes.push_back(size);
  }
  source.every = [by_size, sizes = source.sizes](std::size_t size) {
    refuse_if(!by_size->contains(size),
              fmt::format("--graph has {} processes, not {}", fmt::join(sizes, " or "), size));
    return by_size->at(size);
  };
  source.draw = [every = source.every](std::size_t size, std::uint64_t seed) {
    const std::vector<SharedGraph> members = every(size);
    return members[Random(seed).below(members.size())];
  };
  return source;
}

// One edge such as my-graph, or a name with a slash or an ending, is rather a file that is missing.
bool is_written_out(const std::string& text) {
  if (text.find_first_of("\r\n") != text.npos || text.find_first_of("{[(") == 0) {
    return true;
  }
  const std::size_t dot = text.rfind('.');
  const bool has_ending =
      dot != text.npos && std::isalpha(static_cast<unsigned char>(text.c_str()[dot + 1])) != 0;
  const bool is_one_edge =
      text.find('-') != text.npos &&
      (text.size() <= 4 || text.find_first_not_of("0123456789-:>") == text.npos);
  return !has_ending && text.find('/') == text.npos &&
         (is_one_edge || text.find_first_of(",; ") != text.npos);
}

GraphSource source_of_file(const std::string& text) {
  const std::string path = text.substr(text.starts_with('@') ? 1 : 0);
  std::error_code ignored;
  const bool is_word = text.find_first_of("@./") == text.npos;
  refuse_if(is_word && !std::filesystem::exists(path, ignored),
            fmt::format("{} is no file and no graph. Give {}, connected or trees with -n; a "
                        "grid:2x3 or torus:3x3; edges such as 0-1,0-2; or a file",
                        cited(text), "path, ring, star, complete, hypercube"));
  const std::string contents = read_file(path, most_graph_file_bytes);
  try {
    return source_of_list(text, read_graphs(contents));
  } catch (const Error& error) {
    throw Error(error.kind, fmt::format("'{}': {}", path, error.what()));
  }
}

}  // namespace

bool names_graph_file(const std::string& text) {
  std::error_code ignored;
  return !family_named(text) && !enumerator_named<GraphClass>(text) &&
         (!is_written_out(text) || std::filesystem::exists(text, ignored));
}

GraphSource parse_graph(const std::string& text) {
  if (const std::optional<GraphFamily> family = family_named(text)) {
    return source_of_family(text, *family);
  }
  if (const std::optional<GraphClass> graph_class = enumerator_named<GraphClass>(text)) {
    return source_of_class(text, *graph_class);
  }
  return names_graph_file(text) ? source_of_file(text) : source_of_list(text, read_graphs(text));
}

}  // namespace ringbound
