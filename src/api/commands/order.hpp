#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "explorer/lemmas/order.hpp"

namespace ringbound {

struct OrderRequest {
  static constexpr CommandInfo info{
      "order", "Check that order-equivalent ids lead to similar executions", "hs -n 6"};
  void declare(Options& options);

  AlgorithmOptions algorithm{ViolationKind::dissimilar};
  Instances instances;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> budget;
  TraceOptions trace;
};

struct OrderAnswer : Answer {
  Instances instances = {};
  OrderResult result = {};
};

OrderAnswer answer(const OrderRequest& request, Limits& limits);

}  // namespace ringbound
