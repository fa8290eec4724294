#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "graphs/files/formats.hpp"
#include "graphs/files/named_graph.hpp"
#include "graphs/listing.hpp"
#include "support/error.hpp"

namespace ringbound {
namespace {

using nlohmann::json;

// Nodes and links are taken out of the document as they are parsed, so it stays small.
class NodeLinkReader {
 public:
  Graph read(std::string_view text) {
    const json rest = json::parse(text, [this](int depth, json::parse_event_t event, json& value) {
      return keeps(depth, event, value);
    });
    refuse_if(!rest.contains("nodes") || (rest.contains("links") == rest.contains("edges")),
              "this JSON is not in the node-link form, which has \"nodes\", and \"links\" or "
              "\"edges\". networkx.node_link_data writes it");
    for (const auto& [source, target, weight] : links_) {
      graph_.add({declared(source), declared(target), weight}, {});
    }
    if (rest.value("directed", json()) == true) {
      graph_.pair_links();
    }
    return graph_.finish();
  }

 private:
  struct NamedLink {
    std::string source;
    std::string target;
    std::optional<std::int64_t> weight;
  };

  bool keeps(int depth, json::parse_event_t event, const json& value) {
    using Parsed = json::parse_event_t;
    constexpr int deepest = 64;
    if (depth > deepest) {
      throw Error(ErrorKind::usage, "this JSON is nested too deeply");
    }
    if (depth == 1 && event == Parsed::key) {
      list_ = value.get<std::string>();
    }
    const bool is_item = depth == 2 && event != Parsed::key && event != Parsed::object_start &&
                         event != Parsed::array_start;
    if (is_item && list_ == "nodes") {
      add_node(value);
    } else if (is_item && (list_ == "links" || list_ == "edges")) {
      add_link(value);
    }
    return !is_item;
  }

  // A tuple, as the nodes of networkx's grids are, is saved as a list.
  static std::string text_of(const json& item, const char* key) {
    const auto found = item.find(key);
    if (found == item.end()) {
      throw Error(ErrorKind::usage, fmt::format("{} has no \"{}\"", cited(item.dump()), key));
    }
    return found->is_string() ? found->get<std::string>() : found->dump();
  }

  void add_node(const json& item) {
    const std::string name = text_of(item, "id");
    if (graph_.has(name)) {
      throw Error(ErrorKind::usage, fmt::format("two nodes have the id {}", cited(name)));
    }
    graph_.node(name, {});
  }

  void add_link(const json& item) {
    check_edge_count(links_.size() / 2);
    const bool has_weight = item.contains("weight") && !item["weight"].is_null();
    links_.push_back({text_of(item, "source"), text_of(item, "target"),
                      NamedGraph::weight_in(has_weight ? text_of(item, "weight") : "", {})});
  }

  NamedGraph::Node declared(const std::string& name) {
    if (!graph_.has(name)) {
      throw Error(ErrorKind::usage,
                  fmt::format("an edge ends at {}, which is not among the nodes", cited(name)));
    }
    return graph_.node(name, {});
  }

  NamedGraph graph_;
  std::vector<NamedLink> links_;
  std::string list_;  // The key that is being read, at the top level.
};

}  // namespace

Graph read_node_link(std::string_view text) {
  try {
    return NodeLinkReader().read(text);
  } catch (const json::exception& error) {
    const std::string_view what = error.what();
    const std::string_view cause = what.substr(what.find(' ') + 1);
    throw Error(ErrorKind::usage, fmt::format("it is not valid JSON: {}",
                                              cause.substr(0, cause.find("; last read"))));
  }
}

}  // namespace ringbound
