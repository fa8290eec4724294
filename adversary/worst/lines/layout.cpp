#include "adversary/worst/lines/layout.hpp"

#include <algorithm>

namespace ringbound {

void Layout::open(std::uint32_t position, std::uint32_t joined, const JointStages& stages,
                  bool is_second) {
  const std::uint32_t before = (position == 0 ? length() : position) - 1;
  std::uint32_t turn = is_second ? 2 : 0;
  for (const Channel channel : {channel_into(position_at(position), Port::left),
                                channel_into(position_at(before), Port::right)}) {
    openings[index_in_ring(channel)] = {4 * joined + stages.at(turn), turn};
    ++turn;
  }
}

Candidate Layout::closed(std::size_t size, const JointStages& stages) const {
  Layout ring = *this;
  ring.openings.resize(2 * size);
  while (ring.length() < size) {
    ring.ranks.push_back(ring.length());
  }
  for (std::uint32_t position = length(); position <= size; ++position) {
    ring.open(position % size, size + 1, stages);
  }
  Candidate candidate = candidate_of(ring.ranks);
  std::ranges::transform(ring.openings, candidate.timing.emplace(size).channels.begin(),
                         [](Opening opening) {
                           return ChannelTiming{opening.stage * time_of_a_stage + opening.turn};
                         });
  return candidate;
}

}  // namespace ringbound
