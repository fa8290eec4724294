// All that `play` keeps, and its answers to the page.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "trace/trace.hpp"
#include "viewer/play/advice.hpp"
#include "viewer/play/downloads.hpp"
#include "viewer/play/file_watch.hpp"
#include "viewer/play/history.hpp"

namespace ringbound {

inline constexpr std::size_t largest_played_ring = 256;
inline constexpr std::size_t most_played_edges = 1000;

// For one thread.
class Game {
 public:
  struct Source {
    std::function<Setup()> load;
    FileWatch watch;  // Of the files that `load` reads.
    ErrorJson error_json;
  };

  Game(Source source, Setup setup, Ring ring, std::uint64_t seed, Limits& limits);

  // Returns how many of the trace's steps were possible.
  std::uint64_t follow(const Trace& trace);

  // All that the page does is such a request. One that makes no sense gets {"refused": why}.
  Json answer(const Json& request);
  // The page with the player's controls and no steps, which it then asks for.
  std::string empty_page() const;

  // Call it about ten times a second.
  void poll();

 private:
  Json answer_or_throw(const Json& request);
  TreeNode node_in(const Json& json) const;
  Place<TreeNode> place() const { return history_.place_of(bookmark_, *branches_); }
  void go_to(TreeNode at, TreeNode last);
  void end_at(TreeNode last) { go_to(last, last); }
  void obey(const std::string& verb, const Json& request, Json& reply);
  void take(const Json& request, Json& reply);
  void rearrange(std::vector<RawId> ids);
  void regrow(Setup setup, Ring ring, std::string_view cause);
  Json status() const;
  std::string news() const;
  Json view(TreeNode known_last);

  Source source_;
  Limits& limits_;
  std::unique_ptr<Branches> branches_;
  std::unique_ptr<Advice> advice_;
  std::string python_text_;  // As it was loaded, so that its lines are those of the states.
  History history_;
  Bookmark bookmark_;          // Of the page that asked last.
  std::uint64_t version_ = 1;  // Rises whenever the nodes are numbered afresh.
  std::string news_;           // What made this version.
  std::optional<std::string> load_error_;
};

}  // namespace ringbound
