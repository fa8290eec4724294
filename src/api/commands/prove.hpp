#pragma once

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "api/searches/proof_search.hpp"

namespace ringbound {

struct ProveRequest {
  static constexpr CommandInfo info{"prove", "Prove the algorithm correct on rings of every size",
                                    "hs --only two-leaders --channels unordered"};
  void declare(Options& options);

  AlgorithmOptions algorithm;
  Channels channels = Channels::fifo;
  Seconds patience{7};
  TraceOptions trace;
};

struct ProveAnswer : Answer {
  Channels channels = Channels::fifo;
  ProveResult result = {};
};

ProveAnswer answer(const ProveRequest& request, Limits& limits);

}  // namespace ringbound
