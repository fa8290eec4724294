#include "api/commands/play.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "api/commands/replay.hpp"
#include "plugin/load.hpp"
#include "support/number_text.hpp"
#include "trace/error_json.hpp"
#include "trace/reader.hpp"
#include "viewer/play/routes.hpp"

namespace ringbound {
namespace {

Trace trace_to_follow(const PlayRequest& request, const std::string& path, Limits& limits) {
  for (const auto& setting : request.settings.items()) {
    std::string flag = (setting.key().size() == 1 ? "-" : "--") + setting.key();
    std::ranges::replace(flag, '_', '-');
    refuse_if(flag != "--task" && flag != "--step-timeout",
              flag + " does not go with --from: the trace has the ring and settings");
  }
  Trace trace = read_trace(path, limits,
                           {.most_events = Branches::most_steps,
                            .remedy = "play cannot keep so many. Record a smaller ring"});
  refuse_if(trace.in_rounds || trace.lemma,
            "--from: the trace is in rounds, which leave nothing to choose");
  return trace;
}

std::vector<std::filesystem::path> files_of(const Setup& setup) {
  std::vector<std::filesystem::path> files;
  if (names_a_file(setup.name)) {
    files.emplace_back(file_of(setup.name));
  }
  if (names_a_file(setup.task_name)) {
    files.emplace_back(setup.task_name);
  }
  return files;
}

}  // namespace

void PlayRequest::declare(Options& options) {
  options.argument("ALG", "algorithm", algorithm.settings.name,
                   "A built-in algorithm's name, or a .cpp or .py file");
  options.text("--from", "TRACE", from, "Begin with this trace's ring, settings and steps");
  options.copy_into(&settings);
  algorithm.declare_settings(options);
  ring.declare(options, largest_played_ring);
  algorithm.declare_model(options);
  options.copy_into(nullptr);
  declare_seed(options, seed);
  options.integer("--port", port, 1, std::numeric_limits<std::uint16_t>::max(),
                  "The port of 127.0.0.1 to listen on (default: any that is free)");
  options.toggle("--no-browser", skips_browser, "Only print the address");
}

std::optional<BrowserOpener> browser_for(const Json& request) {
  const bool wants_one = request.value("command", Json()) == PlayRequest::info.name &&
                         request.value("no_browser", Json()) != true;
  return wants_one ? std::optional(BrowserOpener()) : std::nullopt;
}

Playing answer(const PlayRequest& request, Limits& limits) {
  const std::uint64_t seed = request.seed.value_or(default_seed);
  const std::optional<Trace> trace =
      request.from ? std::optional(trace_to_follow(request, *request.from, limits)) : std::nullopt;
  const DrawnRing drawn{trace ? Instances{trace->ring.size()} : with_size(request.ring.instances),
                        request.ring.order};
  refuse_if(drawn.instances.size > largest_played_ring,
            fmt::format("play takes networks of up to {} processes, not {}", largest_played_ring,
                        grouped(drawn.instances.size)));
  AlgorithmOptions algorithm = request.algorithm;
  Setup& settings = algorithm.settings;
  if (trace) {
    settings = setup_of(*trace, settings.name, settings.task_name);
  } else {
    algorithm.check_rules();
  }
  const auto load = [algorithm, &limits] {
    Setup setup = algorithm.complete(algorithm.settings, limits);
    require_asynchronous(setup, "rounds leave nothing to choose, so use `run --trace` and `view`");
    return setup;
  };
  Game::Source source{load, FileWatch(files_of(settings)), error_json};
  Playing playing{load()};
  Ring ring = trace ? trace->ring : drawn.draw(playing.setup, seed);
  refuse_if(ring.edge_count() > most_played_edges,
            fmt::format("play takes graphs of up to {} edges, not {}", grouped(most_played_edges),
                        grouped(ring.edge_count())));
  playing.setup = playing.setup.on(ring);
  playing.ids = ring.ids;
  playing.game =
      std::make_unique<Game>(std::move(source), playing.setup, std::move(ring), seed, limits);
  if (trace) {
    playing.traced_steps = trace->events.size();
    playing.followed_steps = playing.game->follow(*trace);
  }
  if constexpr (!is_in_browser) {
    playing.server = std::make_unique<PlayServer>(request.port);
  }
  return playing;
}

void Playing::serve(std::optional<BrowserOpener>& browser, const Limits& limits) const {
  if (browser) {
    browser->open(server->url());
  }
  serve_game(*game, *server, limits);
  if (limits.reason() == Stop::memory) {
    throw Interruption();
  }
}

}  // namespace ringbound
