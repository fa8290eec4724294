#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <ringbound/abi/interface.hpp>

#include "plugin/native/globals.hpp"
#include "plugin/options.hpp"
#include "support/limits.hpp"

namespace ringbound::native {

struct SourceLine {
  std::string file;
  std::uint64_t line = 0;  // 0 if it is not known.
};

// A user's file, compiled and mapped. It stays mapped to the end, since states point into it. What
// is mapped is a copy in memory, so nothing that happens to the cache can reach it.
class Library {
 public:
  // Runs none of the file's code.
  Library(std::string file, const PluginOptions& options, const Limits& limits);

  const std::string& file() const { return file_; }
  const std::string& source_digest() const { return source_digest_; }
  bool is_for_search() const { return is_for_search_; }
  bool has_globals() const { return has_globals_; }
  // Null if they are not watched, or if the file has none.
  Globals* globals() const { return globals_; }
  // The loader's number for the file's block of thread_locals.
  std::size_t thread_module() const { return thread_module_; }
  // Puts back this thread's own block, and returns whether it had changed. Only code that has gone
  // round the wrapped call writes there.
  bool undo_unseen_writes() const;
  // Runs the static initialisers, and the entry point.
  const abi::Algorithm* initialise() const;

  // Safe in a signal handler.
  bool holds(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) - base_ < size_;
  }
  // The innermost line of the user's own. `addresses` lie within instructions, innermost first.
  SourceLine locate(std::span<void* const> addresses) const;

 private:
  void open(std::string_view object);

  std::string file_;
  bool is_for_search_;
  std::string source_digest_;
  std::string path_;
  void* handle_ = nullptr;
  void* entry_ = nullptr;
  bool has_globals_ = false;
  Globals* globals_ = nullptr;
  std::size_t thread_module_ = 0;
  std::string first_thread_block_;
  std::uintptr_t base_ = 0;
  std::uintptr_t size_ = 0;
};

// As the source spells it.
std::string demangled(const char* name);

}  // namespace ringbound::native
