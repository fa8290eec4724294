#include "model/waiting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

namespace ringbound {
namespace {

// Sends each part of a state to where it belongs.
class StateSorter final : public abi::FieldWriter {
 public:
  explicit StateSorter(bool keeps_other_fields) : keeps_other_fields_(keeps_other_fields) {}

  Waiting waiting;

  void null() override { pass(&FieldWriter::null); }
  void boolean(bool value) override { pass(&FieldWriter::boolean, value); }
  void integer(bool negative, std::uint64_t magnitude) override {
    if (is_at_port()) {
      return text(std::to_string(magnitude));
    }
    pass(&FieldWriter::integer, negative, magnitude);
  }
  void text(std::string_view value) override {
    if (is_at_port()) {
      waiting.held.back().port = value;
    } else if (part_ == Part::waits && depth_ == state_depth_ + 1 && detail_ != nullptr) {
      *detail_ = value;
    } else {
      pass(&FieldWriter::text, value);
    }
  }
  void id(abi::RawId value) override { pass(&FieldWriter::id, value); }
  void begin_list() override {
    if (part_ == Part::held && depth_ == state_depth_ + 1) {
      waiting.held.emplace_back();
    }
    pass(&FieldWriter::begin_list);
    ++depth_;
  }
  void end_list() override { leave(&FieldWriter::end_list); }
  void begin_record() override {
    pass(&FieldWriter::begin_record);
    ++depth_;
  }
  void end_record() override { leave(&FieldWriter::end_record); }

  void key(std::string_view name) override {
    if (depth_ <= state_depth_) {
      begin_field(name);
    } else if (part_ == Part::waits && depth_ == state_depth_ + 1) {
      waiting.has_condition |= name == "only";
      detail_ = name == "line"   ? &waiting.line
                : name == "file" ? &waiting.file
                : name == "for"  ? &waiting.wanted
                                 : nullptr;
    }
    pass(&FieldWriter::key, name);
  }

 private:
  enum class Part { other, waits, held, halted };

  void begin_field(std::string_view name) {
    // --learn-min puts the state into its first field. A Python state's first has an @.
    if (std::exchange(is_first_field_, false) && name == "inner") {
      ++state_depth_;
    }
    part_ = name == "@waits"    ? Part::waits
            : name == "@held"   ? Part::held
            : name == "@halted" ? Part::halted
                                : Part::other;
    waiting.has_halted |= part_ == Part::halted;
  }

  // `@held` is a list of pairs of a port and a body.
  bool is_at_port() const {
    return part_ == Part::held && depth_ == state_depth_ + 2 && waiting.held.back().port.empty();
  }

  void leave(void (FieldWriter::*end)()) {
    if (--depth_ < state_depth_) {
      part_ = Part::other;
    }
    pass(end);
  }

  template <class Member, class... Arguments>
  void pass(Member member, Arguments... arguments) {
    if (part_ == Part::other && keeps_other_fields_) {
      (waiting.other_fields.*member)(arguments...);
    } else if (part_ == Part::held && depth_ >= state_depth_ + 2) {
      (waiting.held.back().body.*member)(arguments...);
    }
  }

  bool keeps_other_fields_;
  bool is_first_field_ = true;
  int depth_ = 0;
  int state_depth_ = 1;
  Part part_ = Part::other;
  std::string* detail_ = nullptr;
};

std::string source_text(const std::string& port) {
  return port == "left" || port == "right" ? "the " + port
         : port == "any"                   ? "any port"
                                           : "port " + port;
}

}  // namespace

std::optional<Waiting> waiting_in(const abi::Algorithm& algorithm, const abi::Object& state) {
  StateSorter sorter(true);
  algorithm.write_state(state, sorter);
  if (sorter.waiting.line.empty() && !sorter.waiting.has_halted) {
    return std::nullopt;
  }
  return std::move(sorter.waiting);
}

std::vector<HeldMessage> held_in(const abi::Algorithm& algorithm, const abi::Object& state) {
  StateSorter sorter(false);
  algorithm.write_state(state, sorter);
  return std::move(sorter.waiting.held);
}

std::string waiting_text(const Waiting& waiting) {
  if (waiting.has_halted) {
    return "has halted";
  }
  std::map<std::string, std::size_t> counts;
  for (const HeldMessage& message : waiting.held) {
    ++counts[message.port];
  }
  std::vector<std::string> held;
  held.reserve(counts.size());
  for (const auto& [port, count] : counts) {
    held.push_back(fmt::format("{} from {}", count, source_text(port)));
  }
  return fmt::format("waits at line {}{}{} for {}{}{}{}", waiting.line,
                     waiting.file.empty() ? "" : " of ", waiting.file,
                     waiting.wanted == "round" ? "the next round"
                                               : "a message from " + source_text(waiting.wanted),
                     waiting.has_condition ? " that meets its condition" : "",
                     held.empty() ? "" : ", and holds ", fmt::join(held, " and "));
}

}  // namespace ringbound
