#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "plugin/interpreted/protocol.hpp"

namespace ringbound::python {

// The child's replies so far. A handler is a function of its request and of the answers that it
// gets, so each request has a tree: it branches at each comparison of ids and at each question.
// A long run then needs the child for few of its steps.
class Memo {
 public:
  using Known = std::shared_ptr<const Conversation>;

  // Null if the step is not known; else good until learn(). `answer` is given each question on the
  // way, and the number of those before it.
  template <class Answer>
  const Known* recall(const Request& request, Answer answer) const {
    const auto root = roots_.find(absl::string_view(request.key().data(), request.key().size()));
    std::size_t questions = 0;
    for (Place place = root == roots_.end() ? nowhere : root->second; place != nowhere;) {
      const Node& node = nodes_[place];
      if (node.reply == nullptr) {
        place = node.next[request.id(node.handles[0]) < request.id(node.handles[1]) ? 1 : 0];
      } else if (node.reply->last.is_question()) {
        const auto edge = after_answer_.find({place, answer(node.reply->last, questions++)});
        place = edge == after_answer_.end() ? nowhere : edge->second;
      } else {
        return &node.conversation;
      }
    }
    return nullptr;
  }

  // Returns false if a reply differs from the one that is known.
  bool learn(const Request& request, const Known& conversation);

 private:
  using Place = std::uint32_t;
  static constexpr Place nowhere = ~Place{0};
  static constexpr std::size_t most_bytes = 256 << 20;

  // A reply, with the conversation that holds it, or else the comparison of two ids.
  struct Node {
    const Reply* reply = nullptr;
    Known conversation;
    std::array<std::uint32_t, 2> handles{};
    std::array<Place, 2> next{nowhere, nowhere};
  };

  // The place that the link leads to. If it leads nowhere, that of the new node.
  Place follow(Place& link, Node&& node);

  absl::flat_hash_map<std::string, Place> roots_;
  absl::flat_hash_map<std::pair<Place, std::int64_t>, Place> after_answer_;
  std::vector<Node> nodes_;
  std::size_t bytes_ = 0;
};

}  // namespace ringbound::python
