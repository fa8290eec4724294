// What only the system can tell or do. The site has its own, in web/engine/machine.cpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "support/limits.hpp"

namespace ringbound {

struct CgroupLimits {
  std::uint64_t cores = unlimited;  // The CPU quota, rounded up.
  std::uint64_t memory_bytes = unlimited;
};

// The tightest limits from this process's cgroups up to the root, in either version of cgroups.
// `system` is the folder that holds proc/ and sys/.
CgroupLimits cgroup_limits(const std::filesystem::path& system = "/");

// What the machine has free.
std::uint64_t available_memory();
// What this process holds of it.
std::uint64_t resident_bytes();

// Bytes that differ between any two builds of this program.
std::string program_bytes();

// What `write` puts in the file whose path it is given. That file is on no disk.
std::string written_by(const std::function<void(const std::string&)>& write);

}  // namespace ringbound
