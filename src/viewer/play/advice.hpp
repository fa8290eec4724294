// What the explorer can tell a player, on request.
#pragma once

#include <memory>
#include <string_view>

#include "explorer/outlook/outlook.hpp"
#include "viewer/play/background_search.hpp"
#include "viewer/play/branches.hpp"

namespace ringbound {

Json action_json(const Action& action, const Network& network);

// It holds one search of each kind.
class Advice {
 public:
  explicit Advice(const Limits& limits) : limits_(limits) {}

  // What each action at the node leads to.
  void seek_labels(const Branches& branches, TreeNode node);
  void drop_labels() { labels_.reset(); }
  // The most messages on any ring of this size.
  void seek_worst(const Branches& branches);
  void drop_worst() { worst_.reset(); }

  void poll();
  // Null if it is not known. The names are "most", "fewest" and "failing".
  const Script* line(TreeNode node, std::string_view name) const;
  // `labels` and `worst`, each with its result or its progress, if it has been asked for.
  Json json(const Network& network) const;

 private:
  const Limits& limits_;
  TreeNode labelled_{};
  std::unique_ptr<BackgroundSearch<Outlook>> labels_;
  std::unique_ptr<BackgroundSearch<Json>> worst_;
};

}  // namespace ringbound
