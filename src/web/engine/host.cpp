#include "web/engine/host.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(void, host_give, (const char* bytes, std::size_t size), { Module.host.give(bytes, size); })
EM_JS(void, host_take, (char* bytes), { Module.host.take(bytes); })
EM_JS(void, host_progress, (double work, const char* unit), { Module.host.progress(work, unit); })
EM_JS(double, host_memory, (), { return Module.host.memory(); })
EM_JS(int, host_start, (int id, double timeout), { return Module.host.start(id, timeout); })
EM_JS(int, host_call, (int id, double timeout), { return Module.host.call(id, timeout); })
EM_JS(void, host_end, (int id), { Module.host.end(id); })
EM_JS(int, host_last_words, (), { return Module.host.lastWords(); })
EM_JS(int, host_ending, (), { return Module.host.ending(); })
// clang-format on

namespace ringbound::host {

void give(std::string_view bytes) {
  host_give(bytes.data(), bytes.size());
}

std::string take(std::size_t size) {
  std::string bytes(size, '\0');
  host_take(bytes.data());
  return bytes;
}

void show_progress(double work, const char* unit) {
  host_progress(work, unit);
}

double memory_bytes() {
  return host_memory();
}

int start_python(int process, double timeout) {
  return host_start(process, timeout);
}

int call_python(int process, double timeout) {
  return host_call(process, timeout);
}

void end_python(int process) {
  host_end(process);
}

std::string last_words() {
  return take(host_last_words());
}

std::string ending() {
  return take(host_ending());
}

}  // namespace ringbound::host
