#pragma once

#include <memory>

#include "api/answer.hpp"
#include "api/options/instance_options.hpp"
#include "viewer/play/browser.hpp"
#include "viewer/play/game.hpp"
#include "viewer/play/server.hpp"

namespace ringbound {

struct PlayRequest {
  static constexpr CommandInfo info{"play",
                                    "Choose each step of an execution yourself, in a browser",
                                    "lcr --ids 4,3,2,1 --channels unordered"};
  void declare(Options& options);

  std::optional<std::string> from;
  AlgorithmOptions algorithm;
  DrawnRing ring;
  Json settings = Json::object();  // The options that were given, of those that a trace settles.
  std::optional<std::uint64_t> seed;
  std::uint16_t port = 0;
  bool skips_browser = false;
};

// A game that is ready, and a server that listens but does not answer yet.
struct Playing {
  // Answers the page until the limits stop it.
  void serve(std::optional<BrowserOpener>& browser, const Limits& limits) const;

  Setup setup;
  std::vector<RawId> ids = {};
  std::optional<std::uint64_t> traced_steps = {};
  std::uint64_t followed_steps = 0;  // Of those.
  std::unique_ptr<Game> game = {};
  std::unique_ptr<PlayServer> server = {};  // None in the browser, whose page asks the game.
};

Playing answer(const PlayRequest& request, Limits& limits);

// None unless the request is for `play` with a browser. Call it before the supervisor begins to own
// every new process.
std::optional<BrowserOpener> browser_for(const Json& request);

}  // namespace ringbound
