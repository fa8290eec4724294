#include "viewer/play/advice.hpp"

#include <fmt/format.h>

#include "explorer/verify/verify.hpp"
#include "trace/decode_graph.hpp"

namespace ringbound {
namespace {

// An answer that comes this soon goes out with the step, so that the labels do not flicker.
constexpr std::chrono::milliseconds quick_search{20};

constexpr std::array<std::pair<std::string_view, std::optional<Script> Outlook::*>, 3> named_lines{
    {{"most", &Outlook::most}, {"fewest", &Outlook::fewest}, {"failing", &Outlook::failing}}};

Json bound_json(std::uint64_t messages) {
  return messages == unlimited ? Json() : Json(messages);
}

Json prospect_json(const Prospect& prospect) {
  return {{"most", bound_json(prospect.messages.most)},
          {"fewest", bound_json(prospect.messages.least)},
          {"can_fail", prospect.can_fail}};
}

Json outlook_json(const Outlook& outlook, const Network& network) {
  Json json{{"prospect", prospect_json(outlook.prospect)},
            {"choices", Json::array()},
            {"lines", Json::array()}};
  for (const auto& [step, prospect] : outlook.choices) {
    json["choices"].push_back({{"action", action_json(step.action, network)},
                               {"coins", step.coins},
                               {"prospect", prospect_json(prospect)}});
  }
  for (const auto& [name, line] : named_lines) {
    if (outlook.*line) {
      json["lines"].push_back(name);
    }
  }
  return json;
}

// With the weights that it is played with.
std::shared_ptr<const GraphSource> source_of_just(Graph graph) {
  const std::size_t size = graph.size;
  const SharedGraph shared = std::make_shared<const Graph>(with_weights(std::move(graph)));
  return std::make_shared<const GraphSource>(
      GraphSource{.sizes = {size},
                  .every = [shared](std::size_t /*size*/) { return std::vector{shared}; },
                  .draw = [shared](std::size_t /*size*/,
                                   std::uint64_t /*seed*/) { return SharedGraph(shared); }});
}

Json worst_case(const Setup& setup, const Ring& ring, Limits& limits) {
  Question question{{.size = ring.size(),
                     .inputs = ring.inputs,
                     .channels = ring.channels,
                     .unoriented = !ring.swapped.empty()},
                    {.is_anonymous = setup.is_anonymous()}};
  for (std::size_t index = 0; index < ring.passive.size(); ++index) {
    if (!ring.passive[index]) {
      question.initiators.push_back(position_at(index));
    }
  }
  if (ring.graph) {
    question.graphs = source_of_just(*ring.graph);
    question.ports = Openness::fixed;
  }
  if (ring.size() > Question::largest_for_all_rings) {
    return {{"failure", "there are too many orders of so many ids"}};
  }
  check_answerable(setup, question);
  const Verification found = verify(setup, question, limits);
  if (found.violation || found.error) {
    return {{"failure", "some execution breaks a rule, as `ringbound verify` will show"}};
  }
  if (found.stopped_by != Stop::none) {
    return {{"failure", fmt::format("the search was stopped ({})", name_of(found.stopped_by))}};
  }
  return {{"most", bound_json(found.coverage.cost.most)},
          {"rests_on_values", found.coverage.rests_on_values()}};
}

}  // namespace

Json action_json(const Action& action, const Network& network) {
  return {{"kind", name_of(action.kind)},
          {"process", number(action.process)},
          {"port", port_json(action.port, network.is_graph())},
          {"place", action.place}};
}

void Advice::seek_labels(const Branches& branches, TreeNode node) {
  if (labels_ && labelled_ == node) {
    return;
  }
  labels_.reset();
  labelled_ = node;
  if (branches[node].violation || branches[node].has_ended) {
    return;
  }
  labels_ = std::make_unique<BackgroundSearch<Outlook>>(
      limits_, [setup = branches.setup(), ring = branches.ring(),
                steps = branches.steps_to(node)](Limits& limits) {
        ScriptedModel own(setup, ring, 0);
        for (const Script::Step& step : steps) {
          limits.throw_if_stopped();
          own.take(step);
        }
        return look_ahead(own.model, limits);
      });
  labels_->poll(quick_search);
}

void Advice::seek_worst(const Branches& branches) {
  worst_ = std::make_unique<BackgroundSearch<Json>>(
      limits_, [setup = branches.setup(), ring = branches.ring()](Limits& limits) {
        return worst_case(setup, ring, limits);
      });
}

void Advice::poll() {
  if (labels_) {
    labels_->poll();
  }
  if (worst_) {
    worst_->poll();
  }
}

const Script* Advice::line(TreeNode node, std::string_view name) const {
  if (!labels_ || labelled_ != node) {
    return nullptr;
  }
  const std::optional<Outlook>& outlook = labels_->result();
  for (const auto& [known, line] : named_lines) {
    if (outlook && name == known) {
      const std::optional<Script>& script = (*outlook).*line;
      return script ? &*script : nullptr;
    }
  }
  return nullptr;
}

Json Advice::json(const Network& network) const {
  Json json = Json::object();
  if (labels_) {
    const std::optional<Outlook>& outlook = labels_->result();
    json["labels"] = outlook ? outlook_json(*outlook, network) : labels_->progress();
    json["labels"]["node"] = number(labelled_);
  }
  if (worst_) {
    json["worst"] = worst_->result().value_or(worst_->progress());
  }
  return json;
}

}  // namespace ringbound
