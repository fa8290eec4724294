#pragma once

#include <memory>

#include "api/answer.hpp"
#include "trace/replay/replay.hpp"

namespace ringbound {

struct ReplayRequest {
  static constexpr CommandInfo info{"replay", "Check a trace by running its algorithm again",
                                    "hs.json"};
  void declare(Options& options);

  std::string path;
  std::optional<std::string> algorithm;
  std::optional<std::string> task;
  AlgorithmOptions loader;
};

// It is unsettled if the trace is legal, but ends before its execution does.
struct ReplayAnswer : Answer {
  std::shared_ptr<const Trace> replayed;
  ReplayResult result;
};

ReplayAnswer answer(const ReplayRequest& request, Limits& limits);

// The trace's setup, to be completed with these files. Throws a usage error unless a task is named
// just if the trace has one.
Setup setup_of(const Trace& trace, const std::string& algorithm, const std::string& task);

}  // namespace ringbound
