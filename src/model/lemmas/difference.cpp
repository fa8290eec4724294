#include "model/lemmas/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "model/ring.hpp"

namespace ringbound {
namespace {

struct FieldLeaf {
  std::string path;
  std::string shown;
  std::string compared;

  bool operator==(const FieldLeaf& other) const {
    return path == other.path && compared == other.compared;
  }
};

// Lists the scalars of a value, and the length of each container after its contents.
class LeafLister final : public abi::FieldWriter {
 public:
  LeafLister(const ValueWriter& write, IdRenaming rename) : rename_(std::move(rename)) {
    write(*this);
  }
  virtual ~LeafLister() = default;

  void null() override { add("null"); }
  void boolean(bool value) override { add(value ? "true" : "false"); }
  void integer(bool negative, std::uint64_t magnitude) override {
    add(fmt::format("{}{}", negative ? "-" : "", magnitude));
  }
  void text(std::string_view value) override { add(fmt::format("\"{}\"", value)); }
  void id(RawId value) override {
    add(value == RawId::unset ? "an unset id" : fmt::format("id {}", number(value)));
    leaves.back().compared = fmt::format("{}id {}", kinds_, number(rename_(value)));
  }
  void begin_list() override { open(); }
  void end_list() override { close("items"); }
  void begin_record() override { open(); }
  void key(std::string_view name) override { key_ = name; }
  void end_record() override { close("fields"); }
  void tag(std::uint64_t kind) override { pending_kinds_ += fmt::format("#{} ", kind); }

  std::vector<FieldLeaf> leaves;

 private:
  struct Container {
    std::string path;
    std::string kinds;
    std::size_t length = 0;
  };

  std::string next_path() {
    kinds_ = std::exchange(pending_kinds_, "");
    if (containers_.empty()) {
      return "";
    }
    Container& parent = containers_.back();
    const std::size_t index = parent.length++;
    if (const std::optional<std::string> name = std::exchange(key_, std::nullopt)) {
      return parent.path.empty() ? *name : parent.path + '.' + *name;
    }
    return fmt::format("{}[{}]", parent.path, index);
  }
  void add(const std::string& value) {
    std::string path = next_path();
    leaves.push_back({std::move(path), value, kinds_ + value});
  }
  void open() {
    std::string path = next_path();
    containers_.push_back({std::move(path), kinds_});
  }
  void close(std::string_view parts) {
    const Container& last = containers_.back();
    const std::string length = fmt::format("{} {}", last.length, parts);
    leaves.push_back({last.path, length, last.kinds + length});
    containers_.pop_back();
  }

  IdRenaming rename_;
  std::vector<Container> containers_;
  std::optional<std::string> key_;
  std::string pending_kinds_;
  std::string kinds_;
};

}  // namespace

Difference find_difference(const ValueWriter& first, const ValueWriter& second,
                           const IdRenaming& rename) {
  const LeafLister firsts(first, std::identity());
  const LeafLister seconds(second, rename);
  const auto [left, right] = std::ranges::mismatch(firsts.leaves, seconds.leaves);
  if (left == firsts.leaves.end() || right == seconds.leaves.end()) {
    return {"", "one value", "another"};
  }
  if (left->path == right->path) {
    return {left->path, left->shown, right->shown};
  }
  // One of the two has a part that the other lacks.
  const bool second_has_it =
      std::any_of(right, seconds.leaves.end(),
                  [path = left->path](const FieldLeaf& leaf) { return leaf.path == path; });
  return second_has_it ? Difference{right->path, "absent", right->shown}
                       : Difference{left->path, left->shown, "absent"};
}

}  // namespace ringbound
