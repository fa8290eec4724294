#include "explorer/explicit/state_store.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ringbound {
namespace {

constexpr std::size_t first_slot_count = 1 << 10;
constexpr std::size_t most_slots = std::size_t{1} << (is_in_browser ? 28 : 32);
// From here on memory matters more than the time to grow, and the table grows by a half.
constexpr std::size_t doubles_below = 1 << 21;
constexpr std::size_t supply_size = 256;
constexpr std::size_t slots_for_each_recent = 8;

std::size_t recent_count(std::size_t slot_count) {
  return slot_count / slots_for_each_recent + 1;
}

// The sizes are those of short rows, whose hash and comparison take a few instructions.
template <class Work>
auto with_key_bytes(std::size_t bytes, Work work) {
  switch (bytes) {
    case 8:
      return work(std::integral_constant<std::size_t, 8>());
    case 10:
      return work(std::integral_constant<std::size_t, 10>());
    case 12:
      return work(std::integral_constant<std::size_t, 12>());
    default:
      return work(std::integral_constant<std::size_t, 0>());
  }
}

}  // namespace

StateStore::StateStore(const void* initial, std::size_t key_bytes, std::size_t record_bytes,
                       Limits& limits)
    : key_bytes_(key_bytes),
      record_bytes_(record_bytes),
      limits_(limits),
      slot_count_(first_slot_count),
      slots_(slot_count_),
      recent_(recent_count(slot_count_)),
      records_(capacity() * record_bytes) {
  clear_slots();
  insert(initial);
}

template <std::size_t KeyBytes>
[[gnu::flatten]] std::uint64_t StateStore::hash_of(const void* record) const {
  return XXH3_64bits(record, KeyBytes == 0 ? key_bytes_ : KeyBytes);
}

template <std::size_t KeyBytes>
bool StateStore::has_key(State state, const void* record) const {
  return std::memcmp((*this)[state], record, KeyBytes == 0 ? key_bytes_ : KeyBytes) == 0;
}

template <std::size_t KeyBytes>
[[gnu::always_inline]] inline std::optional<StateStore::Insertion> StateStore::find_or_add(
    const void* record, std::uint64_t hash, Cursor& cursor) {
  for (std::size_t index = home_of(hash);; index = after(index)) {
    const std::atomic_ref<std::uint32_t> slot(slots_[index]);
    std::uint32_t seen = slot.load(std::memory_order_acquire);
    if (seen == 0) {
      if (cursor.next_ == cursor.end_ && !refill(cursor)) {
        return std::nullopt;
      }
      copy_row(&records_[cursor.next_ * record_bytes_], record, record_bytes_);
      if (slot.compare_exchange_strong(seen, slot_for(hash, cursor.next_))) {
        return Insertion{State{cursor.next_++}, true};
      }
    }
    if (may_hold(seen, hash) && has_key<KeyBytes>(state_in(seen), record)) {
      return Insertion{state_in(seen), false};
    }
  }
}

// Each pass starts to fetch from memory all that the next one reads. The first three have
// arithmetic in place of branches, which could not be predicted.
template <std::size_t KeyBytes>
bool StateStore::insert_batch(const std::byte* records, std::size_t count, Cursor& cursor,
                              std::vector<State>& found) {
  cursor.states_.resize(count);
  cursor.lookups_.resize(std::max(count, cursor.lookups_.size()));
  Cursor::Lookup* const lookups = cursor.lookups_.data();
  State* const states = cursor.states_.data();
  const auto record_at = [&](std::size_t index) { return records + index * record_bytes_; };
  const auto recent_at = [&](std::size_t home) { return &recent_[home / slots_for_each_recent]; };
  for (std::uint32_t index = 0; index < count; ++index) {
    const std::uint64_t hash = hash_of<KeyBytes>(record_at(index));
    lookups[index] = {hash, static_cast<std::uint32_t>(home_of(hash)), index};
    __builtin_prefetch(recent_at(lookups[index].home));
  }
  for (const auto [hash, home, index] : std::span(lookups, count)) {
    const std::uint32_t slot = std::atomic_ref(*recent_at(home)).load(std::memory_order_acquire);
    const std::uint32_t is_likely = may_hold(slot, hash) ? 1 : 0;
    states[index] = State{number(state_in(slot)) * is_likely};
    __builtin_prefetch((*this)[states[index]]);
    __builtin_prefetch(&slots_[home * (1 - is_likely)]);
  }
  std::size_t unsettled = 0;
  for (std::size_t index = 0; index < count; ++index) {
    lookups[unsettled] = lookups[index];
    unsettled += has_key<KeyBytes>(states[index], record_at(index)) ? 0 : 1;
  }
  for (const auto [hash, home, index] : std::span(lookups, unsettled)) {
    const auto insertion = find_or_add<KeyBytes>(record_at(index), hash, cursor);
    if (!insertion) {
      return false;
    }
    states[index] = insertion->state;
    std::atomic_ref(*recent_at(home))
        .store(slot_for(hash, number(insertion->state)), std::memory_order_release);
    if (insertion->is_new) {
      found.push_back(insertion->state);
    }
  }
  return true;
}

bool StateStore::insert_all(const void* records, std::size_t count, Cursor& cursor,
                            std::vector<State>& found) {
  return with_key_bytes(key_bytes_, [&](auto bytes) {
    return insert_batch<bytes()>(static_cast<const std::byte*>(records), count, cursor, found);
  });
}

StateStore::Insertion StateStore::insert(const void* record) {
  return with_key_bytes(key_bytes_, [&](auto bytes) {
    const std::uint64_t hash = hash_of<bytes()>(record);
    for (;; grow()) {
      if (const auto insertion = find_or_add<bytes()>(record, hash, first_cursor())) {
        return *insertion;
      }
    }
  });
}

bool StateStore::refill(Cursor& cursor) {
  std::size_t first = supplied_;
  do {
    if (first + supply_size > capacity()) {
      return false;
    }
  } while (!supplied_.compare_exchange_weak(first, first + supply_size));
  cursor.next_ = first;
  cursor.end_ = first + supply_size;
  return true;
}

std::vector<bool> StateStore::numbers_in_use() const {
  std::vector<bool> is_in_use(end(), true);
  for (const Cursor& cursor : cursors_) {
    std::fill(is_in_use.begin() + cursor.next_, is_in_use.begin() + cursor.end_, false);
  }
  return is_in_use;
}

void StateStore::clear_slots() {
  std::fill_n(slots_.data(), slot_count_, 0);
  std::fill_n(recent_.data(), recent_count(slot_count_), slot_for(0, 0));
  hash_mask_ = static_cast<std::uint32_t>(~std::uint64_t{0} << std::bit_width(capacity()));
}

template <std::size_t KeyBytes>
void StateStore::enter_again(std::size_t first, std::size_t last,
                             const std::vector<bool>& is_in_use) {
  constexpr std::size_t fetched_ahead = 32;
  std::array<std::uint64_t, fetched_ahead> hashes{};
  for (std::size_t ahead = first; ahead < last + fetched_ahead; ++ahead) {
    std::uint64_t& hash = hashes[ahead % fetched_ahead];
    if (ahead >= first + fetched_ahead && is_in_use[ahead - fetched_ahead]) {
      for (std::size_t index = home_of(hash);; index = after(index)) {
        const std::atomic_ref<std::uint32_t> slot(slots_[index]);
        std::uint32_t seen = slot.load(std::memory_order_relaxed);
        if (seen == 0 &&
            slot.compare_exchange_strong(seen, slot_for(hash, ahead - fetched_ahead))) {
          break;
        }
      }
    }
    if (ahead < last && is_in_use[ahead]) {
      hash = hash_of<KeyBytes>(&records_[ahead * record_bytes_]);
      __builtin_prefetch(&slots_[home_of(hash)], 1);
    }
  }
}

// The table is filled afresh from the records, so there are never two.
void StateStore::grow() {
  if (slot_count_ == most_slots) {
    limits_.stop(Stop::memory);
    throw Interruption();
  }
  const std::size_t added = std::min(slot_count_ < doubles_below ? slot_count_ : slot_count_ / 2,
                                     most_slots - slot_count_);
  limits_.reserve((added + recent_count(added)) * sizeof(std::uint32_t));
  slots_.resize(slot_count_ + added);
  recent_.resize(recent_count(slot_count_ + added));
  records_.resize(std::uint64_t{slot_count_ + added} * record_bytes_);
  slot_count_ += added;
  clear_slots();
  const std::vector<bool> is_in_use = numbers_in_use();
  const auto enter = [&](const tbb::blocked_range<std::size_t>& part) {
    with_key_bytes(key_bytes_,
                   [&](auto bytes) { enter_again<bytes()>(part.begin(), part.end(), is_in_use); });
  };
  const tbb::blocked_range<std::size_t> all(0, end(), 1 << 15);
  // A store with one cursor belongs to a search that may use only one thread.
  if (cursors_.size() == 1) {
    enter(all);
  } else {
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(all, enter); });
  }
}

}  // namespace ringbound
