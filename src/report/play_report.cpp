#include "api/commands/play.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {

Report report_of(const Playing& playing) {
  Report report;
  report.describe(playing.setup);
  report.json["n"] = playing.ids.size();
  report.json["ids"] = ids_json(playing.ids);
  report.line("{} on a ring of {}", printable(playing.setup.name), grouped(playing.ids.size()));
  if (playing.traced_steps) {
    report.json["events"] = playing.followed_steps;
    report.line("from the trace: {} of its {}", grouped(playing.followed_steps),
                counted(*playing.traced_steps, "step"));
  }
  if (playing.server) {
    report.json["url"] = playing.server->url();
    report.line("open {}", playing.server->url());
    report.line("press Ctrl-C to end");
  }
  return report;
}

}  // namespace ringbound
