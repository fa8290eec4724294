#include <algorithm>

#include "cli/command.hpp"
#include "cli/flags/algorithm_flags.hpp"
#include "cli/flags/model_flags.hpp"
#include "cli/flags/ring_flags.hpp"
#include "cli/reports/report.hpp"
#include "cli/reports/text.hpp"
#include "model/task.hpp"
#include "trace/reader.hpp"
#include "viewer/play/browser.hpp"
#include "viewer/play/routes.hpp"

namespace ringbound {
namespace {

class PlayCommand final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.positional("ALG", name_, "A built-in algorithm's name, or a .cpp or .py file");
    flags.text("--from", "TRACE", from_, "Begin with this trace's ring, settings and steps");
    flags.copy_into(&settings_);
    algorithm_.declare_settings(flags);
    ring_.declare(flags, largest_played_ring);
    flags.choice<IdOrder>("--order", order_, "How -n arranges the ids 1 to n (default: random)");
    declare_inputs(flags, ring_.inputs);
    flags.toggle("--unoriented", unoriented_,
                 "Swap left and right at some processes, chosen by --seed");
    algorithm_.declare_model(flags);
    declare_channels(flags, channels_);
    flags.copy_into(nullptr);
    declare_seed(flags, seed_);
    flags.integer("--port", port_, 1, std::numeric_limits<std::uint16_t>::max(),
                  "The port of 127.0.0.1 to listen on (default: any that is free)");
    flags.toggle("--no-browser", skips_browser_, "Only print the address");
  }

  void prepare() override {
    if (!skips_browser_) {
      browser_.emplace();
    }
  }

  Report execute(Limits& limits) override {
    limits_ = &limits;
    const std::optional<Trace> trace = from_ ? std::optional(read_from(*from_)) : std::nullopt;
    Ring ring = trace ? trace->ring : chosen_ring();
    if (ring.size() > largest_played_ring) {
      throw Error(ErrorKind::usage, fmt::format("play takes rings of up to {} processes, not {}",
                                                largest_played_ring, grouped(ring.size())));
    }
    Game::Source source{[this] { return load(); }, FileWatch(watched_files()), error_json};
    const Setup setup = load().on_ring_of(ring.size());
    if (!trace) {
      ring.inputs = chosen_inputs(setup, ring.size(), ring_.inputs, seed_);
    }
    Report report;
    report.describe(setup);
    report.json["n"] = ring.size();
    report.json["ids"] = ids_json(ring.ids);
    report.line("{} on a ring of {}", printable(setup.name), grouped(ring.size()));
    game_.emplace(std::move(source), setup, std::move(ring), seed_, limits);
    if (trace) {
      const std::uint64_t steps = game_->follow(*trace);
      report.json["events"] = steps;
      report.line("from the trace: {} of its {}", grouped(steps),
                  counted(trace->events.size(), "step"));
    }
    server_.emplace(port_);
    report.json["url"] = server_->url();
    report.line("open {}", server_->url());
    report.line("press Ctrl-C to end");
    return report;
  }

  bool is_server() const override { return true; }

  void serve() override {
    if (browser_) {
      browser_->open(server_->url());
    }
    serve_game(*game_, *server_, *limits_);
    if (limits_->reason() == Stop::memory) {
      throw Interruption();
    }
  }

 private:
  // Empty without --task.
  std::string task_file() const {
    const auto flag = std::find(settings_.rbegin(), settings_.rend(), "--task");
    return flag == settings_.rend() ? "" : *flag.base();
  }

  Trace read_from(const std::string& path) {
    // Each of the two that are allowed is followed by its value.
    for (std::size_t index = 0; index < settings_.size(); index += 2) {
      if (const std::string& flag = settings_[index];
          flag != "--task" && flag != "--step-timeout") {
        throw Error(ErrorKind::usage,
                    fmt::format("{} does not go with --from: the trace has the ring and settings",
                                flag.substr(0, flag.find('='))));
      }
    }
    Trace trace = read_trace(path, *limits_,
                             {.most_events = Branches::most_steps,
                              .remedy = "play cannot keep so many. Record a smaller ring"});
    if (trace.in_rounds || trace.lemma) {
      throw Error(ErrorKind::usage,
                  "--from: the trace is in rounds, which leave nothing to choose");
    }
    if (trace.setup.task_name.empty() != task_file().empty()) {
      throw Error(ErrorKind::usage,
                  task_file().empty()
                      ? "--from: the trace has a task, and a trace never loads code; name the "
                        "file with --task FILE"
                      : "--task: the trace is of an election, and has no task");
    }
    traced_ = trace.setup;
    traced_->name = name_;
    traced_->task_name = task_file();
    return trace;
  }

  Ring chosen_ring() const {
    const std::size_t size = ring_.size();
    if (order_ && !ring_.ids.empty()) {
      throw Error(ErrorKind::usage, "--order arranges the ids of -n; it does not go with --ids");
    }
    return {
        ring_.ids.empty() ? arrange_ids(size, order_.value_or(IdOrder::random), seed_) : ring_.ids,
        channels_, random_swaps(unoriented_ ? size : 0, seed_)};
  }

  std::vector<std::filesystem::path> watched_files() const {
    std::vector<std::filesystem::path> files;
    if (names_a_file(name_)) {
      files.emplace_back(name_);
    }
    if (!task_file().empty()) {
      files.emplace_back(task_file());
    }
    return files;
  }

  Setup load() const {
    Setup setup =
        traced_ ? algorithm_.complete(*traced_, *limits_) : algorithm_.load(name_, *limits_);
    require_asynchronous(setup, "rounds leave nothing to choose, so use `run --trace` and `view`");
    return setup;
  }

  std::string name_;
  std::optional<std::string> from_;
  std::vector<std::string> settings_;  // The flags that were given, of those that a trace settles.
  AlgorithmFlags algorithm_;
  RingFlags ring_;
  std::optional<IdOrder> order_;
  Channels channels_ = Channels::fifo;
  bool unoriented_ = false;
  std::uint64_t seed_ = 1;
  std::uint16_t port_ = 0;
  bool skips_browser_ = false;

  Limits* limits_ = nullptr;
  std::optional<Setup> traced_;
  std::optional<BrowserOpener> browser_;
  std::optional<Game> game_;
  std::optional<PlayServer> server_;
};

const bool play_is_registered =
    register_command(122, {"play", "Choose each step of an execution yourself, in a browser",
                           "lcr --ids 4,3,2,1 --channels unordered", make_command<PlayCommand>});

}  // namespace
}  // namespace ringbound
