// For the commands that send a request for each of several sizes.
#pragma once

#include <vector>

#include "api/options/instance_options.hpp"

namespace ringbound {

// Throws a usage error if the graphs or the limit on messages do not fit one of the sizes.
inline void check_fit_at(const std::vector<std::size_t>& sizes, const Instances& instances,
                         const Setup& setup) {
  for (const std::size_t size : sizes) {
    Instances one = instances;
    one.size = size;
    one.initiators.clear();  // The smallest sizes may lack them, which each request says itself.
    one = with_size(std::move(one));
    setup.rules.on_network_of(size, one.graphs ? one.draw(setup, default_seed).edge_count() : size);
  }
}

}  // namespace ringbound
