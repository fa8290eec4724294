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
  Instances instances;  // Only its ranks and initiators are given.
  std::vector<std::size_t> verified_sizes{2, 3, 4, 5, 6};
  std::vector<std::size_t> searched_sizes{16, 64, 256};
  double check_seconds = 60;  // Of CPU time, for one check.
  double proof_seconds = 0.25;
  std::string python;             // The interpreter of every check.
  Json options = Json::object();  // The keys of the rules and the model, for every request.
  Json search_options = Json::object();

  bool limits_messages() const { return setup.rules.max_messages != unlimited; }
  std::uint64_t allowed_at(std::size_t size) const {
    return setup.rules.on_ring_of(size).max_messages;
  }
};

}  // namespace ringbound
