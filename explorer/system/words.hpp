#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <span>
#include <vector>

#include "model/ring.hpp"

namespace ringbound {

// An interned message.
enum class Letter : std::uint32_t {};
// An interned sequence of messages: what a channel holds, or what a step sends into one.
enum class Word : std::uint32_t { empty };

// On a graph, one word holds all that a step sends, or all that is on its way to a process. Each
// letter then has a port in its high bits, and a word is in the order of those.
inline constexpr unsigned bits_below_a_port = 21;

constexpr Letter on_port(Letter plain, Port port) {
  return Letter{number(port) << bits_below_a_port | number(plain)};
}
constexpr Port port_in(Letter letter) {
  return static_cast<Port>(number(letter) >> bits_below_a_port);
}
constexpr Letter without_port(Letter letter) {
  return Letter{number(letter) & ((1U << bits_below_a_port) - 1)};
}

// Two 32-bit numbers as one key of a hash map.
template <class High, class Low>
constexpr std::uint64_t pair_key(High high, Low low) {
  return static_cast<std::uint64_t>(high) << 32 | static_cast<std::uint64_t>(low);
}

// Equal sequences are the same Word.
class Words {
 public:
  using Letters = absl::InlinedVector<Letter, 4>;

  explicit Words(Channels channels) : channels_(channels) { intern({}); }

  // Only the empty word is left.
  void clear() { *this = Words(channels_); }
  std::size_t bytes() const {
    return 3 * words_.size() * sizeof(Letters) +
           4 * (joins_.size() + removals_.size()) * sizeof(std::uint64_t);
  }

  Word intern(Letters letters);
  // Of letters that have ports. Those of one port keep their order.
  Word by_port(Letters letters);
  // Lasts until the next new word.
  std::span<const Letter> letters(Word word) const { return words_[number(word)]; }
  std::size_t length(Word word) const { return words_[number(word)].size(); }
  // A channel's contents after a send: sorted, if the channels are unordered.
  Word joined(Word first, Word second, bool have_ports = false);
  Word without(Word word, std::size_t place);

 private:
  Channels channels_;
  std::vector<Letters> words_;
  absl::flat_hash_map<Letters, Word> numbers_;
  absl::flat_hash_map<std::uint64_t, Word> joins_;
  absl::flat_hash_map<std::uint64_t, Word> removals_;
};

}  // namespace ringbound
