#include "model/limits.hpp"

#include <unistd.h>

#include <fstream>

namespace ringbound {

bool Limits::has_room_for(std::uint64_t bytes) const {
  if (memory_bytes == unlimited) {
    return true;
  }
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE) + bytes <= memory_bytes;
}

void Limits::reserve(std::uint64_t bytes) {
  constexpr std::uint64_t left_to_the_poll = 1 << 20;
  if (bytes > left_to_the_poll && !has_room_for(bytes)) {
    stop(Stop::memory);
    throw Interruption();
  }
}

}  // namespace ringbound
