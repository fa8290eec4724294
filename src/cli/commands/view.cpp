#include "cli/command.hpp"
#include "cli/reports/report.hpp"
#include "cli/reports/text.hpp"
#include "trace/reader.hpp"
#include "viewer/page.hpp"

namespace ringbound {
namespace {

class ViewCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.positional("TRACE", trace_path_, "A trace, as --trace writes it");
    flags.text("-o,--output", "PAGE", page_path_, "The HTML file to write (required)");
  }

  Report execute(Limits& limits) override {
    limits.may_be_abandoned = true;
    if (page_path_.empty()) {
      throw Error(ErrorKind::usage, "name the page to write, as in -o page.html");
    }
    if (is_same_file(page_path_, trace_path_)) {
      throw Error(ErrorKind::usage, "-o would overwrite the trace");
    }
    OutputFile file(page_path_);
    const Trace trace = read_trace(
        trace_path_, limits, {.most_events = most_page_events, .remedy = std::string(page_remedy)});
    const std::uint64_t bytes = write_page(trace, file, limits);
    file.commit();

    Report report;
    report.json["page"] = {{"file", page_path_},
                           {"events", trace.events.size()},
                           {"processes", trace.ring.size()},
                           {"bytes", bytes}};
    report.line("page: {} ({}); open it in a browser", printable(page_path_),
                counted(trace.events.size(), "event"));
    return report;
  }

 private:
  std::string trace_path_;
  std::string page_path_;
};

const bool view_is_registered =
    register_command(120, {"view", "Turn a trace into a page to step through in a browser",
                           "hs.json -o hs.html", make_command<ViewCommand>});

}  // namespace
}  // namespace ringbound
