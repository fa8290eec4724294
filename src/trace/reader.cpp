#include "trace/reader.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/input_file.hpp"
#include "support/platform.hpp"
#include "trace/argument_json.hpp"
#include "trace/decode.hpp"
#include "trace/json_stream.hpp"
#include "trace/selection.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

// Stores the events as they come. Complaints wait for the end of the file, which may still turn out
// to be of another format or version, and may have the ring last.
class EventIntake {
 public:
  EventIntake(Trace& trace, Limits& limits, const ReadOptions& options)
      : trace_(trace), limits_(limits), options_(options) {}

  void take(const nlohmann::json& json) {
    if (complaint_) {
      return;
    }
    event_.index = trace_.events.size();
    if (event_.index == options_.most_events) {
      throw Malformed(
          fmt::format("it has more than {} events; {}", options_.most_events, options_.remedy));
    }
    try {
      const Field list(json, "events");
      decode_event(Field(json, to_size(event_.index), &list), event_);
    } catch (const Malformed& malformed) {
      complaint_ = malformed.what();
      return;
    }
    note_references();
    trace_.events.add(event_);
    limits_.add_work(1);
  }

  void finish(std::uint64_t version) const {
    if (complaint_) {
      throw Malformed(*complaint_);
    }
    if (version < 2 && first_of_version_2_) {
      throw Malformed(fmt::format("events[{}].kind is {}, which needs a trace of version 2",
                                  first_of_version_2_->index, name_of(first_of_version_2_->kind)));
    }
    if (number(farthest_.process) >= trace_.ring.size()) {
      throw Malformed(fmt::format("event {} is at process {}, but the ring has only {}",
                                  farthest_.index, number(farthest_.process), trace_.ring.size()));
    }
    if (const auto misfit = trace_.ring.is_graph() ? first_named_port_ : first_numbered_port_) {
      throw Malformed(fmt::format(
          "the ports of events[{}] must be {}", *misfit,
          trace_.ring.is_graph() ? "numbers, since there is a graph" : "one of left, right"));
    }
    if (latest_delivery_ && latest_delivery_->message > latest_send_) {
      throw Malformed(fmt::format("event {} {} message {}, which no event sends",
                                  latest_delivery_->index, verb_for_message(latest_delivery_->kind),
                                  number(latest_delivery_->message)));
    }
  }

 private:
  void note_references() {
    if (event_.index == 0) {
      trace_.in_rounds = event_.round.has_value();
    }
    if (event_.process > farthest_.process) {
      farthest_ = event_;
    }
    if (event_.kind > ActionKind::tick && !first_of_version_2_) {
      first_of_version_2_ = event_;
    }
    if (event_.kind == ActionKind::stop) {
      trace_.stops.insert(event_.process);
    }
    if (ends_a_process(event_.kind)) {
      trace_.crashes.emplace(event_.process, event_.index);
    }
    if (event_.has_message() && (!latest_delivery_ || event_.message > latest_delivery_->message)) {
      latest_delivery_ = event_;
    }
    for (const TraceSend& send : event_.sends) {
      latest_send_ = std::max(latest_send_.value_or(send.message), send.message);
      auto& first = send.has_numbered_port ? first_numbered_port_ : first_named_port_;
      first = first.value_or(event_.index);
    }
  }

  Trace& trace_;
  Limits& limits_;
  const ReadOptions& options_;
  TraceEvent event_;
  std::optional<std::string> complaint_;
  std::optional<TraceStep> first_of_version_2_;
  std::optional<std::uint64_t> first_named_port_;
  std::optional<std::uint64_t> first_numbered_port_;
  // The highest position and message numbers so far.
  TraceStep farthest_;
  std::optional<TraceStep> latest_delivery_;
  std::optional<MessageNumber> latest_send_;
};

void require_events_exist(const Trace& trace) {
  const auto require = [&](std::string_view key, std::optional<std::uint64_t> index, bool is_end) {
    if (index && !trace.truncated && *index >= trace.events.size() + (is_end ? 1 : 0)) {
      throw Malformed(fmt::format("{} refers to event {}, but there are only {}", key, *index,
                                  trace.events.size()));
    }
  };
  require("loop", trace.loop, false);
  if (trace.violation && !trace.is_violated_at_once()) {
    require("violation.event", trace.violation->event, false);
  }
  if (trace.open) {
    require("open.events", trace.open->events, true);
  }
  for (const TracePaste& paste : trace.pastes) {
    require("a stage of a paste", std::ranges::max(paste.stages), true);
  }
}

void require_coherent_faults(const Trace& trace, const TraceEvent& event,
                             const std::optional<Flight>& message) {
  const auto require = [&](bool holds, std::string_view complaint) {
    if (!holds) {
      throw Malformed(fmt::format("event {} ({} at process {}) {}", event.index,
                                  name_of(event.kind), number(event.process), complaint));
    }
  };
  const bool has_crashed = trace.has_crashed(event.process, event.index);
  require(!has_crashed || event.is_on_the_way(), trace.stops.contains(event.process)
                                                     ? "comes after that process has stopped"
                                                     : "comes after that process has crashed");
  if (event.runs_handler()) {
    return;
  }
  const bool passes = event.kind == ActionKind::pass;
  require(!passes || !trace.ring.is_graph(), "needs a ring");
  require(event.state.empty() && !event.output && !event.timer && !event.woken &&
              !event.decision.is_made() && event.coins.empty() && event.alarms.empty() &&
              (passes || event.sends.empty()),
          "runs no handler, but has the effects of one");
  if (passes) {
    require(has_crashed, "needs a process that has crashed");
    require(event.sends.size() == 1 && event.sends[0].body == message.value().body &&
                event.sends[0].port != port_of(message.value().channel),
            "must send its message on through the other port, unchanged");
  }
}

void require_coherent(const Trace& trace, Limits& limits) {
  Round round = 0;
  visit_range(trace, {}, limits, [&](const TraceEvent& event, const auto& message) {
    require_coherent_faults(trace, event, message);
    if (event.round.has_value() != trace.in_rounds || event.round.value_or(0) < round) {
      throw Malformed(
          fmt::format("the round of event {} does not follow from those before", event.index));
    }
    round = event.round.value_or(0);
    return true;
  });
  require_events_exist(trace);
}

Trace read_execution(std::istream& input, Limits& limits, const ReadOptions& options) {
  Trace trace;
  EventIntake intake(trace, limits, options);
  trace.header = std::make_shared<const nlohmann::json>(
      stream_json(input, limits, [&](const nlohmann::json& event) { intake.take(event); }));
  const Field root(*trace.header);
  require_known_format(root);
  decode_header(root, trace);
  intake.finish(root["version"].count());
  if (options.must_be_coherent) {
    require_coherent(trace, limits);
  }
  return trace;
}

// Another execution is read as a trace of its own, of the same algorithm under the same rules.
Trace read_other(const Field& other, const Trace& trace, Limits& limits,
                 const ReadOptions& options) {
  constexpr std::size_t most_others = 200;  // Each holds a file open.
  if (!other.json().is_object() || trace.others.size() == most_others) {
    other.reject(fmt::format("must be an object, and one of at most {}", most_others));
  }
  nlohmann::json whole = other.json();
  for (const char* key :
       {"format", "version", "algorithm", "rules", "task", "faults", "capacity"}) {
    whole[key] = trace.header->value(key, nlohmann::json());
  }
  std::istringstream text(whole.dump());
  try {
    return read_execution(text, limits, options);
  } catch (const Malformed& malformed) {
    other.reject(fmt::format("is no execution: {}", malformed.what()));
  }
}

}  // namespace

Trace read_trace(const std::filesystem::path& path, Limits& limits, const ReadOptions& options) {
  InputFile file(path);
  return read_trace(file, path.string(), limits, options);
}

Trace read_trace(std::istream& input, const std::string& name, Limits& limits,
                 const ReadOptions& options) {
  try {
    Trace trace = read_execution(input, limits, options);
    trace.path = name;
    const Field root(*trace.header);
    if (const std::optional<Field> argument = root.find("argument")) {
      argument->each("executions", [&](const Field& other) {
        trace.others.push_back(read_other(other, trace, limits, options));
      });
      trace.argument = decode_argument(*argument, trace);
    }
    return trace;
  } catch (const Malformed& malformed) {
    throw Error(ErrorKind::file, fmt::format("cannot read '{}': {}", name, malformed.what()));
  }
}

}  // namespace ringbound
