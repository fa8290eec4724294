#include "api/active_rounds_json.hpp"

#include <nlohmann/json.hpp>

#include "model/order_equivalence.hpp"

namespace ringbound {
namespace {

// The classes of a ring take up to n^2 / 2 numbers.
constexpr std::size_t largest_ring_with_classes = 1024;

Json active_round_json(const ActiveRange& row) {
  return {{"index", row.index},
          {"round", count_json(row.first_round)},
          {"smallest_class", row.smallest_class},
          {"sent", count_json(row.sent)}};
}

// The radius grows by one after each active round, until no two neighbourhoods are equivalent.
Json order_classes_json(std::span<const RawId> ids, const ActiveRounds& active_rounds) {
  Json entries = Json::array();
  Neighbourhoods neighbourhoods(ids);
  const auto add_from = [&](Round round) {
    entries.push_back({{"from_round", count_json(round)},
                       {"radius", neighbourhoods.radius()},
                       {"of", neighbourhoods.classes()}});
  };
  add_from(0);
  for (const ActiveRange& row : active_rounds.ranges()) {
    if (neighbourhoods.all_differ()) {
      break;
    }
    neighbourhoods.widen();
    add_from(row.first_round + 1);
  }
  return entries;
}

}  // namespace

Json active_rounds_json(const ActiveRounds& active_rounds) {
  Json rows = Json::array();
  for (const ActiveRange& row : active_rounds.ranges()) {
    Json& json = rows.emplace_back(active_round_json(row));
    json["count"] = count_json(row.count);
    json["last_round"] = count_json(row.last_round);
    json["fewest_sent"] = count_json(row.fewest_sent);
  }
  return rows;
}

void add_order_keys(Json& closing, std::span<const RawId> ids, const ActiveRounds& active_rounds) {
  if (ids.size() <= largest_ring_with_classes) {
    closing["classes"] = order_classes_json(ids, active_rounds);
  }
  Json& rows = closing["active_rounds"] = Json::array();
  for (const ActiveRange& row : active_rounds.ranges()) {
    if (row.count > 1) {
      break;
    }
    rows.push_back(active_round_json(row));
  }
}

}  // namespace ringbound
