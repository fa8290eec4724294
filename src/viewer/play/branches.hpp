// The executions of one ring that a player has tried, as a tree of steps.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "explorer/system/script.hpp"
#include "model/asynchronous_execution.hpp"

namespace ringbound {

// An execution, known by its last step. The root has no steps.
enum class TreeNode : std::uint32_t { root };

// Gives a step the coins that were picked for it, and seeded ones where those do not do.
class PickedCoins final : public Choices {
 public:
  explicit PickedCoins(std::uint64_t seed) : seeded_(seed) {}

  void load(std::vector<std::uint64_t> picked);
  std::uint64_t coin(Position process, std::uint32_t draw, std::uint64_t sides) override;
  // The sides of the first coin that was not picked.
  std::optional<std::uint64_t> unpicked() const { return unpicked_; }

 private:
  SeededCoins seeded_;
  std::vector<std::uint64_t> picked_;
  std::size_t drawn_ = 0;
  std::optional<std::uint64_t> unpicked_;
};

// A model with the coins that it draws from.
struct ScriptedModel {
  ScriptedModel(const Setup& setup, const Ring& ring, std::uint64_t seed, EventSink* sink = nullptr)
      : coins(seed), model(setup, ring, coins, sink) {}

  // Throws if the step is not possible: it was when it was first taken.
  void take(const Script::Step& step);

  PickedCoins coins;
  AsynchronousExecution model;
};

class Branches final : private EventSink {
 public:
  static constexpr std::size_t most_steps = 50'000;  // In one execution.
  static constexpr std::size_t most_nodes = 1'000'000;

  struct Entry {
    TreeNode parent{};
    Script::Step step = {};
    std::string event = {};    // As a trace has it.
    std::string message = {};  // The body of the one that the step names.
    Counts counts = {};
    std::uint64_t configuration = 0;  // A hash.
    bool has_ended = false;
    std::optional<Violation> violation = {};
    // If the step fails it has no event, and the counts are its parent's.
    std::optional<Error> error = {};
    std::vector<TreeNode> children = {};

    bool is_stopped() const { return violation || error; }
  };

  Branches(Setup setup, Ring ring, std::uint64_t seed, Limits& limits);
  Branches(const Branches&) = delete;
  Branches& operator=(const Branches&) = delete;

  const Setup& setup() const { return setup_; }
  const Ring& ring() const { return ring_; }
  std::uint64_t seed() const { return seed_; }
  // In all the steps that have been taken.
  Features observed() const { return observed_; }
  std::size_t size() const { return entries_.size(); }
  const Entry& operator[](TreeNode node) const { return entries_[number(node)]; }

  // From the root to the node.
  std::vector<TreeNode> line_to(TreeNode node) const;
  std::vector<Script::Step> steps_to(TreeNode node) const;
  // The node itself, or its parent if its step fails.
  TreeNode before_failure(TreeNode node) const {
    return (*this)[node].error ? (*this)[node].parent : node;
  }

  // Lasts until the next call of a member that is not const.
  const AsynchronousExecution& model_at(TreeNode node);
  // None once a rule is broken or a step has failed.
  std::vector<Action> actions_at(TreeNode node);
  bool allows(TreeNode node, const Action& action);
  // The sides of the next coin that the step needs, if it has too few.
  std::optional<std::uint64_t> coin_needed(TreeNode node, const Script::Step& step);
  // The step must be allowed.
  TreeNode take(TreeNode node, const Script::Step& step);

 private:
  void record(const Event& event) override;
  void note_arrival(TreeNode node);
  void judge(Entry& entry);

  Setup setup_;
  Ring ring_;
  std::uint64_t seed_;
  Limits& limits_;
  std::vector<Entry> entries_;
  // A model can only go forwards, so it is made afresh for a node that does not lie ahead.
  std::unique_ptr<ScriptedModel> live_;
  TreeNode live_at_{};
  // The step at which each configuration was reached, since the last coin.
  std::unordered_map<std::uint64_t, Counts> reached_at_;
  Features observed_;
  Entry* recording_ = nullptr;
};

}  // namespace ringbound
