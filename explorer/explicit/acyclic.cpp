#include "explorer/explicit/acyclic.hpp"

#include "explorer/explicit/by_rank.hpp"
#include "explorer/system/with_system.hpp"

namespace ringbound {
namespace {

// Going depth first soon meets a late failure or an endless execution, so it keeps a small share.
template <class Index>
std::optional<Finding> search_both_ways(const Search& search, AsynchronousSystem<Index>& system,
                                        std::uint64_t most_depth_first) {
  constexpr std::uint64_t states_by_rank_for_each = 1024;
  std::optional<SearchByRank<AsynchronousSystem<Index>>> by_rank;
  for (;; most_depth_first *= 8) {
    std::optional<Finding> found = AcyclicSearch(search, system).run(most_depth_first);
    if (!found || !found->is_cut) {
      return found;
    }
    found = (by_rank ? *by_rank : by_rank.emplace(search, system))
                .run(states_by_rank_for_each * most_depth_first);
    if (!found) {
      by_rank.reset();
      return AcyclicSearch(search, system).run();
    }
    if (!found->is_cut) {
      return found;
    }
  }
}

}  // namespace

std::optional<Finding> search_if_acyclic(const Search& search, bool every_cycle_sends,
                                         std::uint64_t most_depth_first) {
  const bool may_go_by_rank =
      every_cycle_sends && search.setup().cost.is_messages() && !search.wants_script;
  return with_system(search, false, std::nullopt, [&]<class System>(System& system) {
    if constexpr (std::is_same_v<System, AsynchronousSystem<typename System::Index>>) {
      if (may_go_by_rank) {
        return search_both_ways(search, system, most_depth_first);
      }
    }
    return AcyclicSearch(search, system).run();
  });
}

}  // namespace ringbound
