#include "explorer/system/segment_system.hpp"

namespace ringbound {

SegmentSystem::SegmentSystem(const Search& search, std::size_t arc_count)
    : rules_(search.rules()),
      is_plain_(search.setup().is_plain()),
      judges_configurations_(rules_.checks(ViolationKind::invariant) ||
                             rules_.checks(ViolationKind::deadlock)),
      by_cells_(search, std::nullopt) {
  const auto first_of = [&](std::size_t arc) { return arc * search.ring.size() / arc_count; };
  for (std::size_t arc = 0; arc < arc_count; ++arc) {
    arcs_.emplace_back(by_cells_.cells(), first_of(arc), first_of(arc + 1) - first_of(arc));
  }
  const auto arc_beside = [&](std::size_t end, Port side) -> std::size_t {
    const Position next = receiver_of(by_cells_.cells().destination(position_at(end), side));
    return std::ranges::find_if(arcs_, [&](const SegmentTable& arc) { return arc.has(next); }) -
           arcs_.begin();
  };
  for (std::size_t arc = 0; arc < arc_count; ++arc) {
    arcs_beside_.push_back(
        {arc_beside(first_of(arc), Port::left), arc_beside(first_of(arc + 1) - 1, Port::right)});
  }
  for (const ActionKind kind : enumerators<ActionKind>()) {
    const std::optional<Fault> fault = fault_spent_by(kind);
    if (fault && search.setup().faults.allows(*fault)) {
      spendings_[number(kind)] = {static_cast<std::uint32_t>(width()), 1};
      ++fault_kinds_;
    }
  }
}

Script SegmentSystem::script_of(std::span<const Turn<Index>> path) {
  std::vector<CellRow> rows;
  rows.reserve(path.size());
  std::vector<Turn<CellIndex>> turns;
  for (const auto& [from, successor] : path) {
    rows.push_back(cells_of(from.configuration));
    turns.push_back({{from.state, rows.back().data(), from.sent}, successor});
  }
  return by_cells_.script_of(turns);
}

SegmentSystem::CellRow SegmentSystem::cells_of(const Index* configuration) const {
  CellRow row(by_cells_.width());
  CellIndex* next = row.data();
  for (std::size_t arc = 0; arc < arcs_.size(); ++arc) {
    for (const Cell cell : arcs_[arc].cells(configuration[arc])) {
      *next++ = number(cell);
    }
  }
  if (fault_kinds_ > 0) {
    std::ranges::copy(spent_in(configuration).by_kind, next);
  }
  return row;
}

FaultCounts SegmentSystem::spent_in(const Index* configuration) const {
  FaultCounts spent;
#pragma GCC unroll 16
  for (const ActionKind kind : enumerators<ActionKind>()) {
    if (const std::optional<Fault> fault = fault_spent_by(kind)) {
      const Spending spending = spendings_[number(kind)];
      spent[*fault] = configuration[spending.place] * spending.count;
    }
  }
  return spent;
}

RingReadiness SegmentSystem::readiness(const Index* configuration) const {
  RingReadiness ring{.spent = spent_in(configuration)};
  for (std::size_t arc = 0; arc < arcs_.size(); ++arc) {
    const auto& [is_quiet, has_timer, alive, none_spent] = arcs_[arc].readiness(configuration[arc]);
    ring.is_quiet &= is_quiet;
    ring.has_timer |= has_timer;
    ring.alive += alive;
  }
  return ring;
}

SegmentTable::Allowed SegmentSystem::allowed_in(const RingReadiness& ring) {
  EnumSet<ActionKind> kinds;
#pragma GCC unroll 16
  for (const ActionKind kind : enumerators<ActionKind>()) {
    kinds.add_if(by_cells_.cells().enabled().allows(kind, ring), kind);
  }
  return {kinds, static_cast<std::size_t>(std::ranges::find(allowed_sets_, kinds) -
                                          allowed_sets_.begin())};
}

bool SegmentSystem::breaks_a_rule(const Origin<Index>& origin, std::size_t arc,
                                  const SegmentTable::SegmentMove& move) {
  const CellRow row = cells_of(origin.configuration);
  return by_cells_.breaks_a_rule({origin.state, row.data(), origin.sent},
                                 arcs_[arc].first() + move.offset, cell_move(origin, arc, move));
}

void SegmentSystem::foresee(const Index* configuration) {
  const CellRow row = cells_of(configuration);
  by_cells_.task_.foresee(std::span(row.data(), by_cells_.size_));
}

Expansion SegmentSystem::judge_end(const Origin<Index>& origin) {
  const CellRow row = cells_of(origin.configuration);
  Successors<CellIndex> none(RecordLayout<CellIndex>(row.size(), false));
  return by_cells_.expand<true>({origin.state, row.data(), origin.sent}, none);
}

}  // namespace ringbound
