#include "cli/print.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include "report/text.hpp"
#include "support/descriptor.hpp"

namespace ringbound {
namespace {

bool write_output(const Printout& printout, const Limits& limits) {
  bool written = write_all(standard_output(), printout.text);
  if (printout.listing) {
    printout.listing->produce(printout.as_json, [&](std::string_view piece) {
      if (limits.reason() == Stop::signal) {
        throw Interruption();
      }
      return written = written && write_all(standard_output(), piece);
    });
    written = written && write_all(standard_output(), printout.as_json ? "]}\n" : "");
  }
  return written;
}

}  // namespace

Printout::Printout(Report report, std::string_view command, Form form)
    : verdict(report.verdict),
      as_json(form != Form::text),
      text(report.text_is_data ? std::move(report.text) : printable(report.text, "\n\t")),
      listing(std::move(report.listing)) {
  if (form == Form::json_with_text) {
    if (listing) {
      listing->produce(false, [&](std::string_view piece) { return !text.append(piece).empty(); });
    }
    report.json["text"] = text;
  } else if (verdict == Verdict::error && report.json.contains("error") &&
             !report.error_is_partial) {
    error_text = std::exchange(text, "");
  }
  if (!as_json) {
    return;
  }
  Json json{{"command", command}, {"verdict", name_of(verdict)}};
  for (const auto& [key, value] : report.json.items()) {
    json[key] = std::move(value);
  }
  text = dump(json) + '\n';
  if (listing) {
    text = fmt::format("{},{}:[", text.substr(0, text.rfind('}')), quoted_json(listing->key));
  }
}

int print(const Printout& printout, const Limits& limits) {
  try {
    write_all(STDERR_FILENO, printout.error_text);
    if (write_output(printout, limits) || errno == EPIPE) {
      return number(printout.verdict);
    }
    const std::string cause = std::generic_category().message(errno);
    write_all(STDERR_FILENO, "ringbound: cannot write the report: " + cause + '\n');
    return number(Verdict::error);
  } catch (const Interruption&) {
    return number(Verdict::inconclusive);
  }
}

}  // namespace ringbound
