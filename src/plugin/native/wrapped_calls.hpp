// The library functions that a user's file gets from this program instead.
#pragma once

#include <cstddef>
#include <string>

namespace ringbound::native {

// The compiler's flag that has the linker send their calls here.
std::string wrapping_flag();

// How compiled code finds a thread_local.
struct ThreadLocalIndex {
  std::size_t module;
  std::size_t offset;
};
extern "C" void* __tls_get_addr(ThreadLocalIndex* index);  // NOLINT(bugprone-reserved-identifier)

}  // namespace ringbound::native
