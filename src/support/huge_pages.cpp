#include "support/huge_pages.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace ringbound {

void advise_huge_pages(void* memory) {
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(memory) % sysconf(_SC_PAGESIZE);
  madvise(static_cast<std::byte*>(memory) - into_page, malloc_usable_size(memory) + into_page,
          MADV_HUGEPAGE);
}

void* allocate_in_huge_pages(std::size_t bytes) {
  void* memory = nullptr;
  if (posix_memalign(&memory, huge_page, bytes) != 0) {
    return nullptr;
  }
  advise_huge_pages(memory);
  return memory;
}

}  // namespace ringbound
