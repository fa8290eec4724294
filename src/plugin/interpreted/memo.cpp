#include "plugin/interpreted/memo.hpp"

#include <mutex>

namespace ringbound::python {

void Memo::extend(std::string& key, std::int64_t answer) {
  key.append(reinterpret_cast<const char*>(&answer), sizeof(answer));
}

std::shared_ptr<const Reply> Memo::find(const std::string& key) const {
  const std::shared_lock lock(mutex_);
  const auto found = replies_.find(key);
  return found == replies_.end() ? nullptr : found->second;
}

bool Memo::learn(const Conversation& conversation) {
  const std::scoped_lock lock(mutex_);
  if (bytes_ > most_bytes) {
    replies_.clear();
    bytes_ = 0;
  }
  std::string key = conversation.request;
  // Keys grow with each answer, so a step with very many questions is known only in part.
  for (std::size_t index = 0; index < conversation.replies.size() && bytes_ <= most_bytes;
       ++index) {
    const auto& reply = conversation.replies[index];
    const auto [entry, is_new] = replies_.emplace(key, reply);
    if (is_new) {
      bytes_ += key.size() + 2 * reply->text.size() + sizeof(Reply) +
                reply->calls.size() * 2 * sizeof(HostCall);
    } else if (entry->second->text != reply->text) {
      return false;
    }
    if (index < conversation.answers.size()) {
      extend(key, conversation.answers[index]);
    }
  }
  return true;
}

}  // namespace ringbound::python
