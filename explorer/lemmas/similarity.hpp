// The two statements on order equivalence, each for the round that was played last. Where one
// fails, parts() returns true and sets the dissimilarity and the violation of the run.
#pragma once

#include <optional>
#include <vector>

#include "explorer/lemmas/order.hpp"

namespace ringbound {

// Writes a state of another ring as if its ids were those of the same rank in the original.
class RenamingKey final : public Key {
 public:
  RenamingKey(const Algorithm& algorithm, std::span<const RawId> ids,
              std::span<const RawId> original_ids);

  RawId rename(RawId id) const;
  void id(RawId value) override { Key::id(rename(value)); }

 private:
  std::vector<std::pair<RawId, RawId>> originals_;  // Sorted.
};

// Holds the original execution against those on order-equivalent rings.
class RingComparison {
 public:
  explicit RingComparison(const WatchedRounds& original);

  void add(const WatchedRounds& copy);
  bool parts(Round round, OrderRun& run);

 private:
  struct Copy {
    const WatchedRounds& rounds;
    RenamingKey key;
  };

  void write_original(Position position);
  bool differs(Copy& copy, Position position) const;
  void describe(const Copy& copy, Position position, Round round, OrderRun& run) const;

  const WatchedRounds& original_;
  Key key_;
  std::vector<Copy> copies_;
};

// Holds the processes of one execution against those with order-equivalent neighbourhoods.
class NeighbourhoodComparison {
 public:
  explicit NeighbourhoodComparison(const WatchedRounds& rounds);

  // Also notes the round if it is active.
  bool parts(Round round, OrderRun& run);

 private:
  void describe(Position first, Position second, Round round, OrderRun& run) const;

  const WatchedRounds& rounds_;
  Neighbourhoods neighbourhoods_;
  std::vector<Position> twins_;
  std::uint64_t sent_before_ = 0;
};

}  // namespace ringbound
