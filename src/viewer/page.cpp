#include "viewer/page.hpp"

#include <fmt/format.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "embedded/viewer_files.hpp"
#include "trace/argument_json.hpp"
#include "trace/json_text.hpp"
#include "viewer/page_layout.hpp"

namespace ringbound {
namespace {

// Where page.html takes its style sheets, its scripts and the trace.
constexpr std::string_view page_slot = "<!-- assets -->";

std::string percent_encoded(std::string_view bytes) {
  std::string encoded;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    encoded += std::isalnum(code) != 0 ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return encoded;
}

// The scripts stay the modules that they are: an import map gives each its name as a data URL.
std::string page_assets() {
  constexpr std::string_view scripts = "script/";
  std::string style;
  nlohmann::json imports;
  for (const auto& [path, bytes] : viewer_files()) {
    if (path.ends_with(".css")) {
      style += bytes;
    } else if (path.starts_with(scripts)) {
      const std::string name = fmt::format("viewer/{}", path.substr(scripts.size()));
      imports[name] = "data:text/javascript;charset=utf-8," +
                      percent_encoded(fmt::format("{}//# sourceURL={}", bytes, name));
    }
  }
  return fmt::format(
      "<style>\n{}</style>\n<script type=\"importmap\">{{\"imports\": {}}}</script>\n", style,
      imports.dump(1));
}

// An event as the trace format has it.
class PageEventText final : public JsonText {
 public:
  using JsonText::JsonText;

  void write(const TraceEvent& event, bool is_on_graph) {
    begin_record();
    word("kind", name_of(event.kind));
    count("process", number(event.process));
    if (event.round) {
      count("round", *event.round);
    }
    if (event.has_message()) {
      count("message", number(event.message));
    }
    if (event.woken) {
      verbatim("woken", "true");
    }
    counts_if_any("coins", event.coins);
    counts_if_any("alarms", event.alarms);
    write_sends(event.sends, is_on_graph);
    if (event.runs_handler()) {
      verbatim("state", event.state);
    }
    if (event.timer) {
      verbatim("timer", "true");
    }
    if (event.output) {
      verbatim("output", *event.output);
    }
    if (event.output_is_final) {
      verbatim("final", "true");
    }
    if (event.decision.loses) {
      verbatim("lost", "true");
    } else if (event.decision.is_made()) {
      word("decision", event.decision.elects ? "leader" : "follower");
    }
    if (event.decision.follows) {
      count("leader", number(*event.decision.follows));
    }
    end_record();
  }

 private:
  void verbatim(std::string_view name, std::string_view json) {
    key(name);
    put(json);
  }

  void write_sends(std::span<const TraceSend> sends, bool is_on_graph) {
    key("sends");
    begin_list();
    for (const TraceSend& send : sends) {
      begin_record();
      count("message", number(send.message));
      is_on_graph ? count("port", number(send.port)) : word("port", name_of(send.port));
      verbatim("body", send.body);
      end_record();
    }
    end_list();
  }
};

class PageWriter {
 public:
  PageWriter(const Trace& trace, OutputFile& file) : trace_(trace), file_(file) {}

  void markup(std::string_view text) {
    bytes_ += text.size();
    if (bytes_ > most_page_bytes) {
      refuse(fmt::format("more than {} MB", most_page_bytes >> 20U));
    }
    file_.write(text);
  }

  // Only a `<` can end a script element, and JSON has one only inside a string.
  void data(std::string_view json) {
    for (std::size_t at = json.find('<'); at != std::string_view::npos; at = json.find('<')) {
      markup(json.substr(0, at));
      markup("\\u003c");
      json.remove_prefix(at + 1);
    }
    markup(json);
  }

  [[noreturn]] void refuse(std::string_view excess) const {
    throw Error(ErrorKind::file, fmt::format("'{}' has {}; {}", trace_.path, excess, page_remedy));
  }

  std::uint64_t bytes() const { return bytes_; }

 private:
  const Trace& trace_;
  OutputFile& file_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

std::uint64_t write_page(const Trace& trace, OutputFile& file, Limits& limits) {
  PageWriter page(trace, file);
  if (trace.ring.size() > most_page_processes) {
    page.refuse(fmt::format("more than {} processes", most_page_processes));
  }
  if (trace.ring.graph && trace.ring.graph->edges.size() > most_page_edges) {
    page.refuse(fmt::format("more than {} edges", most_page_edges));
  }
  const std::string_view frame = viewer_files().at("page.html");
  const std::size_t slot = frame.find(page_slot);
  page.markup(frame.substr(0, slot));
  page.markup(page_assets());
  page.markup(R"(<script id="trace-header" type="application/json">)");
  page.data(trace.header->dump());
  page.markup("</script>\n<script id=\"trace-layouts\" type=\"application/json\">");
  nlohmann::json layouts = nlohmann::json::array({layout_json(trace, limits)});
  for (const Trace& other : trace.others) {
    layouts.push_back(layout_json(other, limits));
  }
  page.data(layouts.dump());
  page.markup("</script>\n<script id=\"trace-argument\" type=\"application/json\">");
  page.data(dump(argument_json(trace.argument)));
  page.markup("</script>\n<script id=\"trace-events\" type=\"application/json\">[");
  std::string line;
  trace.events.visit(limits, [&](const TraceEvent& event) {
    line = event.index == 0 ? "\n" : ",\n";
    PageEventText(line).write(event, trace.ring.is_graph());
    page.data(line);
    return true;
  });
  page.markup("]</script>");
  page.markup(frame.substr(slot + page_slot.size()));
  return page.bytes();
}

}  // namespace ringbound
