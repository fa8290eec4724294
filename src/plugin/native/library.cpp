#include "plugin/native/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "plugin/faults.hpp"
#include "plugin/native/compiler.hpp"
#include "plugin/native/wrapped_calls.hpp"
#include "plugin/run_to_end.hpp"

namespace ringbound::native {
namespace {

constexpr const char* entry_name = "ringbound_algorithm_v4";

bool is_users_own(std::string_view path) {
  return !path.starts_with("?") && path.find("/include/ringbound/") == std::string_view::npos &&
         path.find("/include/c++/") == std::string_view::npos && !path.starts_with("/usr/include/");
}

}  // namespace

Library::Library(std::string file, const PluginOptions& options, const Limits& limits)
    : file_(std::move(file)), is_for_search_(options.is_for_search) {
  const SharedObject object = compiled(file_, Cache(), limits);
  source_digest_ = object.source_digest;
  open(object.bytes);
  entry_ = dlsym(handle_, entry_name);
  if (entry_ == nullptr) {
    throw fault_at(ErrorKind::compile, file_, 0,
                   "the file must end with RINGBOUND_ALGORITHM(TheStruct), outside any namespace");
  }
  // The dynamic section follows the code.
  link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, &map);
  base_ = map->l_addr;
  size_ = reinterpret_cast<std::uintptr_t>(map->l_ld) - base_;
  dlinfo(handle_, RTLD_DI_TLS_MODID, &thread_module_);
  DataLayout layout = data_layout_of(object.bytes);
  has_globals_ = !layout.variables.empty();
  if (runs_steps_twice(options.repeats) && has_globals_) {
    first_thread_block_.resize(layout.thread_block_size);
    globals_ = &Globals::watch(reinterpret_cast<char*>(map->l_ld) - size_, std::move(layout));
    std::copy_n(globals_->thread_block(), first_thread_block_.size(), first_thread_block_.data());
  }
}

bool Library::undo_unseen_writes() const {
  if (first_thread_block_.empty()) {
    return false;
  }
  ThreadLocalIndex start{thread_module_, 0};
  char* const block = static_cast<char*>(__tls_get_addr(&start));
  const bool is_written =
      !std::equal(first_thread_block_.begin(), first_thread_block_.end(), block);
  std::ranges::copy(first_thread_block_, block);
  return is_written;
}

void Library::open(std::string_view object) {
  // It is never closed: the loader would take a later file with the same path for this one.
  const int descriptor = memfd_create("ringbound", MFD_CLOEXEC);
  if (descriptor < 0 || write(descriptor, object.data(), object.size()) != std::ssize(object)) {
    throw fault_at(ErrorKind::file, file_, 0,
                   std::string("cannot be loaded: ") + std::strerror(errno));
  }
  // Not by the name "self", since addr2line and debuggers read it too.
  path_ = std::filesystem::canonical("/proc/self/fd") / std::to_string(descriptor);
  handle_ = dlopen(path_.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle_ == nullptr) {
    constexpr std::string_view undefined = "undefined symbol: ";
    const std::string cause = dlerror();
    const std::size_t found = cause.find(undefined);
    throw fault_at(ErrorKind::compile, file_, 0,
                   found == std::string::npos
                       ? "cannot be loaded: " + cause
                       : demangled(&cause[found + undefined.size()]) + " is used but not defined");
  }
}

const abi::Algorithm* Library::initialise() const {
  using Initialiser = void (*)();
  const auto bound = [&](const char* name) {
    return static_cast<Initialiser*>(dlsym(handle_, name));
  };
  for (const Initialiser initialiser :
       std::span(bound("ringbound_initialisers"), bound("ringbound_initialisers_end"))) {
    initialiser();
  }
  return reinterpret_cast<const abi::Algorithm* (*)()>(entry_)();
}

SourceLine Library::locate(std::span<void* const> addresses) const {
  std::vector<std::string> command{"addr2line", "--inlines", "-e", path_};
  for (const void* address : addresses) {
    if (holds(address)) {
      command.push_back(fmt::format("{:#x}", reinterpret_cast<std::uintptr_t>(address) - base_));
    }
  }
  std::istringstream lines;
  try {
    lines.str(run_to_end(command, Seconds(10), Limits()).output);
  } catch (const Error&) {
    return {file_};  // Without binutils, the line is not known.
  }
  // The object may have been compiled from a copy in another folder.
  const std::filesystem::path source = file_;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.rfind(':');
    const std::uint64_t line_number = std::strtoull(&line[colon + 1], nullptr, 10);
    if (line_number != 0 && is_users_own(line)) {
      const auto name = std::filesystem::path(line.substr(0, colon)).filename();
      return {name == source.filename() ? file_ : fmt::format("{}: {}", file_, name.native()),
              line_number};
    }
  }
  return {file_};
}

std::string demangled(const char* name) {
  return boost::core::demangle(name);
}

}  // namespace ringbound::native
