#include "model/wiring.hpp"

namespace ringbound {

Wiring::Wiring(std::size_t processes) : far_ends_(2 * processes) {
  for (std::size_t index = 0; index < far_ends_.size(); ++index) {
    far_ends_[index] = channel_into(nowhere, port_at(index % 2));
  }
}

Wiring::Wiring(const std::vector<std::uint32_t>& degrees) : layout_(Layout::by_degree), firsts_{0} {
  for (const std::uint32_t degree : degrees) {
    firsts_.push_back(firsts_.back() + degree);
    for (std::uint32_t port = 0; port < degree; ++port) {
      far_ends_.push_back(channel_into(nowhere, port_at(port)));
    }
  }
}

Wiring Wiring::sparse(std::uint32_t degree) {
  Wiring wiring;
  wiring.layout_ = Layout::sparse;
  wiring.degree_ = degree;
  return wiring;
}

Channel Wiring::sparse_far_end(Channel port) const {
  const auto found = indices_.find(port.key());
  return found == indices_.end() ? channel_into(nowhere, port_of(port)) : far_ends_[found->second];
}

}  // namespace ringbound
