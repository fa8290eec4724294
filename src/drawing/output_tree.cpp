#include "drawing/output_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace ringbound {
namespace {

struct OutputPorts {
  std::vector<TreeEnd> ends;
  bool all_fit = true;
  bool are_all_numbers = true;
};

// What marks a root, such as "root", none or -1, names no port.
OutputPorts ports_in_outputs(const Network& network, const Snapshot& snapshot) {
  using nlohmann::json;
  OutputPorts found;
  for (std::size_t index = 0; index < network.size(); ++index) {
    const std::optional<std::string>& text = snapshot.processes[index].output;
    if (!text) {
      continue;
    }
    const json output = json::parse(*text);
    const bool is_single = output.is_number_unsigned() || output.is_boolean();
    found.are_all_numbers = found.are_all_numbers && output.is_number_unsigned();
    std::set<Port> named;
    for (const json& port : is_single || output.is_array() ? output : json()) {
      const bool is_small = port.is_number_unsigned() && port < network.degree(position_at(index));
      const Port value = port_at(is_small ? port.get<std::size_t>() : 0);
      if (is_small && network.has_link(position_at(index), value) && named.insert(value).second) {
        found.ends.push_back({{position_at(index), value}, is_single});
      } else {
        found.all_fit = false;
      }
    }
  }
  return found;
}

bool parents_make_cycle(const Network& network, const std::vector<TreeEnd>& ends) {
  const std::size_t none = network.size();
  std::vector<std::size_t> parents(network.size(), none);
  for (const auto& [port, leads_to_parent] : ends) {
    parents[number(port.receiver)] =
        number(network.channel_from(port.receiver, port.port).receiver);
  }
  std::vector<std::size_t> walks(network.size(), none);
  for (std::size_t start = 0; start < network.size(); ++start) {
    std::size_t at = start;
    for (; at != none && walks[at] == none; at = parents[at]) {
      walks[at] = start;
    }
    if (at != none && walks[at] == start) {
      return true;
    }
  }
  return false;
}

// Colours and distances are small numbers too. But where all give a number, read as ports they make
// a cycle.
bool last_outputs_are_ports(const Trace& trace, Limits& limits) {
  const Network& network = trace.ring;
  const OutputPorts last =
      ports_in_outputs(network, snapshot_at(trace, trace.events.size(), limits));
  if (!last.all_fit || !last.are_all_numbers) {
    return last.all_fit && !last.ends.empty();
  }
  if (parents_make_cycle(network, last.ends)) {
    return false;
  }
  bool has_decision = false;
  trace.events.visit(limits, [&](const TraceEvent& event) {
    has_decision = event.output_is_final;
    return !has_decision;
  });
  return last.ends.size() + 1 == network.size() || !has_decision;
}

}  // namespace

std::vector<TreeEnd> tree_ends(const Trace& trace, const Snapshot& snapshot, Limits& limits) {
  return last_outputs_are_ports(trace, limits) ? ports_in_outputs(trace.ring, snapshot).ends
                                               : std::vector<TreeEnd>();
}

}  // namespace ringbound
