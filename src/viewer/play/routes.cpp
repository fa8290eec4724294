#include "viewer/play/routes.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace ringbound {
namespace {

// Copying a deeply nested value would overflow the stack.
Json parse_request(std::string_view body) {
  constexpr int deepest = 4;
  const auto keeps = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    return depth <= deepest;
  };
  return Json::parse(body, keeps, false);
}

PlayServer::Reply route(Game& game, const PlayServer::Request& request) {
  if (request.method == "POST" && request.name == "ask") {
    const Json answer = game.answer(parse_request(request.body));
    return {answer.contains("refused") ? 400 : 200, "application/json", dump(answer)};
  }
  if (request.method == "GET" && request.name.empty()) {
    // A page that `view` writes may connect to nothing.
    return {200, "text/html; charset=utf-8",
            boost::replace_first_copy(game.empty_page(), "default-src 'none';",
                                      "default-src 'none'; connect-src 'self';")};
  }
  return {.status = 404, .body = "There is no such page.\n"};
}

}  // namespace

void serve_game(Game& game, PlayServer& server, const Limits& limits) {
  try {
    while (!limits.stopped()) {
      server.serve_briefly([&](const auto& request) { return route(game, request); });
      game.poll();
    }
  } catch (const Interruption&) {
    return;  // That is how serving ends.
  }
}

}  // namespace ringbound
