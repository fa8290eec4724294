#include "explorer/explicit/state_store.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ringbound {
namespace {

constexpr int first_slot_bits = 10;
constexpr std::size_t supply_size = 256;

// Random access to a large block misses the TLB every time, unless its pages are huge.
void* in_huge_pages(void* memory) {
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  constexpr std::size_t worthwhile = std::size_t{8} << 20;
  if (const std::size_t bytes = malloc_usable_size(memory); bytes >= worthwhile) {
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(memory) % sysconf(_SC_PAGESIZE);
    madvise(static_cast<std::byte*>(memory) - into_page, bytes + into_page, MADV_HUGEPAGE);
  }
  return memory;
}

std::uint64_t* empty_slots(std::size_t count) {
  return static_cast<std::uint64_t*>(in_huge_pages(std::calloc(count, sizeof(std::uint64_t))));
}

}  // namespace

StateStore::StateStore(std::size_t key_bytes, std::size_t record_bytes, Limits& limits)
    : key_bytes_(key_bytes),
      record_bytes_(record_bytes),
      limits_(limits),
      shift_(32 - first_slot_bits),
      slots_(empty_slots(slot_count())),
      records_(static_cast<std::byte*>(in_huge_pages(std::malloc(capacity() * record_bytes)))) {}

std::uint32_t StateStore::hash(const void* record) const {
  return static_cast<std::uint32_t>(XXH3_64bits(record, key_bytes_));
}

bool StateStore::refill(Cursor& cursor) {
  std::size_t first = supplied_;
  do {
    if (first + supply_size > capacity()) {
      return false;
    }
  } while (!supplied_.compare_exchange_weak(first, first + supply_size));
  cursor.next = first;
  cursor.end = first + supply_size;
  return true;
}

void StateStore::grow() {
  const std::size_t old_count = slot_count();
  if (shift_ == 0) {
    limits_.stop(Stop::memory);
    throw Interruption();
  }
  limits_.reserve(2 * old_count * sizeof(std::uint64_t));
  std::unique_ptr<std::uint64_t, Free> larger(empty_slots(2 * old_count));
  // realloc() moves a large block's pages without copying them, and new ones cost nothing until
  // used.
  void* records = in_huge_pages(std::realloc(records_.get(), 2 * capacity() * record_bytes_));
  static_cast<void>(records_.release());
  records_.reset(static_cast<std::byte*>(records));
  --shift_;
  for (std::size_t old_index = 0; old_index < old_count; ++old_index) {
    if (const std::uint64_t slot = slots_.get()[old_index]; slot != 0) {
      std::size_t index = slot >> 32 >> shift_;
      while (larger.get()[index] != 0) {
        index = (index + 1) & (slot_count() - 1);
      }
      larger.get()[index] = slot;
    }
  }
  slots_ = std::move(larger);
}

}  // namespace ringbound
