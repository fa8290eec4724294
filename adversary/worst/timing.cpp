#include "adversary/worst/timing.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace ringbound {
namespace {

Time delay_of(const ChannelTiming& link, std::uint64_t message) {
  if (link.jitter == 0) {
    return link.delay;
  }
  constexpr std::uint64_t doublings = 8;
  Random random = Random(link.jitter).fork(message);
  const Time longest = link.delay << random.below(doublings);
  return 1 + random.below(longest);
}

}  // namespace

TimedSchedule::TimedSchedule(AsynchronousExecution model, const Timing& timing)
    : model_(std::move(model)), timing_(timing) {
  const bool may_start_late =
      EnabledActions(execution().setup(), execution().ring().channels).can_receive(false);
  for (std::size_t index = 0; index < timing.starts_at.size(); ++index) {
    queue_.push(
        {may_start_late ? timing.starts_at[index] : 0, index, Action::start(position_at(index))});
  }
}

void TimedSchedule::step() {
  // A process that a message has woken no longer starts.
  while (!model_.allows(queue_.top().action)) {
    queue_.pop();
  }
  const TimedAction next = queue_.top();
  queue_.pop();
  const MessageNumber first_new{model_.in_flight().sent()};
  model_.take(with_overtaking(next.action));
  sent_on_.clear();
  std::ranges::transform(execution().last_sends(), std::back_inserter(sent_on_), &Send::port);
  std::ranges::sort(sent_on_);
  sent_on_.erase(std::unique(sent_on_.begin(), sent_on_.end()), sent_on_.end());
  for (const Port port : sent_on_) {
    time_deliveries(execution().wiring().channel_from(next.action.process, port), first_new,
                    next.due);
  }
}

const ChannelTiming& TimedSchedule::timing_of(Channel channel) const {
  return timing_.channels[model_.execution().wiring().index_of(channel)];
}

Action TimedSchedule::with_overtaking(Action action) const {
  const Channel channel = action.channel();
  const std::uint64_t jitter = action.kind == ActionKind::deliver ? timing_of(channel).jitter : 0;
  if (jitter != 0 && model_.allows(Action::deliver(channel, 1))) {
    const Fifo<Envelope>& waiting = model_.in_flight()[channel];
    action.place = Random(~jitter).fork(waiting.popped()).below(waiting.size());
  }
  return action;
}

void TimedSchedule::time_deliveries(Channel channel, MessageNumber first_new, Time now) {
  const ChannelTiming& link = timing_of(channel);
  const Fifo<Envelope>& waiting = model_.in_flight()[channel];
  for (std::size_t place = waiting.size(); place-- > 0 && waiting[place].number >= first_new;) {
    const Time due = std::max(now + delay_of(link, waiting.popped() + place), link.opens_at);
    queue_.push({due, number(waiting[place].number), Action::deliver(channel)});
  }
}

}  // namespace ringbound
