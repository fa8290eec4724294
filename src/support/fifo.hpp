#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace ringbound {

// A queue in a circular buffer. Unlike std::deque it allocates nothing while empty, which matters
// with one on each of a million channels. Items that were popped stay until they are overwritten.
template <class T>
class Fifo {
 public:
  bool empty() const { return head_ == tail_; }
  std::size_t size() const { return tail_ - head_; }
  // How many have entered it, and how many have left it.
  std::size_t pushed() const { return tail_; }
  std::size_t popped() const { return head_; }
  T& operator[](std::size_t index) { return slots_[(head_ + index) & mask_]; }
  const T& operator[](std::size_t index) const { return slots_[(head_ + index) & mask_]; }

  void push(T&& item) { push_in_place() = std::move(item); }
  // Saves a move. The caller must overwrite the item.
  T& push_in_place() {
    if (size() == capacity_) [[unlikely]] {
      move_to(capacity_ == 0 ? 1 : 2 * capacity_);
    }
    return slots_[tail_++ & mask_];
  }

  T pop() { return std::move(pop_in_place()); }
  // Saves a move. The item lasts until the next push.
  T& pop_in_place() { return slots_[head_++ & mask_]; }

  // The newest items, in the two pieces in which they lie.
  std::array<std::span<const T>, 2> last(std::size_t count) const {
    const std::size_t first = (tail_ - count) & mask_;
    const std::size_t before_the_end = std::min(count, capacity_ - first);
    return {{{slots_.data() + first, before_the_end}, {slots_.data(), count - before_the_end}}};
  }

  // Asks once of each of the newest so many, and keeps the order of the rest.
  template <class Predicate>
  void erase_if(Predicate is_erased, std::size_t among_newest = SIZE_MAX) {
    std::size_t kept = size() - std::min(among_newest, size());
    for (std::size_t index = kept; index < size(); ++index) {
      if (!is_erased((*this)[index]) && kept++ != index) {
        (*this)[kept - 1] = std::move((*this)[index]);
      }
    }
    tail_ = head_ + kept;
  }

  void clear() { head_ = tail_; }

  // A queue goes round its whole buffer, so a short one in a large buffer keeps leaving the cache.
  void shrink_for(std::size_t expected) {
    constexpr std::size_t always_cached = 1024;
    if (capacity_ > always_cached && std::max(expected, size()) < capacity_ / 8) [[unlikely]] {
      move_to(capacity_ / 4);
    }
  }

  // These must be inlined, or GCC drops the calls as ones that have no effect.
  [[gnu::always_inline]] void prefetch_oldest() const {
    __builtin_prefetch(slots_.data() + (head_ & mask_));
  }
  [[gnu::always_inline]] void prefetch_next_free() const {
    __builtin_prefetch(slots_.data() + (tail_ & mask_));
  }

 private:
  [[gnu::noinline]] void move_to(std::size_t capacity) {
    std::vector<T> slots(capacity);
    for (std::size_t index = 0; index < size(); ++index) {
      slots[(head_ + index) & (capacity - 1)] = std::move((*this)[index]);
    }
    slots_ = std::move(slots);
    capacity_ = slots_.size();
    mask_ = capacity_ - 1;
  }

  std::vector<T> slots_;
  std::size_t capacity_ = 0;
  std::size_t mask_ = 0;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace ringbound
