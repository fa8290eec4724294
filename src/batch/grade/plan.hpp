#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "batch/grade/assignment.hpp"
#include "batch/job.hpp"
#include "model/instances.hpp"
#include "model/setup.hpp"

namespace ringbound {

// What each submission is asked to do, and how hard that is checked.
struct GradingPlan {
  std::optional<Assignment> assignment;  // Its checks take the place of the usual three.
  bool is_one_student = false;           // Whether all the files are one hand-in.
  Setup setup;                           // With no algorithm.
  Channels channels = Channels::fifo;
  bool unoriented = false;
  Instances instances;  // Only its ranks, its initiators and what is about graphs are given.
  std::vector<std::size_t> verified_sizes{2, 3, 4, 5, 6};
  std::vector<std::size_t> searched_sizes{16, 64, 256};
  double check_seconds = 60;  // Of CPU time, for one check.
  double proof_seconds = 0.25;
  std::string python;             // The interpreter of every check.
  Json options = Json::object();  // The keys of the rules and the model, for every request.
  std::optional<std::string> graph_file;
  Json search_options = Json::object();

  bool limits_messages() const { return setup.rules.max_messages != unlimited; }
  std::string_view noun() const { return instances.graphs ? "graph" : "ring"; }
  // These two give none in a class of graphs, where a formula may allow each graph another number.
  std::optional<std::size_t> edges_at(std::size_t size) const {
    const std::shared_ptr<const GraphSource>& graphs = instances.graphs;
    if (graphs && graphs->is_class && setup.rules.message_formula) {
      return std::nullopt;
    }
    return graphs ? graphs->draw(size, 0)->edges.size() : size;
  }
  std::optional<std::uint64_t> allowed_at(std::size_t size) const {
    const std::optional<std::size_t> edges = edges_at(size);
    return edges ? std::optional(setup.rules.on_network_of(size, *edges).max_messages)
                 : std::nullopt;
  }
};

}  // namespace ringbound
