// The bridge's way to the engine in the browser: see worker/python.js.
#include "python/bridge/tool.hpp"

extern "C" {
void ringbound_give(const char* bytes, std::size_t size);
void ringbound_take(char* bytes);
// Of the question that was given. Returns the size of the answer, or -1 if Python must end.
int ringbound_ask();
}

namespace ringbound::python::bridge {
namespace {

PyObject* answerer = nullptr;

std::string take(std::size_t size) {
  std::string bytes(size, '\0');
  ringbound_take(bytes.data());
  return bytes;
}

}  // namespace

void serve_tool(long /*key*/, PyObject* answer) {
  answerer = Reference::to(answer).release();
}

std::string ask_tool(std::string_view question) {
  ringbound_give(question.data(), question.size());
  const int size = ringbound_ask();
  if (size < 0) {
    __builtin_trap();  // No handler can catch this.
  }
  return take(size);
}

// Gives the result, unless the server has raised an exception.
extern "C" [[gnu::visibility("default")]] bool ringbound_answer(std::size_t size) {
  PyObject* const result = for_python([&] {
    Reference made = call(answerer, bytes_of(take(size)).get());
    const std::string_view bytes = bytes_in(made.get());
    ringbound_give(bytes.data(), bytes.size());
    return made;
  });
  Py_XDECREF(result);
  return result != nullptr;
}

}  // namespace ringbound::python::bridge
