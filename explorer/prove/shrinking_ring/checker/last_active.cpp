#include "explorer/prove/shrinking_ring/checker/last_active.hpp"

#include <algorithm>

#include "explorer/prove/shrinking_ring/checker/relaying.hpp"

namespace ringbound::shrinking_ring::checker {
namespace {

constexpr std::size_t most_last_messages = 8;

}  // namespace

void LastActive::check_from(const Active& last, const Streams& sent) {
  run_last(last, sent, Progress(sent.size()));
}

// The relays hand its own messages back to it, and the two directions race.
void LastActive::run_last(const Active& last, const Streams& sent, const Progress& received) {
  std::size_t total = 0;
  bool has_ended = true;
  for (const std::vector<Object>& stream : sent) {
    total += stream.size();
  }
  check(total <= most_last_messages, "the last active process may go on sending");
  for (std::size_t port = 0; port < sent.size(); ++port) {
    if (received[port] < sent[port].size()) {
      has_ended = false;
      Active after = last;
      Streams more = sent;
      Progress further = received;
      handlers_.deliver(after.process, port, sent[port][further[port]++], more);
      run_last(after, more, further);
    }
  }
  if (has_ended) {
    ending_.most_sent = std::max(ending_.most_sent, total);
    check_relays(last, sent);
  }
}

void LastActive::check_relays(const Active& last, const Streams& sent) {
  // If it has not decided, the owner of the id that it holds may still be elected.
  const RawId leader = last.process.decision == RawId::unset ? last.held : last.process.decision;
  Answers answers;
  ending_.check_decision(last.process, leader, answers);
  ending_.note_winner(leader, last.held, last.held);

  Values seen{{last.process.id, leader, last.process.decision}};
  for (const std::vector<Object>& stream : sent) {
    seen.messages.insert(seen.messages.end(), stream.begin(), stream.end());
  }
  if (!checked_.insert(std::to_string(sent[0].size()) + ':' + handlers_.form(seen)).second) {
    return;
  }
  // On a two-way ring the first message of each stream may pass amid those of the last phase.
  const std::vector<Progress> starts = sent.size() == 1
                                           ? std::vector<Progress>{{0}}
                                           : std::vector<Progress>{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  for (const Process& any_relay : certificate_.relays) {
    const Values relay{.processes = {any_relay}};
    for (const auto& [of_relay, of_last] : handlers_.merges(relay, seen)) {
      if (of_relay.at(any_relay.id) == of_last.at(last.process.id)) {
        continue;
      }
      Streams streams;
      for (const std::vector<Object>& stream : sent) {
        streams.push_back(handlers_.renamed({.messages = stream}, of_last).messages);
      }
      const Process process = handlers_.renamed(relay, of_relay).processes[0];
      for (const Progress& start : starts) {
        run_relay(process, streams, start, of_last.at(leader), answers);
      }
    }
  }
}

void LastActive::run_relay(const Process& relay, const Streams& streams, const Progress& received,
                           RawId leader, Answers& answers) {
  bool has_ended = true;
  for (std::size_t port = 0; port < streams.size(); ++port) {
    if (received[port] < streams[port].size()) {
      has_ended = false;
      Progress further = received;
      const Object& message = streams[port][further[port]++];
      for (const Process& after : after_relaying(relay, port, message, handlers_, terms_)) {
        run_relay(after, streams, further, leader, answers);
      }
    }
  }
  if (has_ended) {
    ending_.check_decision(relay, leader, answers);
  }
}

}  // namespace ringbound::shrinking_ring::checker
