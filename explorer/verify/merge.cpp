#include "explorer/verify/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "support/error.hpp"

namespace ringbound {
namespace {

void require_same_search(const ShardResult& first, const ShardResult& other) {
  const auto mismatch = [&](std::string_view what) {
    return Error(ErrorKind::usage, fmt::format("'{}' and '{}' are not shards of one search: {}",
                                               first.name, other.name, what));
  };
  const auto [ours, theirs] = std::ranges::mismatch(first.subject, other.subject);
  if (first.subject != other.subject) {
    throw mismatch(
        fmt::format("they differ in `{}`", (ours != first.subject.end() ? ours : theirs)->first));
  }
  if (first.fingerprint != other.fingerprint) {
    throw mismatch("the algorithm's file, or the version of ringbound, differs");
  }
  if (first.question.shard.count != other.question.shard.count) {
    throw mismatch("they split it into different numbers of shards");
  }
}

void require_whole_shard(const ShardResult& shard) {
  if (shard.holds() && shard.coverage.rings != shard.question.arrangements()) {
    throw Error(
        ErrorKind::file,
        fmt::format("cannot merge '{}': its verdict does not fit what it covers", shard.name));
  }
}

void require_each_once(std::span<const ShardResult> shards) {
  const std::uint64_t count = shards[0].question.shard.count;
  std::map<std::uint64_t, std::string_view> names;
  for (const ShardResult& shard : shards) {
    const auto [known, is_new] = names.emplace(shard.question.shard.index, shard.name);
    if (!is_new) {
      throw Error(ErrorKind::usage, fmt::format("shard {}/{} is repeated: '{}' and '{}'",
                                                known->first, count, known->second, shard.name));
    }
  }
  for (std::uint64_t index = 1; index <= count; ++index) {
    if (!names.contains(index)) {
      throw Error(ErrorKind::usage, fmt::format("shard {}/{} is missing", index, count));
    }
  }
}

Coverage joint_coverage(std::span<const ShardResult> shards, Coverage ShardResult::*part) {
  Coverage coverage;
  bool each_has_histogram = true;
  for (const ShardResult& shard : shards) {
    coverage.add(shard.*part);
    each_has_histogram &= (shard.*part).rings == 0 || !(shard.*part).histogram.empty();
  }
  // The shards' counts add up only if all are of the same id sets.
  if (!each_has_histogram ||
      coverage.rings_in_histogram() !=
          coverage.rings * std::max<std::size_t>(coverage.id_sets.size(), 1)) {
    coverage.histogram.clear();
  }
  return coverage;
}

}  // namespace

MergedShards merge_shards(std::span<const ShardResult> shards) {
  for (const ShardResult& shard : shards) {
    require_whole_shard(shard);
    require_same_search(shards[0], shard);
  }
  require_each_once(shards);
  const auto decisive = std::ranges::min_element(shards, {}, [](const ShardResult& shard) {
    return std::tuple(!shard.violation, shard.holds(), shard.question.shard.index);
  });
  MergedShards merged{static_cast<std::size_t>(decisive - shards.begin()), decisive->question,
                      joint_coverage(shards, &ShardResult::coverage),
                      joint_coverage(shards, &ShardResult::asked_cost)};
  merged.question.shard = {};
  return merged;
}

}  // namespace ringbound
