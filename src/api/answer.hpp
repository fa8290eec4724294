#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "api/options/algorithm_options.hpp"
#include "model/argument.hpp"
#include "model/event.hpp"
#include "model/lemmas/divergence.hpp"
#include "support/verdict.hpp"

namespace ringbound {

// How a question about an algorithm has ended.
struct Conclusion {
  std::optional<Violation> violation = {};
  Stop stopped_by = Stop::none;
  std::optional<std::uint64_t> loop = {};  // Where an execution that may go on for ever repeats.
  std::optional<Error> error = {};         // The failure of a handler, in which a witness ends.
  std::optional<Divergence> divergence = {};
  bool is_unsettled = false;  // Nothing has stopped the work, and still the answer is not known.
  std::string hint = {};      // A flag that the algorithm may have been written for.
  Argument argument = {};     // Of a proof or a lemma, for the report and the trace.
  std::string reason = {};    // Why it is unsettled.

  Verdict verdict() const;
  // Of `violation`, `loop`, `stopped_by` and `error`, those that a report and a trace then have.
  Json keys() const;
};

struct WrittenTrace {
  std::optional<std::string> file;  // None if there was no execution to write.
  std::uint64_t events = 0;
  bool is_truncated = false;
};

// What every result about an algorithm begins with.
struct Answer {
  Setup setup;
  Conclusion conclusion = {};
  std::optional<WrittenTrace> trace = {};  // If one was asked for.
};

// --trace and --trace-limit.
struct TraceOptions {
  // Does a command's work. It hands at most one execution to the sink, which is null without
  // --trace, and adds its own keys of the trace, such as `open`, to the Json.
  using Work = std::function<Conclusion(EventSink* sink, Json& closing)>;

  void declare(Options& options);

  // Opens the file, runs the work, checks that a `holds` is about what was asked, and ends the
  // trace with the verdict. If the algorithm fails, the steps that led there are kept. After a
  // signal, no file is written.
  void record(Answer& answer, const Limits& limits, const Work& work) const;

  std::optional<std::string> path;
  std::optional<std::uint64_t> byte_limit;
};

}  // namespace ringbound
