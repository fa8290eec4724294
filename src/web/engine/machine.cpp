#include "support/machine.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

#include "support/input_file.hpp"
#include "web/engine/host.hpp"

namespace ringbound {

CgroupLimits cgroup_limits(const std::filesystem::path& /*system*/) {
  return {.cores = 1};
}

std::uint64_t available_memory() {
  return static_cast<std::uint64_t>(host::memory_bytes());
}

// WebAssembly's memory never shrinks, so what is free inside it must be left out. To count that
// walks the whole heap, so the count is renewed only now and then, and is meanwhile too low by what
// has been used again. That memory is there already.
std::uint64_t resident_bytes() {
  constexpr int rest_for_each_walk = 50;
  static std::size_t free_bytes = 0;
  static Instant renewal;
  if (const Instant began = Instant::clock::now(); began >= renewal) {
    free_bytes = mallinfo().fordblks;
    const Instant now = Instant::clock::now();
    renewal = now + rest_for_each_walk * (now - began + std::chrono::microseconds(200));
  }
  return *emscripten_get_sbrk_ptr() - free_bytes;
}

std::string program_bytes() {
  return "the site, of " __DATE__ " " __TIME__;
}

std::string written_by(const std::function<void(const std::string&)>& write) {
  const std::string path = "/tmp/written";
  write(path);
  return read_file(path, unlimited);
}

}  // namespace ringbound
