#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "batch/sweep.hpp"

namespace ringbound {

struct SweepRequest {
  static constexpr CommandInfo info{"sweep",
                                    "Compare how the worst cost of several algorithms grows with n",
                                    "lcr hs peterson -n 4..4096 --plot sweep.svg"};
  void declare(Options& options);

  std::vector<std::string> algorithms;
  Sweep sweep;  // With no rows yet.
  std::optional<std::string> csv;
  std::optional<std::string> plot;
  Json passed_on = Json::object();  // To the request of each row.
  // Read here only so that a slip is reported once, and not in every row.
  AlgorithmOptions algorithm;
  Instances instances;  // Only what is about graphs is given.
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
};

struct SweepAnswer {
  Sweep sweep;
  // The files that have been written.
  std::optional<std::string> csv = {};
  std::optional<std::string> plot = {};
};

SweepAnswer answer(const SweepRequest& request, Limits& limits);

}  // namespace ringbound
