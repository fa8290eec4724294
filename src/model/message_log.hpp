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
  explicit MessageLog(const Network& network)
      : graph_(network.graph),
        channels_(graph_ ? graph_->wiring().channel_count() : 2 * network.size()),
        receivers_(graph_ ? network.size() : 0),
        places_(graph_ ? channels_.size() : 0) {}

  // Makes delivery_of() work, at some cost to each send. Call it before the first.
  void index_by_number() { is_indexed_ = true; }

  const Fifo<Message>& operator[](Channel channel) const { return channels_[index_of(channel)]; }
  const std::vector<Fifo<Message>>& channels() const { return channels_; }
  std::uint64_t sent() const { return sent_; }

  Inbox inbox(Position position) const {
    if (graph_) {
      const Receiver& receiver = receivers_[number(position)];
      return {receiver.messages, receiver.busy_ports.size()};
    }
    Inbox inbox;
    inbox.add_channel(channels_[index_in_ring({position, Port::left})].size());
    inbox.add_channel(channels_[index_in_ring({position, Port::right})].size());
    return inbox;
  }

  // The ports at which a message waits. On a graph they are in no order.
  std::span<const Port> busy_ports(Position position) const {
    if (graph_) {
      return receivers_[number(position)].busy_ports;
    }
    static constexpr std::array sides{Port::left, Port::right};
    const std::size_t first = channels_[index_in_ring({position, Port::left})].empty() ? 1 : 0;
    return std::span(sides).subspan(first, inbox(position).channels);
  }

  // Numbers the next message. The caller must overwrite the rest of it.
  Message& add(Channel channel) {
    Fifo<Message>& queue = channels_[index_of(channel)];
    if (is_indexed_) [[unlikely]] {
      slots_[MessageNumber{sent_}] = {channel, queue.popped() + queue.size()};
    }
    if (graph_) {
      note_arrival(channel);
    }
    Message& message = queue.push_in_place();
    message.number = MessageNumber{sent_++};
    return message;
  }

  Message take(const Action& action) {
    Fifo<Message>& queue = channels_[index_of(action.channel())];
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
    if (graph_) {
      note_departure(action.channel());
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

  // So that a step of a process with a million ports need not look at them all.
  struct Receiver {
    std::size_t messages = 0;
    std::vector<Port> busy_ports;
  };

  std::size_t index_of(Channel channel) const {
    return graph_ ? graph_->wiring().index_of(channel) : index_in_ring(channel);
  }

  void note_arrival(Channel channel) {
    Receiver& receiver = receivers_[number(receiver_of(channel))];
    ++receiver.messages;
    if ((*this)[channel].empty()) {
      places_[index_of(channel)] = receiver.busy_ports.size();
      receiver.busy_ports.push_back(port_of(channel));
    }
  }

  void note_departure(Channel channel) {
    Receiver& receiver = receivers_[number(receiver_of(channel))];
    --receiver.messages;
    if ((*this)[channel].size() == 1) {
      const std::uint32_t place = places_[index_of(channel)];
      const Port last = receiver.busy_ports[place] = receiver.busy_ports.back();
      places_[index_of({receiver_of(channel), last})] = place;
      receiver.busy_ports.pop_back();
    }
  }

  void exchange(Fifo<Message>& queue, std::size_t first, std::size_t second) {
    if (is_indexed_) {
      std::swap(slots_.at(queue[first].number), slots_.at(queue[second].number));
    }
    std::swap(queue[first], queue[second]);
  }

  std::shared_ptr<const WiredGraph> graph_;
  std::vector<Fifo<Message>> channels_;
  std::vector<Receiver> receivers_;    // Only on a graph, as is the next.
  std::vector<std::uint32_t> places_;  // Of each channel, among its receiver's busy ports.
  std::uint64_t sent_ = 0;
  bool is_indexed_ = false;
  std::unordered_map<MessageNumber, Slot> slots_;
};

}  // namespace ringbound
