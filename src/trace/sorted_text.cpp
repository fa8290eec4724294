#include "trace/sorted_text.hpp"

namespace ringbound {
namespace {

constexpr std::string_view member_separator = ", ";

}  // namespace

void SortedText::restart() {
  out_.clear();
  needs_comma_ = false;
  member_starts_.clear();
  first_members_.clear();
}

void SortedText::begin_record() {
  JsonText::begin_record();
  first_members_.push_back(member_starts_.size());
}

void SortedText::key(std::string_view name) {
  member_starts_.push_back(out_.size() + (needs_comma_ ? member_separator.size() : 0));
  JsonText::key(name);
}

void SortedText::end_record() {
  const std::size_t first = first_members_.back();
  first_members_.pop_back();
  member_starts_.push_back(out_.size() + member_separator.size());
  members_.clear();
  for (std::size_t index = first; index + 1 < member_starts_.size(); ++index) {
    const std::size_t end = member_starts_[index + 1] - member_separator.size();
    members_.push_back(std::string_view(out_).substr(0, end).substr(member_starts_[index]));
  }
  if (!std::ranges::is_sorted(members_)) {
    std::ranges::sort(members_);
    sorted_.clear();
    for (const std::string_view member : members_) {
      sorted_.append(sorted_.empty() ? "" : member_separator).append(member);
    }
    out_.replace(member_starts_[first], sorted_.size(), sorted_);
  }
  member_starts_.resize(first);
  JsonText::end_record();
}

}  // namespace ringbound
