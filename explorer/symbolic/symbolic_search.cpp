#include "explorer/symbolic/symbolic_search.hpp"

#include <algorithm>

#include "explorer/symbolic/endings.hpp"
#include "explorer/symbolic/saturation.hpp"
#include "explorer/symbolic/started_rings.hpp"
#include "explorer/symbolic/ticks.hpp"
#include "explorer/symbolic/way_back.hpp"

namespace ringbound {
namespace {

// The process with the largest id hears the most, and the diagram is smallest with it at an end.
std::vector<Position> levels_of(const Ring& ring) {
  const std::size_t largest =
      abi::is_number(ring.ids[0]) ? std::ranges::max_element(ring.ids) - ring.ids.begin() : 0;
  std::vector<Position> positions{position_at(largest)};
  while (positions.size() < ring.size()) {
    positions.push_back(ring.neighbour(positions.back(), Port::right));
  }
  return positions;
}

class SymbolicSearch {
 public:
  explicit SymbolicSearch(const Search& search, DeadLetters* dead = nullptr)
      : search_(search),
        cells_(search, true, dead),
        diagram_([this](std::size_t bytes) { watch_growth(bytes); }) {}

  Finding run() {
    Saturation saturation(diagram_, cells_, levels_of(search_.ring));
    reachable_ = saturation.reachable();
    const std::vector<Diagram::Value> shown = judge(saturation);
    if (search_.wants_script && !shown.empty()) {
      write_script(shown, saturation.broken_cell());
    }
    if (!finding_.fails && search_.setup().cost.is_time()) {
      measure_time(saturation);
    }
    finding_.states = diagram_.count<BigCount>(diagram_.rename(
        reachable_, [&](Diagram::Value cell) { return number(cells_.without_count(Cell{cell})); }));
    report_work();
    return std::move(finding_);
  }

  std::pair<Finding, Ring> run_on_all_rings() {
    const Ring& parts = search_.ring;
    const std::size_t size = parts.size() - std::ranges::count(parts.swapped, true);
    Saturation saturation(diagram_, cells_, std::vector<Position>(size));
    reachable_ = saturation.reachable_from(started_rings(diagram_, cells_, parts));
    Ring shown = ring_of_tuple(cells_, parts, judge(saturation));
    finding_.states = diagram_.count<BigCount>(reachable_);
    report_work();
    return {std::move(finding_), std::move(shown)};
  }

 private:
  void watch_growth(std::size_t bytes) {
    report_work();
    search_.throw_if_stopped();
    // Its tables double as they grow, and another engine may need room afterwards.
    if (bytes > checked_bytes_ + checked_bytes_ / 8) {
      checked_bytes_ = bytes;
      if (!search_.limits.has_room_for(2 * bytes)) {
        throw BrokenAssumption{Assumption::diagram_ends,
                               "the decision diagram would not fit in the memory limit"};
      }
    }
  }

  void report_work() {
    search_.limits.add_work(diagram_.size() - std::exchange(nodes_reported_, diagram_.size()));
  }

  void write_script(const std::vector<Diagram::Value>& shown, std::optional<Cell> broken) {
    std::vector<CellMove> way = way_to(diagram_, reachable_, cells_, shown).moves;
    if (broken) {
      way.push_back({cells_[*broken].position,
                     *std::ranges::find_if(cells_.known_moves(*broken), &Move::broken)});
    }
    finding_.script = cells_.script_of(way);
  }

  // Returns a configuration that fails, or else a costliest one.
  std::vector<Diagram::Value> judge(const Saturation& saturation) {
    if (const std::optional<Cell> broken = saturation.broken_cell()) {
      finding_.fails = true;
      return tuple_with(diagram_, reachable_, *broken);
    }
    Endings endings(diagram_, cells_);
    const Endings::Ending* shown = nullptr;
    for (const Endings::Ending& ending : endings.of(reachable_)) {
      finding_.fails = !search_.rules().allow_messages(ending.cost.most) ||
                       !search_.ends_well(ending.tally, search_.order);
      if (finding_.fails || shown == nullptr || ending.cost.most > shown->cost.most) {
        shown = &ending;
      }
      if (finding_.fails) {
        break;
      }
      finding_.cost.add(ending.cost);
    }
    return shown != nullptr ? endings.costliest_tuple(*shown) : std::vector<Diagram::Value>();
  }

  void measure_time(Saturation& saturation) {
    Ticks ticks(diagram_, cells_, saturation, reachable_);
    finding_.cost = {ticks.most(), ticks.most()};
    if (search_.wants_script) {
      finding_.script = cells_.script_of(ticks.slowest_execution());
    }
  }

  const Search& search_;
  CellTable cells_;
  Diagram diagram_;
  Diagram::Node reachable_ = Diagram::Node::none;
  std::size_t checked_bytes_ = 1 << 22;
  std::size_t nodes_reported_ = 0;
  Finding finding_;
};

}  // namespace

Finding search_symbolically(const Search& search) {
  return SymbolicSearch(search).run();
}

std::pair<Finding, Ring> search_all_rings(const Search& search, DeadLetters* dead) {
  return SymbolicSearch(search, dead).run_on_all_rings();
}

}  // namespace ringbound
