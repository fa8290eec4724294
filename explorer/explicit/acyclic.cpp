#include "explorer/explicit/acyclic.hpp"

#include "explorer/system/with_system.hpp"

namespace ringbound {

std::optional<Finding> search_if_acyclic(const Search& search) {
  return with_system(search, false, std::nullopt,
                     [&](auto& system) { return AcyclicSearch(search, system).run(); });
}

}  // namespace ringbound
