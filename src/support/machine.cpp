#include "support/machine.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "support/input_file.hpp"

namespace ringbound {
namespace {

// "max" and -1 mean no limit, and so does a file that is not there.
std::uint64_t read_limit(std::istream&& file) {
  std::int64_t limit = 0;
  return file >> limit && limit > 0 ? limit : unlimited;
}

void tighten(CgroupLimits& limits, const std::filesystem::path& group) {
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    limits.memory_bytes = std::min(limits.memory_bytes, read_limit(std::ifstream(group / name)));
  }
  std::uint64_t quota = 0;
  std::uint64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    quota = read_limit(std::ifstream(group / "cpu.cfs_quota_us"));
    period = read_limit(std::ifstream(group / "cpu.cfs_period_us"));
  }
  if (quota != unlimited && period > 0) {
    limits.cores = std::min(limits.cores, (quota - 1) / period + 1);
  }
}

}  // namespace

CgroupLimits cgroup_limits(const std::filesystem::path& system) {
  CgroupLimits limits;
  std::ifstream memberships(system / "proc/self/cgroup");
  // Each line is NUMBER:CONTROLLERS:PATH. Version 2 names no controllers, and has no folder for
  // them.
  std::string controllers;
  for (std::string path; memberships.ignore(16, ':') &&
                         std::getline(memberships, controllers, ':') &&
                         std::getline(memberships, path);) {
    std::filesystem::path group = system / "sys/fs/cgroup" / controllers;
    for (const std::filesystem::path& part : std::filesystem::path(path)) {
      tighten(limits, group /= part.relative_path());
    }
  }
  return limits;
}

std::uint64_t available_memory() {
  std::ifstream meminfo("/proc/meminfo");
  std::uint64_t kibibytes = 0;
  for (std::string word; meminfo >> word;) {
    if (word == "MemAvailable:" && meminfo >> kibibytes) {
      return kibibytes * 1024;
    }
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::uint64_t resident_bytes() {
  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

std::string program_bytes() {
  // This link leads to the running program, even after its file has been replaced.
  return read_file("/proc/self/exe", unlimited);
}

std::string written_by(const std::function<void(const std::string&)>& write) {
  // OutputFile refuses a descriptor that closes on exec.
  const Descriptor file(memfd_create("ringbound", 0));
  const std::string path = "/dev/fd/" + std::to_string(file.number());
  write(path);
  return read_file(path, unlimited);
}

}  // namespace ringbound
