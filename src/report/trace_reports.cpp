#include "api/commands/export.hpp"
#include "api/commands/inspect.hpp"
#include "api/commands/view.hpp"
#include "report/inspect_report.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {

Report report_of(const Inspection& inspection) {
  const Trace& trace = *inspection.trace;
  Report report;
  report.describe(trace.setup);
  report.json["n"] = trace.ring.size();
  report.json["ring"] = ring_json(trace.ring);
  report.line("{}", printable(title_of(trace)));
  if (const auto* snapshot = std::get_if<Snapshot>(&inspection.part)) {
    describe_snapshot(report, trace, *snapshot);
  } else if (const auto* events = std::get_if<ChosenEvents>(&inspection.part)) {
    report.listing = list_events(inspection.trace, events->range, events->process);
  } else {
    describe_summary(report, trace, std::get<Summary>(inspection.part));
    report.line("\n--events .. lists the events, and --at STEP shows the configuration");
  }
  return report;
}

Report report_of(const WrittenPage& page) {
  Report report;
  report.json["page"] = {{"file", page.file},
                         {"events", page.events},
                         {"processes", page.processes},
                         {"bytes", page.bytes}};
  report.line("page: {} ({}); open it in a browser", printable(page.file),
              counted(page.events, "event"));
  return report;
}

Report report_of(const ExportedFigure& figure) {
  if (!figure.file) {
    return {.json = {{"figure", figure.text}}, .text = figure.text, .text_is_data = true};
  }
  Report report{.json = {{"file", *figure.file}}};
  report.line("wrote {}", printable(*figure.file));
  return report;
}

}  // namespace ringbound
