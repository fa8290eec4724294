#pragma once

#include <string>
#include <vector>

#include "api/answer.hpp"
#include "explorer/verify/merge.hpp"

namespace ringbound {

struct MergeRequest {
  static constexpr CommandInfo info{"merge", "Join the reports of all the shards of a verify",
                                    "shard-*.json"};
  void declare(Options& options);

  std::vector<std::string> paths;
};

// A report of `verify -n N --json`, read back.
struct ShardReport {
  ShardResult result;
  nlohmann::json subject;  // The keys that all the shards of one search have in common.
  nlohmann::json counterexample;
};

struct MergeAnswer {
  std::size_t shards;
  MergedShards merged;
  ShardReport decisive;
};

MergeAnswer answer(const MergeRequest& request, Limits& limits);

}  // namespace ringbound
