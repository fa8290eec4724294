// The program is built for Linux, and as WebAssembly for the site. The site has one thread, no
// other process, and a size_t of 32 bits. src/web/engine/ stands in for what it lacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>

namespace ringbound {

#ifdef __EMSCRIPTEN__
inline constexpr bool is_in_browser = true;
#else
inline constexpr bool is_in_browser = false;
#endif

// For a count or an index of things in memory. One that does not fit means that the memory is full.
constexpr std::size_t to_size(std::uint64_t count) {
  if (count > std::numeric_limits<std::size_t>::max()) {
    throw std::bad_alloc();
  }
  return static_cast<std::size_t>(count);
}

}  // namespace ringbound
