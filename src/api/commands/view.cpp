#include "api/commands/view.hpp"

#include "trace/reader.hpp"
#include "viewer/page.hpp"

namespace ringbound {

void ViewRequest::declare(Options& options) {
  options.argument("TRACE", "trace", trace, "A trace, as --trace writes it");
  options.text("-o,--output", "PAGE", page, "The HTML file to write (required)");
}

WrittenPage answer(const ViewRequest& request, Limits& limits) {
  limits.may_be_abandoned = true;
  refuse_if(request.page.empty(), "name the page to write, as in -o page.html");
  refuse_if(is_same_file(request.page, request.trace), "-o would overwrite the trace");
  OutputFile file(request.page);
  const Trace trace = read_trace(
      request.trace, limits, {.most_events = most_page_events, .remedy = std::string(page_remedy)});
  const std::uint64_t bytes = write_page(trace, file, limits);
  file.commit();
  return {request.page, trace.events.size(), trace.ring.size(), bytes};
}

}  // namespace ringbound
