#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "explorer/explicit/large_array.hpp"
#include "explorer/system/next_state.hpp"
#include "support/limits.hpp"

namespace ringbound {

// An exact set of records of one size, which many threads may fill at once. A record is a key and
// then a payload. A slot of the table has 32 bits: a record's number, and in the bits that this
// leaves a part of its hash, so that a record that does not match is rarely read.
class StateStore {
 public:
  struct Insertion {
    State state;
    bool is_new;
  };

  // What one thread keeps for itself.
  class alignas(64) Cursor {
   public:
    // The states of the records that it was last given, in their order.
    std::span<const State> states() const { return states_; }

   private:
    friend class StateStore;
    struct Lookup {
      std::uint64_t hash;
      std::uint32_t home;
      std::uint32_t index;
    };

    // Its supply of numbers for new states. What is left of it stays unused.
    std::uint32_t next_ = 0;
    std::uint32_t end_ = 0;
    std::vector<Lookup> lookups_;
    std::vector<State> states_;
  };

  // The record becomes state 0.
  StateStore(const void* initial, std::size_t key_bytes, std::size_t record_bytes, Limits& limits);

  // While there is only this one, states are numbered in a row.
  Cursor& first_cursor() { return cursors_.front(); }
  // No other thread may be using the store.
  Cursor& add_cursor() { return cursors_.emplace_back(); }

  // Stores records that lie in a row, and appends the states that are new to `found`, in order.
  // Returns false if the store must grow first. Storing the same records again does no harm.
  bool insert_all(const void* records, std::size_t count, Cursor& cursor,
                  std::vector<State>& found);
  // Grows the store if it must, so no other thread may be using it.
  Insertion insert(const void* record);

  // Lasts until the store grows.
  const void* operator[](State state) const { return &records_[number(state) * record_bytes_]; }
  // One past the highest number that has been supplied.
  std::size_t end() const { return supplied_; }
  std::size_t room() const { return capacity() - supplied_; }
  // For each number before end(), whether a state has it.
  std::vector<bool> numbers_in_use() const;

  // No other thread may be using the store. Throws Interruption at the memory limit.
  void grow();

 private:
  // `KeyBytes` is the size of a key, for the compiler to know, or else 0.
  template <std::size_t KeyBytes>
  std::uint64_t hash_of(const void* record) const;
  template <std::size_t KeyBytes>
  bool has_key(State state, const void* record) const;
  template <std::size_t KeyBytes>
  std::optional<Insertion> find_or_add(const void* record, std::uint64_t hash, Cursor& cursor);
  template <std::size_t KeyBytes>
  bool insert_batch(const std::byte* records, std::size_t count, Cursor& cursor,
                    std::vector<State>& found);
  template <std::size_t KeyBytes>
  void enter_again(std::size_t first, std::size_t last, const std::vector<bool>& is_in_use);

  std::size_t capacity() const { return slot_count_ / 5 * 4; }
  std::size_t home_of(std::uint64_t hash) const { return (hash >> 32) * slot_count_ >> 32; }
  std::size_t after(std::size_t index) const { return index + 1 == slot_count_ ? 0 : index + 1; }
  std::uint32_t slot_for(std::uint64_t hash, std::uint32_t state) const {
    return (hash & hash_mask_) | (state + 1);
  }
  State state_in(std::uint32_t slot) const { return State{(slot & ~hash_mask_) - 1}; }
  bool may_hold(std::uint32_t slot, std::uint64_t hash) const {
    return ((slot ^ hash) & hash_mask_) == 0;
  }
  void clear_slots();
  bool refill(Cursor& cursor);

  std::size_t key_bytes_;
  std::size_t record_bytes_;
  Limits& limits_;
  std::size_t slot_count_;
  std::uint32_t hash_mask_ = 0;  // The bits of a slot that no number needs.
  LargeArray<std::uint32_t> slots_;
  // For every few slots, a copy of the one that was last needed, and at first that of state 0. Most
  // repeats are in one level of the search. They are found here, which the cache can hold.
  LargeArray<std::uint32_t> recent_;
  LargeArray<std::byte> records_;
  std::deque<Cursor> cursors_{1};
  alignas(64) std::atomic<std::size_t> supplied_ = 0;
};

}  // namespace ringbound
