#include <optional>

#include "python/bridge/tool.hpp"

#include "plugin/interpreted/mailbox.hpp"

namespace ringbound::python::bridge {
namespace {

std::optional<Mailbox> mailbox;

std::string talk_to_tool(char kind, std::string_view bytes) {
  constexpr std::chrono::hours interval(1);
  const auto run_signal_handlers = [] {
    if (PyErr_CheckSignals() != 0) {
      throw Raised();
    }
  };
  std::string both_ways(1, kind);
  mailbox.value().send(both_ways.append(bytes), interval, run_signal_handlers);
  mailbox->receive(both_ways, interval, run_signal_handlers);
  return both_ways;
}

}  // namespace

void serve_tool(long key, PyObject* answer) {
  mailbox.emplace(key);
  for (Reference result = bytes_of("");;) {
    const std::string next = talk_to_tool(Mailbox::result, bytes_in(result.get()));
    result = call(answer, bytes_of(next).get());
  }
}

std::string ask_tool(std::string_view question) {
  return talk_to_tool(Mailbox::question, question);
}

}  // namespace ringbound::python::bridge
