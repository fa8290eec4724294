#pragma once

#include <string>

#include "api/options/options.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct ViewRequest {
  static constexpr CommandInfo info{"view", "Turn a trace into a page to step through in a browser",
                                    "hs.json -o hs.html"};
  void declare(Options& options);

  std::string trace;
  std::string page;
};

struct WrittenPage {
  std::string file;
  std::uint64_t events;
  std::size_t processes;
  std::uint64_t bytes;
};

WrittenPage answer(const ViewRequest& request, Limits& limits);

}  // namespace ringbound
