#include "model/schedules/open_execution.hpp"

#include <algorithm>
#include <iterator>

#include "model/schedules/drive.hpp"

namespace ringbound {
namespace {

constexpr auto left_side = number(Port::left);
constexpr auto right_side = number(Port::right);

auto post_to(Line& line) {
  return [&line](Channel channel) -> Envelope& {
    if (receiver_of(channel) != Wiring::nowhere) [[likely]] {
      return line.in_flight.push_in_place();
    }
    return line.waiting[number(port_of(channel))].emplace_back();
  };
}

// Puts copies of the messages that wait between two lines on their way.
void release(const Line& left, const Line& right, Fifo<Envelope>& in_flight) {
  for (const Envelope& sent : left.waiting[right_side]) {
    in_flight.push({sent.body, sent.number, channel_into(right.ends[left_side], Port::left)});
  }
  for (const Envelope& sent : right.waiting[left_side]) {
    in_flight.push({sent.body, sent.number, channel_into(left.ends[right_side], Port::right)});
  }
}

void span_both(const Line& left, const Line& right, Line& line) {
  line.first = std::min(left.first, right.first);
  line.length = left.length + right.length;
  line.ends = {left.ends[left_side], right.ends[right_side]};
}

// With the messages that wait at the outer ends, and none in flight.
Line concatenate(Line& left, Line& right) {
  Line line;
  span_both(left, right, line);
  line.waiting = {std::move(left.waiting[left_side]), std::move(right.waiting[right_side])};
  return line;
}

}  // namespace

template <class BeforeStep>
class OpenExecution::LineSchedule {
 public:
  LineSchedule(Execution& execution, Line& line, BeforeStep before_step)
      : execution_(execution), line_(line), before_step_(before_step) {}

  Execution& execution() { return execution_; }
  bool quiescent() const { return line_.quiescent(); }

  [[gnu::always_inline]] void step() {
    execution_.prefetch_for(line_.in_flight);
    const Envelope& next = line_.in_flight.pop_in_place();
    before_step_(receiver_of(next.channel));
    execution_.deliver(next, post_to(line_));
  }

  void write(Key& key) const {
    key.add_in_order(execution_.processes().subspan(number(line_.first), line_.length),
                     line_.in_flight);
    // Nothing leaves these, so their lengths tell whether they have changed.
    key.add_number(line_.waiting[left_side].size());
    key.add_number(line_.waiting[right_side].size());
  }

  Violation livelock_since(const Counts& before) const {
    Violation violation = livelock(before.events, execution_.counts().events);
    if (execution_.counts().in_flight() > line_.in_flight.size() ||
        std::ranges::any_of(execution_.processes(), &Process::must_start)) {
      violation.message += "; the loop starves what waits beyond the ends of its line";
    }
    return violation;
  }

 private:
  Execution& execution_;
  Line& line_;
  BeforeStep before_step_;
};

OpenExecution::OpenExecution(const Setup& setup, Ring ring, Choices& choices, EventSink* sink)
    : Execution(setup, std::move(ring), choices, sink), saved_by_(processes_.size()) {
  wiring_ = Wiring(processes_.size());
  hide_links();
}

Line OpenExecution::start_line(Position position) {
  Line line{.first = position, .length = 1, .ends = {position, position}};
  start(position, post_to(line));
  return line;
}

Line OpenExecution::paste(Line left, Line right) {
  join(left, right);
  Line line = concatenate(left, right);
  release(left, right, line.in_flight);
  return line;
}

void OpenExecution::close(Line& line) {
  join(line, line);
  release(line, line, line.in_flight);
  line.waiting = {};
}

Stop OpenExecution::advance(Line& line, std::uint64_t budget, Limits& limits) {
  LineSchedule schedule(*this, line, [](Position /*receiver*/) {});
  return drive(schedule, line.length, budget, limits);
}

void OpenExecution::try_paste(const Line& left, const Line& right, Trial& trial,
                              std::uint64_t budget, Limits& limits, std::uint64_t enough) {
  Line& line = trial.line_;
  span_both(left, right, line);
  line.waiting[left_side].clear();
  line.waiting[right_side].clear();
  line.in_flight.clear();
  trial.processes_.clear();
  // Growing by doubling would raise the peak of memory.
  trial.processes_.reserve(to_size(std::min<std::uint64_t>(line.length, enough)));
  const Counts before = trial.counts_ = counts_;
  trial.violation_ = violation_;
  trial.arc = {};

  join(left, right);
  release(left, right, line.in_flight);
  LineSchedule schedule(*this, line, [&, current = ++trials_](Position receiver) {
    if (saved_by_[number(receiver)] != current) {
      saved_by_[number(receiver)] = current;
      if (counts_.delivered - before.delivered < enough) {
        trial.processes_.emplace_back(receiver, process(receiver));
      }
      ++trial.arc[number(receiver) - number(left.first) < left.length ? left_side : right_side];
    }
  });
  trial.stopped_by = drive(schedule, line.length, budget, limits);
  trial.delivered = counts_.delivered - before.delivered;
  trial.sent = counts_.sent - before.sent;
  trial.stands = trial.delivered >= enough;
  if (trial.stands) {
    trial.counts_ = counts_;
    trial.violation_ = violation_;
  } else {
    part(left, right);
    exchange(trial);
  }
}

Line OpenExecution::keep(Trial& trial, Line left, Line right) {
  if (!trial.stands) {
    join(left, right);
    exchange(trial);
  }
  Line line = concatenate(left, right);
  for (const auto side : {left_side, right_side}) {
    std::ranges::move(trial.line_.waiting[side], std::back_inserter(line.waiting[side]));
  }
  while (!trial.line_.quiescent()) {
    line.in_flight.push(trial.line_.in_flight.pop());
  }
  return line;
}

void OpenExecution::join(const Line& left, const Line& right) {
  wiring_.join_in_line(left.ends[right_side], right.ends[left_side]);
}

void OpenExecution::part(const Line& left, const Line& right) {
  wiring_.cut(channel_into(left.ends[right_side], Port::right));
  wiring_.cut(channel_into(right.ends[left_side], Port::left));
}

void OpenExecution::exchange(Trial& trial) {
  for (auto& [position, other] : trial.processes_) {
    std::swap(processes_[number(position)], other);
  }
  std::swap(counts_, trial.counts_);
  std::swap(violation_, trial.violation_);
}

}  // namespace ringbound
