#include "viewer/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/pasting_bound.hpp"
#include "viewer/play/moves.hpp"

namespace ringbound {
namespace {

[[noreturn]] void refuse_request(std::string_view why) {
  throw Error(ErrorKind::usage, std::string(why));
}

std::uint64_t number_below(const Json& json, std::uint64_t end) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() >= end) {
    refuse_request(fmt::format("a number below {} was expected", end));
  }
  return json;
}

template <class Number>
std::vector<Number> numbers_below(const Json& json, std::uint64_t end) {
  std::vector<Number> numbers;
  for (const Json& item : json.get_ref<const Json::array_t&>()) {
    numbers.push_back(static_cast<Number>(number_below(item, end)));
  }
  return numbers;
}

template <class Enum>
Enum named_in(const Json& json) {
  const std::optional<Enum> value = enumerator_named<Enum>(json.get<std::string>());
  if (!value) {
    refuse_request("there is no such action");
  }
  return *value;
}

// Each stretch of steps without a fork, with those that fork from it after it.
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
                         {"from", first.counts.events},
                         {"to", end.counts.events},
                         {"action", action_json(first.step.action)},
                         {"coins", first.step.coins},
                         {"sent", end.counts.sent},
                         {"has_ended", end.has_ended}});
    if (end.violation) {
      stretches.back()["violation"] = name_of(end.violation->kind);
    }
    for (std::size_t child = end.children.size(); child-- > 0;) {
      pending.emplace_back(end.children[child], level + 1);
    }
  }
  return stretches;
}

}  // namespace

Game::Game(Source source, Setup setup, Ring ring, std::uint64_t seed, Limits& limits)
    : source_(std::move(source)),
      limits_(limits),
      branches_(std::make_unique<Branches>(std::move(setup), std::move(ring), seed, limits)),
      advice_(std::make_unique<Advice>(limits)) {}

std::uint64_t Game::follow(const Trace& trace) {
  at_ = follow_trace(*branches_, trace, limits_);
  const std::uint64_t steps = (*branches_)[at_].counts.events;
  if (steps < trace.events.size()) {
    news_ = fmt::format("Only {} of the trace's {} steps are possible with this algorithm.", steps,
                        trace.events.size());
  }
  return steps;
}

Json Game::answer(const Json& request) {
  const std::string verb = request.at("do");
  advice_->poll();
  if (verb == "status") {
    return status();
  }
  Json reply = Json::object();
  std::optional<TreeNode> known_last;
  // A request about an earlier version names other nodes. It only gets the present view.
  if (request.contains("version") && request["version"] == version_) {
    const std::uint64_t version = version_;
    const TreeNode last = node_in(request.at("last"));
    at_ = node_in(request.at("node"));
    branches_->choose(at_);
    obey(verb, request, reply);
    known_last = version == version_ ? std::optional(last) : std::nullopt;
  }
  if (request.value("labels", false)) {
    advice_->seek_labels(*branches_, at_);
  } else {
    advice_->drop_labels();
  }
  reply.update(status());
  reply.update(view(known_last));
  return reply;
}

TreeNode Game::node_in(const Json& json) const {
  return static_cast<TreeNode>(number_below(json, branches_->size()));
}

void Game::obey(const std::string& verb, const Json& request, Json& reply) {
  if (verb == "take") {
    take(request, reply);
  } else if (verb == "undo") {
    branches_->end_at(at_);
  } else if (verb == "run") {
    const std::uint64_t before = (*branches_)[at_].counts.events;
    at_ = run_until_quiet(*branches_, at_,
                          numbers_below<Edge>(request.at("held"), branches_->ring().size()));
    reply["paused"] = (*branches_)[at_].counts.events - before == most_steps_until_quiet;
  } else if (verb == "line") {
    const Script* line = advice_->line(at_, request.at("name").get<std::string>());
    if (line == nullptr) {
      refuse_request("no such line is known from this step");
    }
    at_ = follow_script(*branches_, at_, *line);
  } else if (verb == "arrange") {
    rearrange(numbers_below<RawId>(request.at("ids"), largest_id + 1));
  } else if (verb == "worst") {
    advice_->seek_worst(*branches_);
  } else if (verb == "cancel-worst") {
    advice_->drop_worst();
  } else if (verb != "view") {
    refuse_request("there is no such request");
  }
}

void Game::take(const Json& request, Json& reply) {
  const Json& action = request.at("action");
  Script::Step step{
      {named_in<ActionKind>(action.at("kind")),
       position_at(number_below(action.at("process"), branches_->ring().size())),
       named_in<Port>(action.at("port")), number_below(action.at("place"), unlimited)},
      {}};
  // As text, since a browser's numbers end at 2^53.
  for (const Json& coin : request.value("coins", Json::array())) {
    step.coins.push_back(number_below(Json::parse(coin.get<std::string>()), unlimited));
  }
  const std::vector<Action> possible = branches_->actions_at(at_);
  if (std::ranges::find(possible, step.action) == possible.end()) {
    refuse_request("that action is not possible at this step");
  }
  const std::optional<std::uint64_t> sides =
      request.value("seeded", false) ? std::nullopt : branches_->coin_needed(at_, step);
  if (sides) {
    reply["sides"] = std::to_string(*sides);
  } else {
    at_ = branches_->take(at_, step).value_or(at_);
  }
}

void Game::rearrange(std::vector<RawId> ids) {
  Ring ring = branches_->ring();
  if (!std::ranges::is_permutation(ids, ring.ids)) {
    refuse_request("those are not the ids of this ring");
  }
  ring.ids = std::move(ids);
  regrow(branches_->setup(), std::move(ring), "The ids were rearranged");
}

void Game::regrow(Setup setup, Ring ring, std::string_view cause) {
  auto grown =
      std::make_unique<Branches>(std::move(setup), std::move(ring), branches_->seed(), limits_);
  const std::vector<TreeNode> went_to = grown->adopt(*branches_);
  const TreeNode last_before = branches_->line_through(at_).back();
  const TreeNode last = went_to[number(last_before)];
  grown->choose(last);
  if (!(*grown)[last].error) {
    grown->end_at(last);
  }
  const std::uint64_t steps = (*branches_)[last_before].counts.events;
  news_ = steps == 0 ? fmt::format("{}.", cause)
                     : fmt::format("{}. Steps that are still possible: {} of {}.", cause,
                                   (*grown)[last].counts.events, steps);
  at_ = went_to[number(at_)];
  branches_ = std::move(grown);
  ++version_;
  advice_->drop_labels();
}

void Game::poll() {
  advice_->poll();
  if (!source_.watch.has_changed()) {
    return;
  }
  try {
    regrow(source_.load(), branches_->ring(), "The file was reloaded");
    advice_->drop_worst();
    load_error_.reset();
  } catch (const Error& error) {
    load_error_ = error.what();
  }
}

std::string Game::trace() const {
  return trace_text(*branches_, branches_->line_through(at_).back(), source_.error_json);
}

std::string Game::empty_page() const {
  const Branches bare(branches_->setup(), branches_->ring(), 0, limits_);
  return page_text(trace_text(bare, TreeNode::root, source_.error_json), limits_);
}

Json Game::status() const {
  Json json = advice_->json();
  json["version"] = version_;
  if (load_error_) {
    json["load_error"] = *load_error_;
  }
  return json;
}

// The page has the line to `known_last`, so it gets only the steps that differ.
Json Game::view(std::optional<TreeNode> known_last) {
  Branches& branches = *branches_;
  const std::vector<TreeNode> line = branches.line_through(at_);
  const std::vector<TreeNode> known = branches.line_through(known_last.value_or(TreeNode::root));
  const std::size_t kept =
      std::min<std::size_t>(std::ranges::mismatch(line, known).in1 - line.begin() - 1,
                            branches[known_last.value_or(TreeNode::root)].counts.events);
  Json json{{"news", news_},
            {"ring", ring_json(branches.ring())},
            {"closing", closing_json(branches[line.back()], source_.error_json)},
            {"kept", kept},
            {"nodes", Json::array()},
            {"events", Json::array()},
            {"step", branches[at_].counts.events},
            {"actions", Json::array()},
            {"stretches", stretches_json(branches)},
            {"sent", branches[at_].counts.sent},
            {"delivered_while_open", delivered_while_open(branches, at_)},
            {"bound", pasting_bound(branches.ring().size())}};
  for (const TreeNode node : std::span(line).subspan(kept + 1)) {
    json["nodes"].push_back(number(node));
    json["events"].push_back(branches[node].event);
  }
  for (const Action& action : branches.actions_at(at_)) {
    Json& item = json["actions"].emplace_back(action_json(action));
    if (const Envelope* message = branches.model_at(at_).delivered_by(action)) {
      item["message"] = number(message->number);
    }
  }
  return json;
}

}  // namespace ringbound
