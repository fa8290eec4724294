#pragma once

#include <cstdint>
#include <string_view>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ringbound {

// For a hash that stands for the bytes themselves. In the browser, std::hash has only 32 bits.
inline std::uint64_t wide_hash(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace ringbound
