#include "explorer/explicit/large_array.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace ringbound {

void* reallocate_in_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t worthwhile = std::size_t{4} << 20;
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  constexpr std::size_t header = 64;  // At least malloc's.
  // Linux aligns a mapping of whole huge pages, and then it can move them without splitting them.
  const bool is_large = bytes >= worthwhile;
  memory = std::realloc(memory,
                        is_large ? ((bytes + header) / huge_page + 1) * huge_page - header : bytes);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  if (is_large) {
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(memory) % sysconf(_SC_PAGESIZE);
    madvise(static_cast<std::byte*>(memory) - into_page, malloc_usable_size(memory) + into_page,
            MADV_HUGEPAGE);
  }
  return memory;
}

}  // namespace ringbound
