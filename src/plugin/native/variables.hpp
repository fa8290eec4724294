// The variables that a shared object defines, from its symbol table.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ringbound::native {

// A global, a static or a thread_local that is written at run time, if only to initialise it.
struct Variable {
  std::string symbol;
  std::uint64_t offset = 0;  // In the mapped object, or in its block of thread_locals.
  std::uint64_t size = 0;
  bool is_thread_local = false;

  // The compiler's own flag, which says that a static has been initialised.
  bool is_guard() const { return symbol.starts_with("_ZGV") || symbol == "__tls_guard"; }
};

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct DataLayout {
  // Without those that every file has.
  std::vector<Variable> variables;
  // All that stays writable once the object is loaded. It begins at a page.
  Extent writable;
  // The first values of the thread_locals, and the size of their block.
  Extent thread_image;
  std::uint64_t thread_block_size = 0;
};

// `object` is the whole file, as the linker wrote it.
DataLayout data_layout_of(std::string_view object);

}  // namespace ringbound::native
