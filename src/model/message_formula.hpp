#pragma once

#include <cstdint>
#include <string>

namespace ringbound {

// A number of messages for each ring size n: the sum of these terms.
struct MessageBound {
  std::uint64_t n_squared = 0;
  std::uint64_t n_lg_n = 0;  // Times n floor(lg n).
  std::uint64_t n = 0;
};

// A limit on messages that depends on the numbers of processes and of edges. Any thread may use it.
class MessageFormula {
 public:
  virtual ~MessageFormula() = default;

  virtual const std::string& text() const = 0;
  // Throws a usage error if the formula gives no count at that size.
  virtual std::uint64_t at(std::size_t size, std::size_t edges) const = 0;
  // True only if it allows at least as many for every n from 1 on. False if that is not known.
  virtual bool allows(const MessageBound& bound) const = 0;
};

}  // namespace ringbound
