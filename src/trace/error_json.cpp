#include "trace/error_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "trace/wording.hpp"

namespace ringbound {

std::string braced_text(const RecordedFields& fields) {
  constexpr std::size_t longest = 100;
  return printable("{" + shortened(fields_text(dump(fields_json(fields))), longest) + "}");
}

std::string explain(const Error& error, const std::string& moment) {
  if (!error.step) {
    return error.what();
  }
  const std::optional<HandledMessage>& handling = error.step->handling;
  return fmt::format("process {} (id {}), {} ({}): {}{}", error.step->position, error.step->id,
                     moment.empty() ? fmt::format("event {}", error.step->event) : moment,
                     error.step->handler, error.what(),
                     handling
                         ? fmt::format(" (it was handling {} from {})", braced_text(handling->body),
                                       the_port_text(handling->port, handling->is_on_graph()))
                         : "");
}

Json error_json(const Error& error) {
  Json json{{"kind", name_of(error.kind)}, {"message", explain(error)}};
  // Of a compiler's output, the first line and the first error.
  const std::string message = json["message"];
  if (const std::size_t end = message.find('\n'); end != std::string::npos) {
    const std::size_t found = message.find("error", end);
    const std::size_t start = message.rfind('\n', found) + 1;
    json["summary"] = message.substr(0, end) +
                      (found == std::string::npos
                           ? ""
                           : ' ' + message.substr(start, message.find('\n', found) - start));
  }
  if (error.step) {
    json["process"] = error.step->position;
    json["event"] = error.step->event;
    if (const std::optional<HandledMessage>& handling = error.step->handling) {
      json["handling"] = handling_json(*handling);
    }
  }
  return json;
}

}  // namespace ringbound
