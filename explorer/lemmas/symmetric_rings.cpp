#include "explorer/lemmas/symmetric_rings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <compare>
#include <numeric>

#include "support/error.hpp"

namespace ringbound {
namespace {

// Each of these allows about 2 * 10^9 rings.
constexpr std::size_t longest_oriented_pattern = 12;
constexpr std::size_t longest_unoriented_pattern = 9;
constexpr std::size_t most_free_ports = 30;

// Compares the word with the one that `letter_at` spells.
template <class LetterAt>
std::strong_ordering compare_word(const std::vector<std::uint8_t>& word, LetterAt letter_at) {
  for (std::size_t place = 0; place < word.size(); ++place) {
    if (const int other = letter_at(place); word[place] != other) {
      return word[place] <=> other;
    }
  }
  return std::strong_ordering::equal;
}

// With the word read backwards from `first`, which swaps every process's ports.
std::strong_ordering compare_with_mirror(const std::vector<std::uint8_t>& word, std::size_t first) {
  return compare_word(word, [&](std::size_t place) {
    return word[(first + word.size() - place) % word.size()] ^ 1;
  });
}

std::strong_ordering compare_with_rotation(const std::vector<std::uint8_t>& word,
                                           std::size_t first) {
  return compare_word(word, [&](std::size_t place) { return word[(first + place) % word.size()]; });
}

}  // namespace

SymmetricRings::SymmetricRings(std::size_t size, Orientation orientation)
    : size_(size), orientation_(orientation) {
  const bool is_oriented = orientation == Orientation::oriented;
  const std::size_t longest = is_oriented ? longest_oriented_pattern : longest_unoriented_pattern;
  if (!is_oriented && size % 2 == 0) {
    families_.push_back({size / 2, true});
  }
  for (std::size_t length = size / 2; length > 0; --length) {
    if (size % length != 0) {
      continue;
    }
    if (length > longest) {
      throw Error(ErrorKind::usage,
                  fmt::format("a ring of {} can repeat a pattern of {} ids, and all patterns are "
                              "tried only up to {}; take a smaller ring, or one ring with --ids",
                              size, length, longest));
    }
    families_.push_back({length, false});
  }
  begin_family();
}

std::optional<Ring> SymmetricRings::next() {
  Word word;
  while (!families_.empty()) {
    word.resize(blocks_.size());
    for (std::size_t place = 0; place < word.size(); ++place) {
      word[place] = 2 * ranks_[blocks_[place]] + (swaps_ >> place & 1U);
    }
    const bool stands_for_class = complete(word);
    if (!advance_pattern()) {
      families_.pop_back();
      begin_family();
    }
    if (stands_for_class) {
      return ring_of(word);
    }
  }
  return std::nullopt;
}

void SymmetricRings::begin_family() {
  blocks_.assign(families_.empty() ? 0 : families_.back().length, 0);
  ranks_ = {0};
}

bool SymmetricRings::advance_pattern() {
  if (orientation_ == Orientation::unoriented && ++swaps_ < 1U << blocks_.size()) {
    return true;
  }
  swaps_ = 0;
  // The least rotation of a period begins with the smallest id.
  const auto first_free = ranks_.begin() + (families_.back().is_mirrored ? 0 : 1);
  return std::next_permutation(first_free, ranks_.end()) || advance_blocks();
}

// Blocks are numbered as they first appear, so a place may have at most one more than all before.
bool SymmetricRings::advance_blocks() {
  for (auto place = blocks_.end() - 1; place != blocks_.begin(); --place) {
    if (*place <= *std::max_element(blocks_.begin(), place)) {
      ++*place;
      ranks_.resize(std::ranges::max(blocks_) + 1);
      std::iota(ranks_.begin(), ranks_.end(), 0);
      return true;
    }
    *place = 0;
  }
  return false;
}

bool SymmetricRings::complete(Word& word) const {
  const std::size_t length = word.size();
  if (families_.back().is_mirrored) {
    // The same ring comes from its other half, and one that also has a rotation has come before.
    bool is_new = std::is_lt(compare_with_mirror(word, length - 1));
    for (std::size_t place = length; place-- > 0;) {
      word.push_back(word[place] ^ 1U);
    }
    for (std::size_t first = 1; is_new && first < length; ++first) {
      is_new = std::is_neq(compare_with_rotation(word, first));
    }
    return is_new;
  }
  for (std::size_t first = 0; first < length; ++first) {
    if ((first != 0 && std::is_gteq(compare_with_rotation(word, first))) ||
        (orientation_ == Orientation::unoriented && std::is_gt(compare_with_mirror(word, first)))) {
      return false;
    }
  }
  return true;
}

Ring SymmetricRings::ring_of(const Word& period) const {
  Ring ring{std::vector<RawId>(size_)};
  for (std::size_t index = 0; index < size_; ++index) {
    const std::uint8_t letter = period[index % period.size()];
    ring.ids[index] = RawId{letter / 2U + 1};
    if (letter % 2 != 0) {
      ring.swapped.resize(size_);
      ring.swapped[index] = true;
    }
  }
  return ring;
}

PortChoices::PortChoices(std::vector<RawId> ids, Orientation orientation) : ids_(std::move(ids)) {
  if (orientation == Orientation::oriented) {
    return;
  }
  if (ids_.size() > most_free_ports) {
    throw Error(ErrorKind::usage,
                fmt::format("--unoriented tries all 2^n ways to swap ports, so it takes at most {} "
                            "ids, not {}",
                            most_free_ports, ids_.size()));
  }
  choices_ <<= ids_.size();
}

std::optional<Ring> PortChoices::next() {
  if (swaps_ == choices_) {
    return std::nullopt;
  }
  Ring ring{ids_};
  for (std::size_t index = 0; swaps_ != 0 && index < ids_.size(); ++index) {
    ring.swapped.push_back((swaps_ >> index & 1U) != 0);
  }
  ++swaps_;
  return ring;
}

}  // namespace ringbound
