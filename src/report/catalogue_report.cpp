#include "api/commands/catalogue.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {

Report report_of(const BuiltInList& list) {
  Report report;
  Table table("<<<<", {"name", "network", "messages", "idea"});
  for (const BuiltIn& entry : list.entries) {
    table.add_row({std::string(entry.name), std::string(name_of(entry.network)),
                   std::string(entry.messages), std::string(entry.summary)});
    report.json["algorithms"].push_back({{"name", entry.name},
                                         {"network", name_of(entry.network)},
                                         {"messages", entry.messages},
                                         {"summary", entry.summary},
                                         {"synchronous", entry.entry()->defines(Handler::tick)}});
  }
  report.text = table.text();
  report.line(
      "\nA network other than a ring is given with --graph, and has n processes and m edges.");
  return report;
}

Report report_of(const WrittenStarter& starter) {
  Report report;
  report.json["file"] = starter.file;
  report.line("wrote {}, a correct election to start from", printable(starter.file));
  return report;
}

}  // namespace ringbound
