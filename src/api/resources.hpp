#pragma once

#include <memory>
#include <optional>

#include "api/options/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

// The options that every command takes.
struct Resources {
  static Resources of(const Json& request);
  void declare(Options& options);

  // Sets the limits, whose clock begins now. Those on threads hold while the result lives.
  std::shared_ptr<void> apply(Limits& limits) const;

  bool wants_json = false;
  std::optional<unsigned> threads;
  std::optional<Seconds> time_limit;
  std::optional<std::uint64_t> memory_limit;
};

}  // namespace ringbound
