#include "model/configuration.hpp"

#include <algorithm>
#include <string>

namespace ringbound {

bool Configuration::can_deliver(Channel channel, std::size_t place) const {
  return place < waiting(channel).size() &&
         (place == 0 || execution_.ring().channels == Channels::unordered) &&
         (!can_start(receiver_of(channel)) || execution_.setup().has_initiators());
}

bool Configuration::quiescent() const {
  return unstarted_ == 0 && execution_.counts().sent == execution_.counts().delivered;
}

void Configuration::start(Position position) {
  --unstarted_;
  execution_.start(position, post());
}

void Configuration::deliver(Channel channel, std::size_t place) {
  if (can_start(receiver_of(channel))) {
    --unstarted_;
  }
  execution_.deliver(channels_[number(channel)].take(place), post());
}

void Configuration::write(Key& key) const {
  for (const Process& process : execution_.processes()) {
    key.add_process(process);
  }
  Key body(*execution_.setup().algorithm);
  std::vector<std::string> bodies;
  for (const Fifo<Envelope>& channel : channels_) {
    bodies.clear();
    for (std::size_t place = 0; place < channel.size(); ++place) {
      body.clear();
      body.add_message(channel[place].body);
      bodies.push_back(body.bytes());
    }
    if (execution_.ring().channels == Channels::unordered) {
      std::sort(bodies.begin(), bodies.end());
    }
    key.add_number(bodies.size());
    for (const std::string& bytes : bodies) {
      key.text(bytes);
    }
  }
}

}  // namespace ringbound
