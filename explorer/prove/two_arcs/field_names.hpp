#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "model/renaming.hpp"

namespace ringbound::two_arcs {

enum class Holder { process, message };

// As CollectionEditor names it, with its holder.
inline std::string collection_name(Holder holder, const std::string& field) {
  return holder == Holder::message ? "message" + field : field;
}

// Knows which field it is in, such as "best" or "message.hops".
class FieldNames : public Renamer {
 public:
  FieldNames(const Algorithm& algorithm, Holder holder,
             std::function<RawId(RawId)> change = std::identity())
      : Renamer(algorithm, std::move(change)), algorithm_(algorithm), holder_(holder) {
    if (holder == Holder::message) {
      path_.emplace_back("message");
    }
  }

  void write(const Object& value) {
    holder_ == Holder::message ? algorithm_.write_message(value, *this)
                               : algorithm_.write_state(value, *this);
  }

  void begin_record() override {
    path_.emplace_back();
    Key::begin_record();
  }
  void key(std::string_view name) override {
    path_.back() = name;
    Key::key(name);
  }
  void end_record() override {
    path_.pop_back();
    Key::end_record();
  }
  void begin_list() override {
    lists_.push_back(0);
    Key::begin_list();
  }
  void end_list() override {
    lists_.pop_back();
    Key::end_list();
  }

 protected:
  // Tells apart the integers of one list. It is to be called once for each.
  std::string name_of_next_integer() {
    return lists_.empty() ? name() : fmt::format("{}.{}", name(), lists_.back()++);
  }
  bool is_in_a_field() const { return !path_.empty(); }
  std::string name() const { return fmt::format("{}", fmt::join(path_, ".")); }

 private:
  const Algorithm& algorithm_;
  Holder holder_;
  std::vector<std::string> path_;
  std::vector<std::size_t> lists_;  // How many integers each has had.
};

}  // namespace ringbound::two_arcs
