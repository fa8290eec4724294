#include "api/resources.hpp"

#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <algorithm>

#include "api/options/parse.hpp"
#include "support/machine.hpp"

namespace ringbound {
namespace {

// That of the main thread, so that whether a handler's frame fits does not depend on --threads.
std::size_t stack_bytes() {
  constexpr rlim_t most = 256 << 20;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return to_size(std::min(stack.rlim_cur, most));
}

struct ThreadLimits {
  explicit ThreadLimits(unsigned threads)
      : count(tbb::global_control::max_allowed_parallelism, threads) {}

  tbb::global_control count;
  tbb::global_control stacks{tbb::global_control::thread_stack_size, stack_bytes()};
};

}  // namespace

Resources Resources::of(const Json& request) {
  Resources resources;
  Options options;
  resources.declare(options);
  options.read(request);
  return resources;
}

void Resources::declare(Options& options) {
  constexpr unsigned most_threads = 1024;
  options.group("Output and limits");
  options.toggle("--json", wants_json, "Print the report as one JSON object");
  options.integer("--threads", threads, 1, most_threads, "Threads to use (default: all)");
  options.parsed("--time-limit", "SECONDS", time_limit, parse_seconds, "Stop after this long");
  options.parsed("--memory-limit", "SIZE", memory_limit, parse_bytes,
                 "Stop at this much memory, such as 512M (default: most of what is free)");
}

std::shared_ptr<void> Resources::apply(Limits& limits) const {
  const CgroupLimits cgroup = cgroup_limits();
  limits.threads =
      threads.value_or(std::min<std::uint64_t>(tbb::info::default_concurrency(), cgroup.cores));
  limits.memory_bytes =
      memory_limit.value_or(std::min(available_memory(), cgroup.memory_bytes) / 4 * 3);
  limits.deadline = time_limit ? instant_after(*time_limit) : Instant::max();
  return std::make_shared<ThreadLimits>(limits.threads);
}

}  // namespace ringbound
