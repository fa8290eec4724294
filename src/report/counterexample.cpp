#include "report/counterexample.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "report/text.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

constexpr std::size_t events_told_at_each_end = 10;
constexpr std::size_t sends_told = 4;

// For an action that names no message.
std::string_view verb_for(ActionKind kind) {
  switch (kind) {
    case ActionKind::start:
      return "starts";
    case ActionKind::tick:
      return "ticks";
    case ActionKind::early:
      return "times out early";
    case ActionKind::stop:
      return "stops";
    case ActionKind::crash:
      return "crashes";
    default:
      return "times out";
  }
}

// "the left", or "process 3 (port 2)".
std::string source_text(const Network& network, Channel port) {
  const std::string name = the_port_text(port_of(port), network.is_graph());
  return network.graph
             ? fmt::format("process {} ({})",
                           number(receiver_of(network.graph->wiring().far_end(port))), name)
             : name;
}

class StepLister final : public EventSink {
 public:
  StepLister(const Algorithm& algorithm, const Witness& witness, Report& report)
      : algorithm_(algorithm),
        ring_(witness.ring),
        script_(witness.script),
        report_(report),
        in_flight_(ring_) {}

  void record(const Event& event) override {
    const std::size_t index = events_++;
    const std::size_t total = script_.steps.size();
    const std::string overtaking = event.delivered != nullptr ? take(index) : "";
    for (const Send& send : event.sends) {
      in_flight_.add(ring_.channel_from(event.process, send.port)).body = send.body;
    }
    if (script_.loop == index) {
      report_.line("        the loop begins here");
    }
    if (is_told(index, total) || fault_spent_by(event.kind)) {
      report_.line("  {:>4}  {}{}", index + 1,
                   event.round ? fmt::format("round {}: ", *event.round) : "",
                   printable(sentence(event, overtaking)));
    } else if (index == events_told_at_each_end) {
      report_.line("        ... (--trace FILE writes all the events)");
    }
  }

 private:
  static bool is_told(std::size_t index, std::size_t total) {
    return index < events_told_at_each_end || total - index <= events_told_at_each_end;
  }

  std::string body_text(const Object& body) const {
    RecordedFields fields;
    fields.numbers_ports = ring_.is_graph();
    algorithm_.write_message(body, fields);
    return braced_text(fields);
  }

  // Returns the words for the messages that this delivery overtakes.
  std::string take(std::size_t index) {
    const Action& action = script_.steps[index].action;
    const Envelope delivered = removes_a_message(action.kind)
                                   ? in_flight_.take(action)
                                   : in_flight_[action.channel()][action.place];
    const Fifo<Envelope>& waiting = in_flight_[action.channel()];
    std::map<std::uint64_t, const Object*> passed;
    for (std::size_t place = 0; ring_.channels != Channels::fifo && place < waiting.size();
         ++place) {
      if (waiting[place].number < delivered.number) {
        passed.emplace(number(waiting[place].number), &waiting[place].body);
      }
    }
    if (passed.empty() || action.kind == ActionKind::lose) {
      return "";
    }
    Json overtake{{"event", index}, {"message", number(delivered.number)}};
    std::vector<std::string> bodies;
    for (const auto& [message, body] : passed) {
      overtake["overtaken"].push_back(message);
      bodies.push_back(is_told(index, script_.steps.size()) ? body_text(*body) : "");
    }
    report_.json["counterexample"]["overtakes"].push_back(std::move(overtake));
    return fmt::format(", which overtakes {}", fmt::join(bodies, " and "));
  }

  std::string sentence(const Event& event, const std::string& overtaking) const {
    const std::string process =
        fmt::format("process {} (id {})", number(event.process), number(event.after.id));
    if (event.kind == ActionKind::lose) {
      return fmt::format("the message {} is lost on its way to {}",
                         body_text(event.delivered->body), process);
    }
    if (event.kind == ActionKind::pass) {
      return fmt::format("the message {} passes through {}{}", body_text(event.delivered->body),
                         process, overtaking);
    }
    return fmt::format("{} {}", process, fmt::join(deeds(event, overtaking), ", "));
  }

  std::string cause(const Event& event) const {
    if (event.delivered == nullptr) {
      return std::string(verb_for(event.kind));
    }
    return fmt::format("{} {}{} from {}", event.effects.woken ? "is woken by" : "gets",
                       event.kind == ActionKind::duplicate ? "a duplicate of " : "",
                       body_text(event.delivered->body),
                       source_text(ring_, event.delivered->channel));
  }

  std::vector<std::string> deeds(const Event& event, const std::string& overtaking) const {
    std::vector<std::string> deeds{cause(event) + overtaking};
    if (!event.effects.coins.empty()) {
      deeds.push_back(fmt::format("draws {}", fmt::join(event.effects.coins, " and ")));
    }
    for (const Send& send : event.sends.first(std::min(sends_told, event.sends.size()))) {
      deeds.push_back(fmt::format(
          "sends {} {}", body_text(send.body),
          ring_.graph ? "to " + source_text(ring_, channel_into(event.process, send.port))
                      : std::string(name_of(send.port))));
    }
    if (event.sends.size() > sends_told) {
      deeds.push_back(fmt::format("sends {} more", event.sends.size() - sends_told));
    }
    if (event.effects.has_output) {
      deeds.push_back((event.effects.output_is_final ? "decides " : "outputs ") +
                      value_text(*event.after.task->output));
    }
    if (event.effects.lost) {
      deeds.emplace_back("loses");
    }
    if (event.effects.decided) {
      deeds.push_back(event.after.is_leader()
                          ? "is elected"
                          : fmt::format("follows {}", number(event.after.decision)));
    }
    return deeds;
  }

  const Algorithm& algorithm_;
  const Ring& ring_;
  const Script& script_;
  Report& report_;
  MessageLog<Envelope> in_flight_;
  std::size_t events_ = 0;
};

}  // namespace

void describe_counterexample(Report& report, const Setup& setup, const Witness& witness,
                             Features observed) {
  const Network shown = as_observed(witness.ring, setup, observed);
  Json json = ring_json(shown);
  report.describe_graph(shown, observed);
  if (shown.graph) {
    json["graph"] = report.json["graph"];
  }
  json["events"] = witness.script.steps.size();
  const std::size_t faults = witness.faults();
  if (!setup.faults.empty()) {
    json["faults"] = faults;
  }
  report.line("counterexample: {} {} {}{}{}", counted(witness.script.steps.size(), "event"),
              shown.graph ? "with the ids" : "on the ring", ids_text(shown.ids),
              ring_details_text(shown),
              setup.faults.empty() ? "" : ", with " + counted(faults, "fault"));
  report.json["counterexample"] = std::move(json);
  StepLister lister(*setup.algorithm, witness, report);
  if (const std::optional<Error> error = run_witness(setup, witness, &lister).error) {
    const FailedStep& step = *error->step;
    report.line(
        "  {:>4}  process {} (id {}) {}, and its handler fails", step.event + 1, step.position,
        step.id,
        step.handling
            ? fmt::format("gets {} from {}", braced_text(step.handling->body),
                          source_text(witness.ring, {Position{step.position}, step.handling->port}))
            : std::string(verb_for(witness.script.steps.back().action.kind)));
  }
}

}  // namespace ringbound
