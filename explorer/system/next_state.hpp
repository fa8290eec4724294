// The next-state interface. A system gives each configuration as a row of integers, and lists those
// that can follow it. The searches know nothing else of rings, channels or rounds.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

#include "explorer/system/script.hpp"
#include "model/assumption.hpp"
#include "model/growth.hpp"

namespace ringbound {

enum class State : std::uint32_t {};

// Like memcpy(), but a short row takes two moves that overlap, and no call.
inline void copy_row(void* to, const void* from, std::size_t bytes) {
  const auto copy_ends = [&](std::size_t end_bytes) {
    std::memcpy(to, from, end_bytes);
    std::memcpy(static_cast<std::byte*>(to) + bytes - end_bytes,
                static_cast<const std::byte*>(from) + bytes - end_bytes, end_bytes);
  };
  if (bytes >= 8 && bytes <= 16) {
    copy_ends(8);
  } else if (bytes >= 16 && bytes <= 32) {
    copy_ends(16);
  } else {
    std::memcpy(to, from, bytes);
  }
}

// A record is a configuration, then the messages sent on the way to it and, where paths are wanted,
// the state before it.
template <class Index>
class RecordLayout {
 public:
  RecordLayout(std::size_t width, bool has_parent) : width_(width), has_parent_(has_parent) {}

  std::size_t width() const { return width_; }
  std::size_t width_with_sent() const { return width_ + 1; }
  std::size_t length() const { return width_with_sent() + (has_parent_ ? parent_length : 0); }

  std::uint32_t sent(const Index* record) const { return record[width_]; }
  State parent(const Index* record) const {
    State parent{};
    std::memcpy(&parent, record + width_with_sent(), sizeof(parent));
    return parent;
  }
  void label(Index* record, std::uint32_t sent, State parent) const {
    if (static_cast<Index>(sent) != sent) [[unlikely]] {
      throw BrokenAssumption{Assumption::small_numbers};
    }
    record[width_] = sent;
    if (has_parent_) {
      std::memcpy(record + width_with_sent(), &parent, sizeof(parent));
    }
  }

 private:
  static constexpr std::size_t parent_length = 32 / std::numeric_limits<Index>::digits;

  std::size_t width_;
  bool has_parent_;
};

template <class Index>
struct Origin {
  State state;
  const Index* configuration;
  std::uint32_t sent;
};

struct TransitionLabel {
  std::uint32_t sent = 0;
  std::uint32_t events = 1;
  // False for a further outcome of the same action's coins as the transition before.
  bool begins_action = true;
  std::uint64_t cost = 0;  // The setup's.
  // These are set only if the search weighs chances.
  std::uint32_t one_in = 1;  // Given the action, the chance of this outcome is 1 in so many.
  bool fails = false;        // It breaks a rule, and its record says nothing.
  bool is_cut = false;       // What it leads to is not explored.
};

// The records that a system has listed.
template <class Index>
class Successors {
 public:
  explicit Successors(RecordLayout<Index> layout) : layout_(layout) {}

  // A copy of the origin, to be changed and then kept.
  [[gnu::always_inline]] Index* draft(const Origin<Index>& origin) {
    if ((count_ + 1) * layout_.length() > records_.size()) [[unlikely]] {
      records_.resize(2 * (count_ + 1) * layout_.length());
    }
    Index* const next = &records_[count_ * layout_.length()];
    copy_row(next, origin.configuration, layout_.width() * sizeof(Index));
    return next;
  }
  template <bool WithLabel>
  void keep(const Origin<Index>& origin, TransitionLabel label) {
    layout_.label(&records_[count_++ * layout_.length()], origin.sent + label.sent, origin.state);
    if constexpr (WithLabel) {
      labels_.push_back(label);
    }
  }
  // Only for those that were listed without learning.
  void truncate(std::size_t count) { count_ = count; }
  void clear() {
    count_ = 0;
    labels_.clear();
  }

  std::size_t size() const { return count_; }
  const Index* data() const { return records_.data(); }
  const Index* operator[](std::size_t index) const { return &records_[index * layout_.length()]; }
  Index* operator[](std::size_t index) { return &records_[index * layout_.length()]; }
  // Only for those that were listed with learning.
  const TransitionLabel& label(std::size_t index) const { return labels_[index]; }
  TransitionLabel& label(std::size_t index) { return labels_[index]; }

 private:
  RecordLayout<Index> layout_;
  std::vector<Index> records_;
  std::size_t count_ = 0;
  std::vector<TransitionLabel> labels_;
};

enum class Expansion {
  listed,
  needs_learning,
  fails,  // By the transition that would have been listed next, or else by ending here.
  ends,
  cut,
};

// One transition of a path: the successor with that index.
template <class Index>
struct Turn {
  Origin<Index> from;
  std::size_t successor;
};

template <class System, class Index = typename System::Index>
concept NextState = requires(System system, Index* row, Origin<Index> origin,
                             Successors<Index> successors, std::span<const Turn<Index>> path,
                             FieldSizes sizes) {
  { System::steps_in_rounds } -> std::convertible_to<bool>;
  { system.width() } -> std::same_as<std::size_t>;
  system.write_initial(row);
  // With learning it may run handlers and grow its tables. Without, many threads may call it at
  // once, and it answers `needs_learning` for all that is not plain.
  { system.template expand<true>(origin, successors) } -> std::same_as<Expansion>;
  { system.template expand<false>(origin, successors) } -> std::same_as<Expansion>;
  { system.has_ended(row) } -> std::same_as<bool>;
  system.measure(row, sizes);
  // Of a configuration that has ended.
  { system.leaders(row) } -> std::same_as<std::vector<Position>>;
  // The path begins at the initial configuration. Its last turn may be one that fails.
  { system.script_of(path) } -> std::same_as<Script>;
};

}  // namespace ringbound
