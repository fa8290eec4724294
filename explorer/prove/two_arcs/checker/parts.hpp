#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "explorer/prove/two_arcs/certificate.hpp"
#include "model/key.hpp"

namespace ringbound::two_arcs::checking {

struct Rejection {};

inline void check(bool condition) {
  if (!condition) {
    throw Rejection();
  }
}

// A state or a message, taken apart into its ids, its growing integers and all the rest.
struct Parts final : Key {
  struct Integer {
    bool is_known;
    std::int64_t least;
  };

  // With counting, every integer is a number or a term, and goes into `counts`.
  Parts(const Algorithm& algorithm, const Process& process, bool is_counting = false)
      : Key(algorithm) {
    replaces_integers = is_counting;
    add_process(process);
  }
  Parts(const Algorithm& algorithm, const Object& body) : Key(algorithm) { add_message(body); }
  Parts(const Algorithm& algorithm, const MessageView& message, bool is_counting = false)
      : Key(algorithm) {
    replaces_integers = is_counting;
    stored_id(message.origin);
    add_message(message.body);
  }

  void id(RawId value) override {
    Key::id(value == RawId::unset ? value : RawId{});
    ids.push_back(value);
    places.push_back(const_cast<RawId*>(std::exchange(stored_id_, nullptr)));
  }
  std::optional<std::int64_t> growing_integer(std::int64_t value) override {
    Key::unknown_integer(0);
    integers.push_back({true, value});
    return std::nullopt;
  }
  void unknown_integer(std::int64_t least) override {
    Key::unknown_integer(0);
    integers.push_back({false, least});
  }
  abi::Integer replacement(abi::Integer stored) override {
    Key::unknown_integer(1);
    is_in_count_ = true;
    return counts.emplace_back(stored);
  }
  void tag(std::uint64_t kind) override {
    if (!is_in_count_) {
      Key::tag(kind);
    }
  }
  void integer(bool negative, std::uint64_t magnitude) override {
    if (!std::exchange(is_in_count_, false)) {
      Key::integer(negative, magnitude);
    }
  }

  bool has(RawId id) const { return id != RawId::unset && std::ranges::count(ids, id) > 0; }

  std::vector<RawId> ids;
  std::vector<RawId*> places;
  std::vector<Integer> integers;
  std::vector<abi::Integer> counts;

 private:
  bool is_in_count_ = false;  // A count is written after it has been offered for replacement.
};

}  // namespace ringbound::two_arcs::checking
