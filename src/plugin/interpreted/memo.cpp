#include "plugin/interpreted/memo.hpp"

#include <algorithm>

namespace ringbound::python {

Memo::Place Memo::follow(Place& link, Node&& node) {
  if (link != nowhere) {
    return link;
  }
  const Place place = link = nodes_.size();  // The link may lie in `nodes_`, which may now move.
  bytes_ += 2 * sizeof(Node);
  nodes_.push_back(std::move(node));
  return place;
}

bool Memo::learn(const Request& request, const Known& conversation) {
  if (!std::ranges::all_of(conversation->replies, &Reply::lists_all_compared)) {
    return true;
  }
  if (bytes_ > most_bytes) {
    *this = {};
  }
  bytes_ += request.key().size() + 2 * sizeof(std::string);
  Place* link = &roots_.emplace(request.key(), nowhere).first->second;
  for (std::size_t index = 0; index < conversation->replies.size(); ++index) {
    const Reply& reply = conversation->replies[index];
    bytes_ += reply.memory();
    // A set of objects can be sorted by other comparisons each time. Such a step is not learnt.
    for (WireReader compared(reply.compared); !compared.rest().empty();) {
      const std::uint32_t first = static_cast<std::uint32_t>(compared.number());
      const std::uint32_t second_and_answer = static_cast<std::uint32_t>(compared.number());
      const std::array handles{first, second_and_answer / 2};
      Node& node = nodes_[follow(*link, {.handles = handles})];
      if (node.reply != nullptr || node.handles != handles) {
        return true;
      }
      link = &node.next.at(second_and_answer % 2);
    }
    const Place place = follow(*link, {&reply, conversation});
    const Reply* known = nodes_[place].reply;
    if (known == nullptr || (known != &reply && !known->means_the_same_as(reply))) {
      return known == nullptr;
    }
    if (index < conversation->answers.size()) {
      link =
          &after_answer_.try_emplace({place, conversation->answers[index]}, nowhere).first->second;
    }
  }
  return true;
}

}  // namespace ringbound::python
