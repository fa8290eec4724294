// Any bytes as a trace: the reader, and all that takes what it has read. Only an Error may come
// out.
#include <cstdlib>
#include <sstream>

#include "algorithms/catalogue.hpp"
#include "drawing/figures.hpp"
#include "model/learn_min.hpp"
#include "trace/causality.hpp"
#include "trace/reader.hpp"
#include "trace/replay/replay.hpp"
#include "trace/summary.hpp"

namespace ringbound {
namespace {

void replay_bytes(const std::string& bytes, Limits& limits) {
  std::istringstream input(bytes);
  const Trace trace = read_trace(input, "fuzz", limits, {.must_be_coherent = false});
  Setup setup = trace.setup;
  setup.algorithm = borrow(built_in(setup.name));
  const ReplayResult result =
      replay(trace, setup.learn_min ? with_learn_min(setup) : setup, limits);
  const bool holds = result.has_ended && !result.run.violation;
  const bool is_whole_election =
      !trace.lemma && !setup.rules.is_partial && setup.task_name.empty() && setup.faults.empty();
  if (holds && is_whole_election && result.run.leaders.size() != 1) {
    std::abort();
  }
}

void show_bytes(const std::string& bytes, Limits& limits) {
  std::istringstream input(bytes);
  const Trace trace = read_trace(input, "fuzz", limits);
  if (const Summary summary = summarise(trace, limits);
      !summary.rounds && trace.setup.faults.empty() && summary.time > summary.delivered) {
    std::abort();
  }
  const std::uint64_t events = trace.events.size();
  const EventRange range{bytes.size() % 2 * events / 3, events};
  causal_graph_dot(trace, range, limits);
  for (const Drawing& drawing : {draw_space_time(trace, range, limits),
                                 draw_ring(trace, snapshot_at(trace, events / 2, limits))}) {
    to_svg(drawing);
    to_tikz(drawing);
  }
}

}  // namespace
}  // namespace ringbound

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto consume : {ringbound::replay_bytes, ringbound::show_bytes}) {
    try {
      ringbound::Limits limits;
      consume({data, data + size}, limits);
    } catch (const ringbound::Error& error) {
      if (error.kind == ringbound::ErrorKind::file) {
        break;
      }
    }
  }
  return 0;
}
