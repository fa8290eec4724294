// Joins the shards of one search. Each arrangement lies in exactly one shard, so the whole holds if
// all shards are of the same search, each is there once, and each holds of all its arrangements.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "explorer/verify/coverage.hpp"
#include "explorer/verify/question.hpp"

namespace ringbound {

struct ShardResult {
  std::string name;  // For messages.
  Question question;
  // All that defines the search, such as the algorithm and its rules, as names and values.
  std::vector<std::pair<std::string, std::string>> subject;
  std::string fingerprint;  // Of the program and the algorithm's code.
  Coverage coverage;
  Coverage asked_cost;
  std::optional<Violation> violation;
  Stop stopped_by = Stop::none;

  bool holds() const { return !violation && stopped_by == Stop::none; }
};

struct MergedShards {
  // The shard whose verdict is that of the whole: the first that is violated, or else the first
  // that was stopped. It is an index into the shards as they were given.
  std::size_t decisive = 0;
  Question question;
  Coverage coverage;
  Coverage asked_cost;
};

// Throws if the shards, of which there must be at least one, are not exactly those of one search.
MergedShards merge_shards(std::span<const ShardResult> shards);

}  // namespace ringbound
