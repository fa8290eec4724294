// The answers of a task's functions, by the values that each call has read.
//
// What a function reads next depends only on what it has read so far, so the calls form a tree. A
// record holds one call's values from where it parts from an earlier call, and is found by that
// place and by the value in which the two differ.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/enums.hpp"

namespace ringbound {

struct Judgement {
  bool holds = true;
  std::string text = {};  // Of a failed assertion.
};

class CallMemo {
 public:
  enum class Topic : std::uint32_t {};
  enum class Value : std::uint32_t { unknown };

  struct Reading {
    std::uint32_t position;
    Topic topic;

    bool operator==(const Reading&) const = default;
  };
  using Readings = std::vector<Reading>;  // In order, and each once.

  // How far a ring has been followed: it agrees with an earlier call on what the first `depth`
  // readings are.
  struct Place {
    std::uint64_t edge = 0;
    std::size_t depth = 0;
    const Readings* earlier = nullptr;

    bool is_reached_by(const Readings& readings) const {
      return depth == 0 || &readings == earlier ||
             (readings.size() >= depth &&
              std::equal(readings.data(), readings.data() + depth, earlier->data()));
    }
  };

  static Place root(std::uint32_t function, std::size_t ring_size) {
    return {edge_at(~function, static_cast<std::uint32_t>(ring_size))};
  }

  // If there is no answer, `place` is left where it belongs.
  template <class ValueAt>
  const Judgement* find(Place& place, ValueAt value_at) const {
    for (auto edge = edges_.find(place.edge); edge != edges_.end();
         edge = edges_.find(place.edge)) {
      const std::uint32_t record = edge->second;
      place.earlier = sequences_[words_[record]].get();
      for (std::uint32_t word = record + header_words;; ++word) {
        if (place.depth == place.earlier->size()) {
          return &judgements_[words_[record + 1]];
        }
        const Reading reading = (*place.earlier)[place.depth++];
        const std::uint32_t value = number(value_at(reading.position, reading.topic));
        if (value != words_[word]) {
          place.edge = edge_at(word, value);
          break;
        }
      }
    }
    return nullptr;
  }

  template <class ValueAt>
  void add(const Place& place, const std::shared_ptr<const Readings>& readings,
           const Judgement& judgement, ValueAt value_at) {
    const auto [sequence, is_new] =
        sequence_numbers_.try_emplace(readings.get(), sequences_.size());
    if (is_new) {
      sequences_.push_back(readings);
      other_bytes_ += readings->size() * sizeof(Reading) + bytes_for_an_allocation;
    }
    if (!judgement.holds) {
      judgements_.push_back(judgement);
      other_bytes_ += judgement.text.size() + bytes_for_an_allocation;
    }
    const std::size_t record = words_.size();
    words_.push_back(sequence->second);
    words_.push_back(judgement.holds ? 0 : judgements_.size() - 1);
    for (std::size_t depth = place.depth; depth < readings->size(); ++depth) {
      words_.push_back(number(value_at((*readings)[depth].position, (*readings)[depth].topic)));
    }
    edges_.emplace(place.edge, record);  // Last, since value_at() may throw.
  }

  std::size_t bytes() const {
    return words_.capacity() * sizeof(words_[0]) +
           edges_.capacity() * sizeof(decltype(edges_)::value_type) + other_bytes_;
  }

 private:
  static constexpr std::uint32_t header_words = 2;  // The sequence, and the judgement.
  static constexpr std::size_t bytes_for_an_allocation = 96;

  static std::uint64_t edge_at(std::uint32_t word, std::uint32_t value) {
    return std::uint64_t{word} << 32 | value;
  }

  std::vector<std::uint32_t> words_;  // The records, one after another.
  absl::flat_hash_map<std::uint64_t, std::uint32_t> edges_;
  std::vector<std::shared_ptr<const Readings>> sequences_;
  absl::flat_hash_map<const Readings*, std::uint32_t> sequence_numbers_;
  std::vector<Judgement> judgements_{1};
  std::size_t other_bytes_ = 0;
};

}  // namespace ringbound
