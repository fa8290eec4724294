#include "adversary/worst/moves.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

namespace ringbound {
namespace {

// The moves work at the start of the ring, which the caller has turned.
using Move = void (*)(std::span<Leaf>, Random&);

std::span<Leaf> some_stretch(std::span<Leaf> ring, Random& random) {
  return ring.first(1 + of_any_scale(ring.size() - 1, random));
}

void swap_two(std::span<Leaf> ring, Random& random) {
  std::swap(ring.front(), some_stretch(ring, random).back());
}

void reverse_stretch(std::span<Leaf> ring, Random& random) {
  std::ranges::reverse(some_stretch(ring, random));
}

void carry_block(std::span<Leaf> ring, Random& random) {
  const std::span<Leaf> stretch = some_stretch(ring, random);
  const std::size_t block = random.below(2) == 0 ? 1 : of_any_scale(stretch.size() - 1, random);
  std::rotate(stretch.begin(),
              random.below(2) == 0 ? stretch.begin() + block : stretch.end() - block,
              stretch.end());
}

std::vector<RawId*> ids_by_rank(std::span<Leaf> stretch) {
  std::vector<RawId*> ids;
  ids.reserve(stretch.size());
  for (Leaf& process : stretch) {
    ids.push_back(&process.id);
  }
  std::ranges::sort(ids, [](const RawId* first, const RawId* second) { return *first < *second; });
  return ids;
}

// All other pairs of processes compare as before.
void change_rank(std::span<Leaf> ring, Random& random) {
  const std::vector<RawId*> ids = ids_by_rank(ring);
  const std::size_t from_end = of_any_scale(ids.size(), random);
  const std::size_t to =
      std::array{from_end - 1, ids.size() - from_end, random.below(ids.size())}[random.below(3)];
  RawId* moved = &ring.front().id;
  for (std::size_t rank = std::ranges::find(ids, moved) - ids.begin(); rank != to;) {
    rank = rank < to ? rank + 1 : rank - 1;
    std::swap(*moved, *ids[rank]);
  }
}

// Makes one stretch order-equivalent to another, so that a costly pattern spreads.
void copy_pattern(std::span<Leaf> ring, Random& random) {
  const std::size_t length = of_any_scale(ring.size() / 2, random);
  const std::size_t offset = length + random.below(ring.size() - 2 * length + 1);
  const std::span<Leaf> model = ring.subspan(offset, length);
  std::vector<RawId> ids = ids_of(ring.first(length));
  std::ranges::sort(ids);
  std::vector<std::size_t> places(length);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](std::size_t place) { return model[place].id; });
  for (std::size_t rank = 0; rank < length; ++rank) {
    ring[places[rank]].id = ids[rank];
  }
}

// From far below the usual delay to far above a lap of the ring.
Time some_time(std::size_t size, Random& random) {
  return of_any_scale(16 * usual_delay * size, random);
}

ChannelTiming some_channel_timing(std::size_t size, Random& random) {
  return {.opens_at = random.below(4) == 0 ? some_time(size, random) : 0,
          .delay = some_time(size, random),
          .jitter = random.below(2) == 0 ? random.next() : 0};
}

}  // namespace

void move_ids(std::vector<Leaf>& ring, Random& random) {
  constexpr std::array<Move, 6> moves{swap_two,    reverse_stretch, carry_block,
                                      carry_block, change_rank,     copy_pattern};
  const std::size_t turn = random.below(ring.size());
  std::rotate(ring.begin(), ring.begin() + turn, ring.end());
  moves.at(random.below(moves.size()))(ring, random);
  std::rotate(ring.begin(), ring.end() - turn, ring.end());
}

void redraw_coins(std::vector<Leaf>& ring, Random& random) {
  const std::size_t position = random.below(ring.size());
  ring[position].coin_stream = static_cast<std::uint32_t>(random.next());
}

void redraw_inputs(std::vector<std::int64_t>& inputs, std::span<const std::int64_t> choices,
                   Random& random) {
  const std::int64_t input = choices[random.below(choices.size())];
  const std::size_t first = random.below(inputs.size());
  for (std::size_t count = of_any_scale(inputs.size(), random); count > 0; --count) {
    inputs[(first + count) % inputs.size()] = input;
  }
}

// Changes a stretch of the channels that go one way, or of the starts.
void retime(Timing& timing, Random& random) {
  const std::size_t size = timing.starts_at.size();
  const std::size_t first = random.below(size);
  const std::size_t length = random.below(2) == 0 ? 1 : of_any_scale(size, random);
  const bool changes_starts = random.below(4) == 0;
  const Port port = random.below(2) == 0 ? Port::left : Port::right;
  const ChannelTiming link = some_channel_timing(size, random);
  const Time start = random.below(2) == 0 ? 0 : some_time(size, random);
  for (std::size_t index = first; index < first + length; ++index) {
    if (changes_starts) {
      timing.starts_at[index % size] = start;
    } else {
      timing.channels[index_in_ring(channel_into(position_at(index % size), port))] = link;
    }
  }
}

void retime_graph(Timing& timing, Random& random) {
  const std::size_t size = timing.starts_at.size();
  const std::size_t channels = timing.channels.size();
  if (channels == 0 || random.below(4) == 0) {
    const Time start = random.below(2) == 0 ? 0 : some_time(size, random);
    timing.starts_at[random.below(size)] = start;
    return;
  }
  const ChannelTiming link = some_channel_timing(size, random);
  const std::size_t first = random.below(channels);
  const std::size_t length = random.below(2) == 0 ? 1 : of_any_scale(channels, random);
  for (std::size_t index = first; index < first + length; ++index) {
    timing.channels[index % channels] = link;
  }
}

Timing random_timing(std::size_t size, std::size_t edges, Random& random) {
  Timing timing(size, edges);
  std::ranges::generate(timing.channels, [&] { return some_channel_timing(size, random); });
  std::ranges::generate(timing.starts_at, [&] { return some_time(size, random); });
  return timing;
}

void redraw_initiators(std::vector<bool>& passive, Random& random) {
  const bool are_passive = random.below(2) == 0;
  const std::size_t first = random.below(passive.size());
  for (std::size_t count = of_any_scale(passive.size(), random); count > 0; --count) {
    passive[(first + count) % passive.size()] = are_passive;
  }
  if (std::ranges::count(passive, false) == 0) {
    passive[first] = false;
  }
}

}  // namespace ringbound
