#include "api/commands/catalogue.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {

Report report_of(const BuiltInList& list) {
  Report report;
  Table table("<<<", {"name", "messages", "idea"});
  for (const BuiltIn& entry : list.entries) {
    table.add_row(
        {std::string(entry.name), std::string(entry.messages), std::string(entry.summary)});
    report.json["algorithms"].push_back({{"name", entry.name},
                                         {"messages", entry.messages},
                                         {"summary", entry.summary},
                                         {"synchronous", entry.entry()->defines(Handler::tick)}});
  }
  report.text = table.text();
  return report;
}

Report report_of(const WrittenStarter& starter) {
  Report report;
  report.json["file"] = starter.file;
  report.line("wrote {}, a correct election to start from", printable(starter.file));
  return report;
}

}  // namespace ringbound
