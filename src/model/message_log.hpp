#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/action.hpp"
#include "support/fifo.hpp"
#include "support/platform.hpp"

namespace ringbound {

// The messages in flight, channel by channel. `Message` is what its user keeps of each, and has a
// member `number`. The oldest is at place 0 for as long as none overtakes. One that does leaves its
// place to the message at place 0, so that any delivery takes constant time. One that is lost
// leaves the others in their order.
template <class Message>
class MessageLog {
 public:
  explicit MessageLog(std::size_t ring_size) : channels_(2 * ring_size) {}

  // Makes delivery_of() work, at some cost to each send. Call it before the first.
  void index_by_number() { is_indexed_ = true; }

  const Fifo<Message>& operator[](Channel channel) const { return channels_[number(channel)]; }
  const std::vector<Fifo<Message>>& channels() const { return channels_; }
  std::uint64_t sent() const { return sent_; }

  // Numbers the next message. The caller must overwrite the rest of it.
  Message& add(Channel channel) {
    Fifo<Message>& queue = channels_[number(channel)];
    if (is_indexed_) [[unlikely]] {
      slots_[MessageNumber{sent_}] = {channel, queue.popped() + queue.size()};
    }
    Message& message = queue.push_in_place();
    message.number = MessageNumber{sent_++};
    return message;
  }

  Message take(const Action& action) {
    Fifo<Message>& queue = channels_[number(action.channel())];
    std::size_t place = action.place;
    for (; place > 0 && action.kind == ActionKind::lose; --place) {
      exchange(queue, place - 1, place);
    }
    if (place > 0) {
      exchange(queue, 0, place);
    }
    if (is_indexed_) [[unlikely]] {
      slots_.erase(queue[0].number);
    }
    return queue.pop();
  }

  // The action that would deliver the message, enabled or not, if it is in flight.
  std::optional<Action> delivery_of(MessageNumber message) const {
    const auto found = slots_.find(message);
    if (found == slots_.end()) {
      return std::nullopt;
    }
    const auto [channel, index] = found->second;
    return Action::deliver(channel, to_size(index - (*this)[channel].popped()));
  }

 private:
  struct Slot {
    Channel channel;
    std::uint64_t index;  // Its place, plus all that have left the channel.
  };

  void exchange(Fifo<Message>& queue, std::size_t first, std::size_t second) {
    if (is_indexed_) {
      std::swap(slots_.at(queue[first].number), slots_.at(queue[second].number));
    }
    std::swap(queue[first], queue[second]);
  }

  std::vector<Fifo<Message>> channels_;
  std::uint64_t sent_ = 0;
  bool is_indexed_ = false;
  std::unordered_map<MessageNumber, Slot> slots_;
};

}  // namespace ringbound
