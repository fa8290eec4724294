#include "viewer/play/summary.hpp"

#include <nlohmann/json.hpp>

#include "model/pasting_bound.hpp"
#include "viewer/play/advice.hpp"

namespace ringbound {
namespace {

Json ending_json(const Branches::Entry& end) {
  Json json{{"to", end.counts.events},
            {"sent", end.counts.sent},
            {"in_flight", end.counts.in_flight()},
            {"forks", end.children.size()},
            {"has_ended", end.has_ended}};
  if (end.is_stopped()) {
    json["violation"] = end.error ? name_of(end.error->kind) : name_of(end.violation->kind);
  } else if (end.counts.decisions.has_leader() && !end.counts.decisions.has_two_leaders()) {
    json["leader"] = number(end.counts.decisions.leader());
  }
  return json;
}

}  // namespace

Json stretches_json(const Branches& branches) {
  Json stretches = Json::array();
  std::vector<std::pair<TreeNode, std::size_t>> pending{{TreeNode::root, 0}};
  while (!pending.empty()) {
    auto [last, level] = pending.back();
    pending.pop_back();
    const Branches::Entry& first = branches[last];
    while (branches[last].children.size() == 1) {
      last = branches[last].children[0];
    }
    const Branches::Entry& end = branches[last];
    stretches.push_back({{"node", number(last)},
                         {"level", level},
                         {"after", branches[first.parent].counts.events},
                         {"action", action_json(first.step.action, branches.ring())},
                         {"body", first.message},
                         {"coins", first.step.coins}});
    stretches.back().update(ending_json(end));
    for (std::size_t child = end.children.size(); child-- > 0;) {
      pending.emplace_back(end.children[child], level + 1);
    }
  }
  return stretches;
}

Json promise_json(const Branches& branches) {
  const Setup& setup = branches.setup();
  for (const auto& [applies, why] :
       {std::pair{branches.ring().is_graph(), "it is about rings"},
        {setup.task != nullptr, "it is about elections, and this is a task"},
        {!setup.faults.empty(), "it allows no faults"},
        {!setup.is_plain(), "it allows no timers and no limit on channels"},
        {setup.rules.is_partial, "it needs all the rules of an election"},
        {setup.is_anonymous(), "it needs ids"},
        {branches.observed().has(Feature::size), "this algorithm reads the size of the ring"}}) {
    if (applies) {
      return {{"no_bound_because", why}};
    }
  }
  return {{"bound", pasting_bound(branches.ring().size())}};
}

}  // namespace ringbound
