#include "viewer/play/branches.hpp"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include <algorithm>

#include "support/wide_hash.hpp"
#include "trace/event_json.hpp"

namespace ringbound {

void PickedCoins::load(std::vector<std::uint64_t> picked) {
  picked_ = std::move(picked);
  drawn_ = 0;
  unpicked_.reset();
}

std::uint64_t PickedCoins::coin(Position process, std::uint32_t draw, std::uint64_t sides) {
  const std::size_t index = drawn_++;
  if (index < picked_.size() && picked_[index] < sides) {
    return picked_[index];
  }
  unpicked_ = unpicked_.value_or(sides);
  return seeded_.coin(process, draw, sides);
}

void ScriptedModel::take(const Script::Step& step) {
  if (!model.allows(step.action)) {
    throw Error(ErrorKind::nondeterministic,
                "the execution goes differently when it is run again, so a handler depends on more "
                "than its fields and its arguments");
  }
  coins.load(step.coins);
  model.take(step.action);
}

Branches::Branches(Setup setup, Ring ring, std::uint64_t seed, Limits& limits)
    : setup_(std::move(setup)), ring_(std::move(ring)), seed_(seed), limits_(limits), entries_(1) {
  model_at(TreeNode::root);
  entries_[0].violation = live_->model.execution().violation();
}

std::vector<TreeNode> Branches::line_to(TreeNode node) const {
  std::vector<TreeNode> line{node};
  while (line.back() != TreeNode::root) {
    line.push_back((*this)[line.back()].parent);
  }
  std::ranges::reverse(line);
  return line;
}

std::vector<Script::Step> Branches::steps_to(TreeNode node) const {
  std::vector<Script::Step> steps;
  for (; node != TreeNode::root; node = (*this)[node].parent) {
    steps.push_back((*this)[node].step);
  }
  std::ranges::reverse(steps);
  return steps;
}

const AsynchronousExecution& Branches::model_at(TreeNode node) {
  std::vector<TreeNode> ahead;
  for (; node != live_at_ && node != TreeNode::root; node = (*this)[node].parent) {
    ahead.push_back(node);
  }
  // If a step throws, the model is dropped.
  std::unique_ptr<ScriptedModel> live = std::move(live_);
  if (node != std::exchange(live_at_, TreeNode::root) || !live) {
    live = std::make_unique<ScriptedModel>(setup_, ring_, seed_, static_cast<EventSink*>(this));
    live->model.index_messages_by_number();
    reached_at_.clear();
  }
  for (; !ahead.empty(); ahead.pop_back()) {
    node = ahead.back();
    live->take((*this)[node].step);
    note_arrival(node);
  }
  live_ = std::move(live);
  live_at_ = node;
  return live_->model;
}

std::vector<Action> Branches::actions_at(TreeNode node) {
  std::vector<Action> actions;
  for (std::size_t index = 0; !(*this)[node].is_stopped() && index < ring_.size(); ++index) {
    for (const bool are_faults : {false, true}) {
      std::ranges::copy(model_at(node).actions_of(position_at(index), are_faults),
                        std::back_inserter(actions));
    }
  }
  return actions;
}

bool Branches::allows(TreeNode node, const Action& action) {
  return !(*this)[node].is_stopped() && number(action.process) < ring_.size() &&
         model_at(node).allows(action);
}

std::optional<std::uint64_t> Branches::coin_needed(TreeNode node, const Script::Step& step) {
  const Action& action = step.action;
  if (!runs_a_handler(action.kind)) {
    return std::nullopt;
  }
  const AsynchronousExecution& model = model_at(node);
  const Envelope* delivered = model.delivered_by(action);
  PickedCoins coins(seed_);
  coins.load(step.coins);
  Stepper stepper(setup_, ring_, coins);
  stepper.allow_timers();
  Process copy = model.execution().process(action.process);
  try {
    stepper.step(
        copy, action.process,
        {handler_of(action.kind), action.port, delivered != nullptr ? &delivered->body : nullptr});
  } catch (const Error&) {
    return coins.unpicked();  // With all of its coins, it fails again when it is taken.
  }
  return coins.unpicked();
}

TreeNode Branches::take(TreeNode node, const Script::Step& step) {
  limits_.throw_if_stopped();
  if ((*this)[node].counts.events == most_steps || size() == most_nodes) {
    throw Error(ErrorKind::usage,
                fmt::format("play keeps at most {} steps in one execution, and {} in all",
                            most_steps, most_nodes));
  }
  std::string message;
  if (const Envelope* envelope = model_at(node).delivered_by(step.action)) {
    append_message(message, *setup_.algorithm, envelope->body);
  }
  std::unique_ptr<ScriptedModel> live = std::move(live_);
  live_at_ = TreeNode::root;
  Entry entry{.parent = node, .step = {step.action, {}}};
  try {
    recording_ = &entry;
    const absl::Cleanup stop_recording = [this] { recording_ = nullptr; };
    live->take(step);
    live_ = std::move(live);
    judge(entry);
  } catch (const Error& error) {
    live_.reset();
    entry = {.parent = node, .step = step, .counts = (*this)[node].counts, .error = error};
  }
  entry.message = std::move(message);
  const std::vector<TreeNode>& children = (*this)[node].children;
  const auto same = std::ranges::find_if(children, [&](TreeNode child) {
    const Entry& other = (*this)[child];
    return other.step.action == step.action && other.step.coins == entry.step.coins &&
           other.error.has_value() == entry.error.has_value();
  });
  const TreeNode child = same != children.end() ? *same : static_cast<TreeNode>(size());
  if (same == children.end()) {
    entries_[number(node)].children.push_back(child);
    entries_.push_back(std::move(entry));
  }
  if (live_) {
    live_at_ = child;
    note_arrival(child);
  }
  return child;
}

void Branches::record(const Event& event) {
  if (recording_ != nullptr) {
    append_event(recording_->event, *setup_.algorithm, event);
    recording_->step.coins = event.effects.coins;
  }
}

void Branches::note_arrival(TreeNode node) {
  const Entry& entry = (*this)[node];
  if (!entry.step.coins.empty()) {
    reached_at_.clear();
  }
  reached_at_.emplace(entry.configuration, entry.counts);
}

// A configuration that comes again with no coin drawn in between can come for ever.
void Branches::judge(Entry& entry) {
  AsynchronousExecution& model = live_->model;
  Execution& execution = model.execution();
  Key key(*setup_.algorithm);
  model.write(key);
  entry.configuration = wide_hash(key.bytes());
  entry.counts = execution.counts();
  observed_ = observed_.with(execution.observed());
  entry.has_ended = model.quiescent();
  const auto earlier = reached_at_.find(entry.configuration);
  if (entry.has_ended) {
    execution.judge_end();
  } else if (earlier != reached_at_.end() && entry.step.coins.empty() &&
             setup_.rules.checks(ViolationKind::livelock)) {
    execution.report(model.livelock_since(earlier->second));
  }
  entry.violation = execution.violation();
}

}  // namespace ringbound
