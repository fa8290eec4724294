#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "api/searches/worst_search.hpp"

namespace ringbound {

struct WorstRequest {
  static constexpr CommandInfo info{"worst", "Search for the ring and schedule that cost most",
                                    "hs -n 64 --time-limit 5 --trace worst.json"};
  void declare(Options& options);

  AlgorithmOptions algorithm;
  Instances instances;
  std::optional<std::uint64_t> iterations;
  std::optional<bool> in_rounds;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
  TraceOptions trace;
};

struct WorstAnswer : Answer {
  WorstOptions options = {};
  WorstCase found = {};
};

WorstAnswer answer(const WorstRequest& request, Limits& limits);

}  // namespace ringbound
