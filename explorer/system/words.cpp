#include "explorer/system/words.hpp"

#include <algorithm>

namespace ringbound {

Word Words::intern(Letters letters) {
  const auto [entry, is_new] = numbers_.try_emplace(letters, static_cast<Word>(words_.size()));
  if (is_new) {
    words_.push_back(std::move(letters));
  }
  return entry->second;
}

Word Words::by_port(Letters letters) {
  std::ranges::stable_sort(letters, {}, port_in);
  return intern(std::move(letters));
}

Word Words::joined(Word first, Word second, bool have_ports) {
  if (first == Word::empty && channels_ == Channels::fifo) {
    return second;
  }
  const auto [entry, is_new] = joins_.try_emplace(pair_key(first, second));
  if (is_new) {
    Letters both = words_[number(first)];
    both.insert(both.end(), words_[number(second)].begin(), words_[number(second)].end());
    if (channels_ == Channels::unordered) {
      std::sort(both.begin(), both.end());
    }
    entry->second = have_ports ? by_port(std::move(both)) : intern(std::move(both));
  }
  return entry->second;
}

Word Words::without(Word word, std::size_t place) {
  if (words_[number(word)].size() == 1) {
    return Word::empty;
  }
  const auto [entry, is_new] = removals_.try_emplace(pair_key(word, place));
  if (is_new) {
    Letters rest = words_[number(word)];
    rest.erase(rest.begin() + place);
    entry->second = intern(std::move(rest));
  }
  return entry->second;
}

}  // namespace ringbound
