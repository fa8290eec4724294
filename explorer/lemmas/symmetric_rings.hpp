#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/ring.hpp"

namespace ringbound {

enum class Orientation { oriented, unoriented };

// Every ring of one size that has a symmetry, one for each isomorphism class, with ids up to their
// order. A ring is a word whose letters give an id and whether the ports are swapped. A symmetry
// keeps ports, so it moves every process: it is a rotation, and the word repeats a shorter one, or
// a reflection in the middle of two edges, and the word is one half followed by its mirror image.
// The anonymous, oriented ring comes first.
class SymmetricRings {
 public:
  // Throws a usage error if there would be too many.
  SymmetricRings(std::size_t size, Orientation orientation);

  std::optional<Ring> next();

 private:
  using Word = std::vector<std::uint8_t>;  // Twice the rank of the id, plus 1 if swapped.

  struct Family {
    std::size_t length;  // Of the pattern.
    bool is_mirrored;
  };

  void begin_family();
  bool advance_pattern();
  bool advance_blocks();
  // Turns the pattern into the ring's shortest period. Returns whether it stands for its class.
  bool complete(Word& word) const;
  Ring ring_of(const Word& period) const;

  std::size_t size_;
  Orientation orientation_;
  std::vector<Family> families_;  // Those that are left, the current one last.
  // The pattern: a partition of its places into blocks of equal ids, each block's rank, and a bit
  // for each place that is swapped.
  Word blocks_;
  Word ranks_;
  std::uint32_t swaps_ = 0;
};

// One ring of ids: as it is or, if unoriented, with its ports swapped in every possible way.
class PortChoices {
 public:
  // Throws a usage error if there would be too many.
  PortChoices(std::vector<RawId> ids, Orientation orientation);

  std::optional<Ring> next();

 private:
  std::vector<RawId> ids_;
  std::uint64_t swaps_ = 0;
  std::uint64_t choices_ = 1;
};

}  // namespace ringbound
