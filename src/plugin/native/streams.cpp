#include "plugin/native/streams.hpp"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <mutex>

#include "plugin/native/lane.hpp"
#include "plugin/native/library.hpp"
#include "plugin/native/traps.hpp"
#include "plugin/printer.hpp"

namespace ringbound::native {
namespace {

bool are_diverted = false;

ssize_t print(void* /*cookie*/, const char* bytes, std::size_t size) {
  static Printer printer;
  // Per library, so that one file of a sweep does not use up the share of the next.
  static std::atomic<const Library*> last_library = nullptr;
  Lane& lane = this_lane;
  if (lane.inside == nullptr) {
    return write(STDERR_FILENO, bytes, size);
  }
  if (last_library.exchange(lane.inside) != lane.inside) {
    printer.restart();
  }
  if (std::exchange(lane.printed_serial, lane.serial) != lane.serial) {
    lane.printed = 0;
  }
  lane.printed += size;
  if (const auto flood = printer.print({bytes, lane.is_repeat ? 0 : size}, lane.printed,
                                       lane.inside.load()->is_for_search())) {
    escape_from_call(*flood == Flood::in_step ? Fault::step_flood : Fault::total_flood);
  }
  return static_cast<ssize_t>(size);
}

// It keeps no state, so threads can share it.
class PrintBuffer final : public std::streambuf {
  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    return print(nullptr, bytes, size);
  }
  int overflow(int letter) override {
    const char byte = traits_type::to_char_type(letter);
    return print(nullptr, &byte, letter == traits_type::eof() ? 0 : 1);
  }
};

PrintBuffer& print_buffer() {
  static PrintBuffer buffer;
  return buffer;
}

void divert_descriptors() {
  are_diverted = true;
  dup2(STDERR_FILENO, STDOUT_FILENO);
  static_cast<void>(std::freopen("/dev/null", "r", stdin) == nullptr);
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) {
    stream->rdbuf(&print_buffer());
  }
}

}  // namespace

void divert_streams() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!streams_are_diverted()) {
    divert_descriptors();
  }
  for (std::FILE** stream : {&stdout, &stderr}) {
    std::FILE* fresh = fopencookie(nullptr, "w", {.write = print});
    std::setvbuf(fresh, nullptr, _IONBF, 0);
    *stream = fresh;
  }
}

bool is_only_printed(const void* buffer) {
  return buffer == static_cast<const std::streambuf*>(&print_buffer());
}

bool streams_are_diverted() {
  return are_diverted;
}

}  // namespace ringbound::native
