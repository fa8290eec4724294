#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "explorer/lemmas/symmetry.hpp"

namespace ringbound {

struct SymmetryRequest {
  static constexpr CommandInfo info{
      "symmetry", "Check that equivalent processes stay in equal states", "hs -n 6 --unoriented"};
  void declare(Options& options);

  AlgorithmOptions algorithm{ViolationKind::asymmetry};
  Instances instances;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
  TraceOptions trace;
};

struct SymmetryAnswer : Answer {
  Instances instances = {};
  SymmetryResult result = {};
};

SymmetryAnswer answer(const SymmetryRequest& request, Limits& limits);

}  // namespace ringbound
