// In ordinary pages, random access to a large block misses the TLB every time, and the first write
// to each 4 KB is a fault.
#pragma once

#include <cstddef>

namespace ringbound {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;
inline constexpr std::size_t least_block_for_huge_pages = 2 * huge_page;

// For a block from malloc().
void advise_huge_pages(void* memory);
// Like malloc(), but the block begins with a huge page.
void* allocate_in_huge_pages(std::size_t bytes);

}  // namespace ringbound
