// Each process is first coloured by what it has itself. A colour is then split wherever one port
// leads some of its processes into another colour and some not. That is Hopcroft's minimisation of
// an automaton whose letters are the ports: only the smaller part of a split is looked at again, so
// a long path takes no quadratic time.
#include "model/lemmas/refinement.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <span>
#include <utility>

namespace ringbound {
namespace {

std::vector<std::int64_t> first_colour(const Network& network, Position position) {
  std::vector<std::int64_t> colour{static_cast<std::int64_t>(network.ids[number(position)]),
                                   network.input_at(position).value_or(0),
                                   network.is_passive(position) ? 1 : 0};
  for (std::uint32_t index = 0; index < network.degree(position); ++index) {
    const Port port = port_at(index);
    // The far port decides which of a neighbour's messages comes here.
    colour.push_back(number(port_of(network.channel_from(position, port))));
    if (!network.graph->weights.empty()) {
      colour.push_back(network.weight(position, port));
    }
  }
  return colour;
}

class Colouring {
 public:
  explicit Colouring(const Network& network) : places_(network.size()) {
    absl::flat_hash_map<std::vector<std::int64_t>, std::uint32_t> numbers;
    for (std::size_t index = 0; index < network.size(); ++index) {
      const auto entry =
          numbers.try_emplace(first_colour(network, position_at(index)), members_.size());
      members_.resize(numbers.size());
      add(position_at(index), entry.first->second);
    }
    picked_.resize(members_.size());
  }

  std::size_t count() const { return members_.size(); }
  const std::vector<Position>& members(std::size_t colour) const { return members_[colour]; }
  std::uint32_t colour_of(std::size_t index) const { return places_[index].colour; }

  // Parts the receivers from the rest of their colours. The smaller part gets a new colour.
  void split_by(std::span<const Channel> channels) {
    std::vector<std::uint32_t> touched;
    for (const Channel channel : channels) {
      const auto [colour, index] = places_[number(receiver_of(channel))];
      if (picked_[colour] == 0) {
        touched.push_back(colour);
      }
      exchange(colour, index, members_[colour].size() - ++picked_[colour]);
    }
    for (const std::uint32_t colour : touched) {
      split_off_last(colour, std::exchange(picked_[colour], 0));
    }
  }

 private:
  struct Place {
    std::uint32_t colour;
    std::size_t index;  // Among its members.
  };

  void add(Position position, std::uint32_t colour) {
    places_[number(position)] = {colour, members_[colour].size()};
    members_[colour].push_back(position);
  }

  void exchange(std::uint32_t colour, std::size_t first, std::size_t second) {
    std::vector<Position>& members = members_[colour];
    std::swap(places_[number(members[first])], places_[number(members[second])]);
    std::swap(members[first], members[second]);
  }

  void split_off_last(std::uint32_t colour, std::size_t picked) {
    const std::size_t size = members_[colour].size();
    const std::size_t leaving = std::min(picked, size - picked);
    if (leaving == 0) {
      return;
    }
    for (std::size_t index = 0; leaving != picked && index < leaving; ++index) {
      exchange(colour, index, size - 1 - index);
    }
    const auto added = static_cast<std::uint32_t>(members_.size());
    members_.emplace_back();
    picked_.push_back(0);
    for (std::size_t index = size - leaving; index < size; ++index) {
      add(members_[colour][index], added);
    }
    members_[colour].resize(size - leaving);
  }

  std::vector<Place> places_;                   // By position.
  std::vector<std::vector<Position>> members_;  // By colour. Those that are picked are the last.
  std::vector<std::size_t> picked_;
};

}  // namespace

std::vector<std::uint64_t> stable_colours(const Network& network, const Limits& limits) {
  Colouring colouring(network);
  std::vector<Channel> leading_here;
  for (std::size_t colour = 0; colour < colouring.count() && colouring.count() < network.size();
       ++colour) {
    limits.throw_if_stopped();
    leading_here.clear();
    for (const Position member : colouring.members(colour)) {
      for (std::uint32_t port = 0; port < network.degree(member); ++port) {
        leading_here.push_back(network.channel_from(member, port_at(port)));
      }
    }
    std::ranges::sort(leading_here, {}, &Channel::port);
    for (auto first = leading_here.begin(); first != leading_here.end();) {
      const auto last =
          std::ranges::upper_bound(first, leading_here.end(), first->port, {}, &Channel::port);
      colouring.split_by({first, last});
      first = last;
    }
  }
  std::vector<std::uint64_t> colours(network.size());
  for (std::size_t index = 0; index < colours.size(); ++index) {
    colours[index] = colouring.colour_of(index);
  }
  return colours;
}

}  // namespace ringbound
