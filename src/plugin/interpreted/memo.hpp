#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <shared_mutex>
#include <string>

#include "plugin/interpreted/interpreter.hpp"

namespace ringbound::python {

// The child's replies so far, by the request and the answers that led to each. A handler is a
// function of those, and requests hold no ids, so a long run needs the child for few of its steps.
class Memo {
 public:
  static void extend(std::string& key, std::int64_t answer);

  // Null if it is not known.
  std::shared_ptr<const Reply> find(const std::string& key) const;
  // Returns false if a reply differs from the one that is known.
  bool learn(const Conversation& conversation);

 private:
  static constexpr std::size_t most_bytes = 32 << 20;

  mutable std::shared_mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<const Reply>> replies_;
  std::size_t bytes_ = 0;
};

}  // namespace ringbound::python
