#include "explorer/explicit/large_array.hpp"

#include <new>

#include "support/huge_pages.hpp"

namespace ringbound {

void* reallocate_in_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t header = 64;  // At least malloc's.
  // Linux aligns a mapping of whole huge pages, and then it can move them without splitting them.
  const bool is_large = bytes >= least_block_for_huge_pages;
  memory = std::realloc(memory,
                        is_large ? ((bytes + header) / huge_page + 1) * huge_page - header : bytes);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  if (is_large) {
    advise_huge_pages(memory);
  }
  return memory;
}

}  // namespace ringbound
