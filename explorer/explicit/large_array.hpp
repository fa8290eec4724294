#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

#include "support/platform.hpp"

namespace ringbound {

// Like realloc(), but it throws std::bad_alloc, and a large block is in huge pages. Without them
// random access misses the TLB every time.
void* reallocate_in_huge_pages(void* memory, std::size_t bytes);

// An array of plain values that are not initialised. It grows without a copy, since realloc() moves
// a large block's pages, and a page costs no memory until it is written.
template <class Value>
class LargeArray {
 public:
  explicit LargeArray(std::size_t size) { resize(size); }

  void resize(std::uint64_t size) {
    void* const moved = reallocate_in_huge_pages(values_.get(), to_size(size * sizeof(Value)));
    static_cast<void>(values_.release());
    values_.reset(static_cast<Value*>(moved));
  }

  Value* data() const { return values_.get(); }
  Value& operator[](std::size_t index) const { return data()[index]; }

 private:
  struct Free {
    void operator()(Value* values) const { std::free(values); }
  };

  std::unique_ptr<Value, Free> values_;
};

}  // namespace ringbound
