#include "adversary/worst/lines/line_runner.hpp"

#include <algorithm>

#include "adversary/pasting/budget.hpp"
#include "model/id_sets.hpp"

namespace ringbound {
namespace {

// So far apart that a line can grow either way without meeting the symbols of another.
constexpr std::uint64_t symbols_between_lines = 4 * largest_ring;
// Copying this many processes is about the work of a step.
constexpr std::uint32_t copies_in_a_step = 4;

struct BrokenLine {};

bool rules_out_lines(Features observed) {
  return observed.has(Feature::value) || observed.has(Feature::coin);
}

}  // namespace

bool can_use_lines(const Evaluator& evaluator) {
  return evaluator.conditions.is_plain_election() &&
         evaluator.conditions.schedules != Schedules::rounds &&
         !evaluator.conditions.setup.cost.is_time() &&
         !rules_out_lines(evaluator.behaviour.observed);
}

LineRunner::LineRunner(const Conditions& conditions, std::size_t ring_size, Limits& limits)
    : setup_(conditions.setup),
      ring_size_(ring_size),
      limits_(limits),
      stepper_(setup_, ring_size, order_),
      next_symbol_(symbols_between_lines) {}

QuietLine LineRunner::run(const Layout& layout, const QuietLine* part, std::uint32_t at) {
  return run(layout,
             {part != nullptr ? part->first_symbol - at : next_symbol_ += symbols_between_lines},
             part, at);
}

QuietLine LineRunner::run_with_numbers(const Layout& layout, std::uint64_t lowest) {
  return run(layout, {next_symbol_ += symbols_between_lines, lowest}, nullptr, 0);
}

QuietLine LineRunner::run(const Layout& layout, QuietLine line, const QuietLine* part,
                          std::uint32_t at) {
  const std::uint32_t after = part != nullptr ? at + part->processes.size() : at;
  order_.begin({line.first_symbol, layout.ranks});
  begin(layout.length());
  parts_[0] = {part, at};
  for (std::uint32_t position = 1; position < length_; ++position) {
    if (position <= at || position >= after) {
      for (const Channel channel :
           {channel_from(position - 1, Port::right), channel_from(position, Port::left)}) {
        close(channel, layout.openings[index_in_ring(channel)]);
      }
    }
  }
  if (part != nullptr) {
    hold(part->waiting[0], channel_from(at, Port::left));
    hold(part->waiting[1], channel_from(after - 1, Port::right));
  }
  if (!goes_well([&] {
        for (std::uint32_t position = 0; position < length_; ++position) {
          if (position < at || position >= after) {
            start(position, line.lowest_number ? RawId{*line.lowest_number + layout.ranks[position]}
                                               : symbol_numbered(line.first_symbol + position));
          }
        }
        open_in_stages();
      })) {
    throw LinesGivenUp{layout};
  }
  line.processes.reserve(length_);
  for (std::uint32_t position = 0; position < length_; ++position) {
    line.processes.push_back(std::move(process_at(position)));
  }
  for (const Port side : {Port::left, Port::right}) {
    for (Envelope& envelope : held_[index_in_ring(exit_on(side))]) {
      line.waiting.at(number(side)).push_back(std::move(envelope.body));
    }
  }
  steps += length_ / copies_in_a_step;
  return line;
}

void LineRunner::try_paste(LinePart left, LinePart right, const Joint& joint,
                           const Watcher& watcher) {
  const std::uint32_t middle = left.layout.length();
  const std::uint32_t second = middle + (joint.pivot == Pivot::none ? 0 : 1);
  order_.begin({left.line.first_symbol, left.layout.ranks},
               {right.line.first_symbol, right.layout.ranks}, joint);
  begin(second + right.layout.length());
  parts_ = {{{&left.line, 0}, {&right.line, second}}};
  watcher_ = watcher ? &watcher : nullptr;
  for (std::uint32_t position = middle, turn = 0; position <= second; ++position, turn += 2) {
    close(channel_from(position - 1, Port::right), {joint.stages.at(turn), turn});
    close(channel_from(position, Port::left), {joint.stages.at(turn + 1), turn + 1});
  }
  hold(left.line.waiting[1], channel_from(middle - 1, Port::right));
  hold(right.line.waiting[0], channel_from(second, Port::left));
  if (!goes_well([&] {
        if (joint.pivot != Pivot::none) {
          const RawId extreme{joint.pivot == Pivot::largest ? largest_id : 0};
          start(middle, left.line.lowest_number ? extreme : pivot_symbol);
        }
        open_in_stages();
      })) {
    throw LinesGivenUp{pasted(left.layout, right.layout, joint)};
  }
}

Layout LineRunner::pasted(const Layout& left, const Layout& right, const Joint& joint) const {
  Layout layout(order_.completed());
  std::ranges::copy(left.openings, layout.openings.begin());
  std::ranges::copy_backward(right.openings, layout.openings.end());
  layout.open(left.length(), layout.length(), joint.stages);
  if (joint.pivot != Pivot::none) {
    layout.open(left.length() + 1, layout.length(), joint.stages, true);
  }
  return layout;
}

// What leaves the line is held in the link that would close it. Only that link differs between
// runs.
void LineRunner::begin(std::uint32_t length) {
  ++serial_;
  if (processes_.size() <= length) {
    processes_.resize(length + length / 8 + 1);
    copied_in_.resize(processes_.size());
    closed_in_.resize(2 * processes_.size());
    held_.resize(2 * processes_.size());
    wiring_ = Ring{std::vector<RawId>(processes_.size())}.wiring();
  } else {
    wiring_.join_in_line(position_at(length_ - 1), position_at(length_));
  }
  length_ = length;
  wiring_.join_in_line(position_at(length - 1), Position{});
  close(exit_on(Port::left), {});
  close(exit_on(Port::right), {});
  to_open_.clear();
  in_flight_.clear();
  parts_ = {};
  watcher_ = nullptr;
  sent_ = 0;
  cost_ = 0;
  last_step_ = steps + Budget(ring_size_, std::nullopt).for_trial(length);
}

void LineRunner::close(Channel channel, Opening opening) {
  closed_in_[index_in_ring(channel)] = serial_;
  held_[index_in_ring(channel)].clear();
  to_open_.emplace_back(opening.order(), channel);
}

void LineRunner::hold(const std::vector<Object>& bodies, Channel channel) {
  for (const Object& body : bodies) {
    held_[index_in_ring(channel)].push_back({body, MessageNumber{sent_++}, channel});
  }
}

Process& LineRunner::process_at(std::uint32_t position) {
  if (std::exchange(copied_in_[position], serial_) != serial_) {
    const auto [line, at] =
        parts_[parts_[1].first != nullptr && position >= parts_[1].second ? 1 : 0];
    processes_[position] = line->processes[position - at];
  }
  return processes_[position];
}

void LineRunner::start(std::uint32_t position, RawId id) {
  copied_in_[position] = serial_;
  processes_[position] = stepper_.fresh_process(id);
  step(position, nullptr);
}

void LineRunner::step(std::uint32_t position, const Envelope* delivered) {
  limits_.throw_if_stopped();
  order_.set_stepping(position);
  stepper_.step(process_at(position), position_at(position),
                delivered != nullptr
                    ? abi::Call{Handler::receive, port_of(delivered->channel), &delivered->body}
                    : abi::Call{Handler::start});
  if (++steps > last_step_ || (stepper_.has_effects() && stepper_.effects().breach)) {
    throw BrokenLine();
  }
  const std::uint64_t cost = cost_of_last_step();
  cost_ += cost;
  if (watcher_ != nullptr &&
      !(*watcher_)({position,
                    delivered != nullptr ? std::optional(number(delivered->number)) : std::nullopt,
                    sent_, stepper_.sends().size(), cost})) {
    return;
  }
  for (Send& send : stepper_.sends()) {
    const Channel channel = channel_from(position, send.port);
    Envelope& envelope = closed_in_[index_in_ring(channel)] == serial_
                             ? held_[index_in_ring(channel)].emplace_back()
                             : in_flight_.push_in_place();
    envelope.fill(MessageNumber{sent_++}, channel, std::move(send.body));
  }
}

std::uint64_t LineRunner::cost_of_last_step() {
  if (setup_.cost.kind() != Cost::Kind::counted) {
    return setup_.cost.is_messages() ? stepper_.sends().size() : stepper_.bits_sent();
  }
  const auto found = stepper_.own_costs().find(setup_.cost.name());
  const std::uint64_t total = found == stepper_.own_costs().end() ? 0 : found->second;
  return total - std::exchange(counted_, total);
}

void LineRunner::open_in_stages() {
  std::ranges::sort(to_open_);
  for (std::size_t index = 0; index < to_open_.size(); ++index) {
    const auto [order, channel] = to_open_[index];
    closed_in_[index_in_ring(channel)] = 0;
    for (Envelope& envelope : held_[index_in_ring(channel)]) {
      in_flight_.push(std::move(envelope));
    }
    if (index + 1 == to_open_.size() || to_open_[index + 1].first / 4 != order / 4) {
      run_until_quiet();
    }
  }
}

void LineRunner::run_until_quiet() {
  while (!in_flight_.empty()) {
    const Envelope& next = in_flight_.pop_in_place();
    step(number(receiver_of(next.channel)), &next);
  }
}

bool LineRunner::goes_well(const std::function<void()>& work) {
  try {
    work();
  } catch (const BrokenLine&) {
    return false;
  } catch (const Error&) {
    return false;
  } catch (const Interruption&) {
    limits_.throw_if_stopped();
    throw LinesGivenUp();
  }
  if (rules_out_lines(stepper_.observed())) {
    throw LinesGivenUp();
  }
  return true;
}

}  // namespace ringbound
