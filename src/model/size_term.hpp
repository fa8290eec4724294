#pragma once

#include <utility>

namespace ringbound {

// While one lives, a Python handler that reads an unknown size gets the term with the name 0.
class SizeAsTerm {
 public:
  explicit SizeAsTerm(bool is_wanted) : before_(std::exchange(is_on_, is_wanted)) {}
  SizeAsTerm(const SizeAsTerm&) = delete;
  SizeAsTerm& operator=(const SizeAsTerm&) = delete;
  ~SizeAsTerm() { is_on_ = before_; }

  static bool is_on() { return is_on_; }

 private:
  static inline thread_local bool is_on_ = false;
  bool before_;
};

}  // namespace ringbound
