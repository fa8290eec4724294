#include "viewer/play/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "support/input_file.hpp"
#include "viewer/play/moves.hpp"
#include "viewer/play/summary.hpp"

namespace ringbound {
namespace {

[[noreturn]] void refuse_request(std::string_view why) {
  throw Error(ErrorKind::usage, std::string(why));
}

// Empty unless the file has lines at which a process can wait.
std::string python_text_of(const Setup& setup, const FileWatch& watch) {
  constexpr std::size_t most_bytes = 16 << 20;
  for (const std::filesystem::path& file : watch.files()) {
    if (file.extension() == ".py" && setup.name.starts_with(file.string())) {
      const std::string text = read_file(file, most_bytes);
      return text.find("async def") == std::string::npos ? "" : text;
    }
  }
  return "";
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

Port port_in(const Json& json) {
  return json.is_string() ? named_in<Port>(json)
                          : port_at(to_size(number_below(json, most_played_edges)));
}

}  // namespace

Game::Game(Source source, Setup setup, Ring ring, std::uint64_t seed, Limits& limits)
    : source_(std::move(source)),
      limits_(limits),
      branches_(std::make_unique<Branches>(std::move(setup), std::move(ring), seed, limits)),
      advice_(std::make_unique<Advice>(limits)),
      python_text_(python_text_of(branches_->setup(), source_.watch)) {}

std::uint64_t Game::follow(const Trace& trace) {
  end_at(follow_trace(*branches_, trace, limits_));
  const std::uint64_t steps = (*branches_)[place().last].counts.events;
  if (steps < trace.events.size()) {
    news_ = fmt::format("Only {} of the trace's {} steps are possible with this algorithm.", steps,
                        trace.events.size());
  }
  return steps;
}

Json Game::answer(const Json& request) {
  try {
    return answer_or_throw(request);
  } catch (const Json::exception&) {
    return {{"refused", "the request is malformed"}};
  } catch (const Error& error) {
    return {{"refused", error.what()}};
  }
}

Json Game::answer_or_throw(const Json& request) {
  const std::string verb = request.at("do");
  advice_->poll();
  if (verb == "status") {
    return status();
  }
  if (verb == "source") {
    return {{"text", python_text_}};
  }
  Json reply = Json::object();
  // Each page says where it is. A new one begins where the last one was.
  if (request.contains("bookmark")) {
    const auto steps = numbers_below<KeptStep>(request["bookmark"], history_.size());
    bookmark_ = steps.size() == 2 ? Bookmark{steps[0], steps[1]} : bookmark_;
  }
  if (verb == "trace" || verb == "page") {
    const std::string trace = trace_text(*branches_, place().last, source_.error_json);
    return {{"text", verb == "trace" ? trace : page_text(trace, limits_)}};
  }
  TreeNode known_last = TreeNode::root;
  // A request about an earlier version names other nodes. It only gets the present view.
  if (request.contains("version") && request["version"] == version_) {
    const TreeNode at = node_in(request.at("node"));
    const TreeNode last = node_in(request.at("last"));
    const std::vector<TreeNode> line = branches_->line_to(last);
    go_to(at, std::ranges::find(line, at) != line.end() ? last : at);
    obey(verb, request, reply);
    known_last = request["version"] == version_ ? last : TreeNode::root;
  }
  if (request.value("labels", false)) {
    advice_->seek_labels(*branches_, place().at);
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

void Game::go_to(TreeNode at, TreeNode last) {
  history_.keep_steps_of(*branches_);
  bookmark_ = history_.moved(bookmark_, {branches_->before_failure(at), last}, *branches_);
}

void Game::obey(const std::string& verb, const Json& request, Json& reply) {
  const TreeNode at = place().at;
  if (verb == "take") {
    take(request, reply);
  } else if (verb == "undo") {
    end_at(at);
  } else if (verb == "run") {
    const TreeNode end = run_until_quiet(
        *branches_, at, numbers_below<Edge>(request.at("held"), branches_->ring().edge_count()));
    go_to(end, end == at ? place().last : end);
    reply["paused"] =
        (*branches_)[end].counts.events - (*branches_)[at].counts.events == most_steps_until_quiet;
  } else if (verb == "line") {
    const Script* line = advice_->line(at, request.at("name").get<std::string>());
    if (line == nullptr) {
      refuse_request("no such line is known from this step");
    }
    end_at(follow_script(*branches_, at, *line));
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
       port_in(action.at("port")), to_size(number_below(action.at("place"), SIZE_MAX))},
      {}};
  // As text, since a browser's numbers end at 2^53.
  for (const Json& coin : request.value("coins", Json::array())) {
    step.coins.push_back(number_below(Json::parse(coin.get<std::string>()), unlimited));
  }
  const TreeNode at = place().at;
  const std::vector<Action> possible = branches_->actions_at(at);
  if (std::ranges::find(possible, step.action) == possible.end()) {
    refuse_request("that action is not possible at this step");
  }
  const std::optional<std::uint64_t> sides =
      request.value("seeded", false) ? std::nullopt : branches_->coin_needed(at, step);
  if (sides) {
    reply["sides"] = std::to_string(*sides);
  } else {
    end_at(branches_->take(at, step));
  }
}

void Game::rearrange(std::vector<RawId> ids) {
  Ring ring = branches_->ring();
  if (!std::ranges::is_permutation(ids, ring.ids)) {
    refuse_request(fmt::format("those are not the ids of this {}", ring.noun()));
  }
  ring.ids = std::move(ids);
  regrow(branches_->setup(), std::move(ring), "The ids were rearranged");
}

void Game::regrow(Setup setup, Ring ring, std::string_view cause) {
  auto grown =
      std::make_unique<Branches>(std::move(setup), std::move(ring), branches_->seed(), limits_);
  history_.replay_in(*grown);
  news_ = fmt::format("{}.", cause);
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
    python_text_ = python_text_of(branches_->setup(), source_.watch);
    advice_->drop_worst();
    load_error_.reset();
  } catch (const Error& error) {
    load_error_ = error.what();
  }
}

std::string Game::empty_page() const {
  const Branches bare(branches_->setup(), branches_->ring(), 0, limits_);
  return boost::replace_first_copy(
      page_text(trace_text(bare, TreeNode::root, source_.error_json), limits_),
      R"(import "viewer/main.js";)", R"(import "viewer/play_main.js";)");
}

Json Game::status() const {
  Json json = advice_->json(branches_->ring());
  json["version"] = version_;
  if (load_error_) {
    json["load_error"] = *load_error_;
  }
  return json;
}

std::string Game::news() const {
  const std::uint64_t kept = history_.steps_to(bookmark_.last);
  const std::uint64_t possible = (*branches_)[place().last].counts.events;
  if (version_ == 1 || kept == 0) {
    return news_;
  }
  return fmt::format("{} Steps that are still possible: {} of {}.{}", news_, possible, kept,
                     possible < kept ? " The rest come back when they are possible again." : "");
}

// The page has the line to `known_last`, so it gets only the steps that differ.
Json Game::view(TreeNode known_last) {
  Branches& branches = *branches_;
  const auto [at, last] = place();
  const std::vector<TreeNode> line = branches.line_to(branches.before_failure(last));
  const std::vector<TreeNode> known = branches.line_to(known_last);
  const std::size_t kept = std::ranges::mismatch(line, known).in1 - line.begin() - 1;
  Json json{{"news", news()},
            {"has_source", !python_text_.empty()},
            {"reads_weights", branches.observed().has(Feature::weight)},
            {"last", number(last)},
            {"bookmark", {number(bookmark_.at), number(bookmark_.last)}},
            {"ring", ring_json(branches.ring())},
            {"closing", closing_json(branches[last], source_.error_json)},
            {"kept", kept},
            {"nodes", Json::array()},
            {"events", Json::array()},
            {"step", branches[at].counts.events},
            {"actions", Json::array()},
            {"stretches", stretches_json(branches)},
            {"sent", branches[at].counts.sent}};
  json.update(promise_json(branches));
  for (const TreeNode node : std::span(line).subspan(kept + 1)) {
    json["nodes"].push_back(number(node));
    json["events"].push_back(branches[node].event);
  }
  for (const Action& action : branches.actions_at(at)) {
    Json& item = json["actions"].emplace_back(action_json(action, branches.ring()));
    if (const Envelope* message = branches.model_at(at).delivered_by(action)) {
      item["message"] = number(message->number);
    }
  }
  return json;
}

}  // namespace ringbound
