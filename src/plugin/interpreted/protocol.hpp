// Requests to the Python child and its replies, as the tool holds them: see wire.hpp.
#pragma once

#include <absl/container/inlined_vector.h>
#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/interpreted/value.hpp"
#include "plugin/interpreted/wire.hpp"
#include "support/platform.hpp"

namespace ringbound::python {

// It refers to the state and the message that it was made of.
class Request {
 public:
  // For a new process.
  Request() = default;
  Request(const abi::Call& call, const abi::Object& state, const abi::Host& host);

  RawId id(std::uint64_t handle) const { return ids_.at(to_size(handle)); }
  // The handle of an id that the step has learnt on its way.
  std::size_t learn(RawId id) const;

  // Equal for steps that differ only in their ids.
  std::string_view key() const { return {key_.data(), key_.size()}; }
  // All but whether it is a repeat.
  std::string bytes() const;

 private:
  void give_handles();

  std::size_t handler_ = new_process;
  Port from_ = Port::left;
  bool is_anonymous_ = false;
  bool has_numbers_ = true;
  std::uint64_t place_ = 0;  // The degree plus one on a graph, or else 0.
  absl::InlinedVector<Value, 2> values_;
  mutable absl::InlinedVector<RawId, 8> ids_;     // By handle.
  std::size_t first_ids_ = 0;                     // Those that the step begins with.
  absl::InlinedVector<std::uint32_t, 8> blanks_;  // The handle for each blank of the values.
  fmt::basic_memory_buffer<char, 64> key_;
};

// A value whose ids are handles.
struct Pattern {
  std::shared_ptr<const Shape> shape;
  absl::InlinedVector<std::uint32_t, 4> handles;

  abi::Object filled(const Request& request) const {
    return Value::make(shape, [&](std::size_t blank) { return request.id(handles[blank]); });
  }
};

struct Item {
  ItemKind kind = ItemKind::fail;
  std::uint32_t line = 0;
  std::uint64_t number = 0;
  Pattern pattern;  // For send, output and done.
  std::string text;

  bool is_question() const { return kind < ItemKind::send; }
  // Puts a question or an action to the host, and returns any answer.
  std::int64_t make(const Request& request, abi::Host& host, std::string_view file) const;
  // Text for people changes no step: a warning, for one, is printed only the first time.
  bool means_the_same_as(const Item& other) const;
  // Of source and fail: the text before the NUL, and that after it.
  std::pair<std::string_view, std::string_view> halves() const;
};

struct Reply {
  // Throws a std::exception if the bytes are no reply.
  explicit Reply(std::string_view bytes);

  bool has_printed() const { return last.kind == ItemKind::done && last.number != 0; }
  // The order in which the child has compared ids does not count.
  bool means_the_same_as(const Reply& other) const;
  std::size_t memory() const;

  Item last;
  absl::InlinedVector<Item, 1> actions;
  std::string compared;
  bool lists_all_compared = true;
  bool fails_requirement = false;
};

// One run of a handler. Every reply but the last is a question, and has its answer.
struct Conversation {
  absl::InlinedVector<Reply, 1> replies;
  std::vector<std::int64_t> answers;
  mutable std::uint32_t times_met = 0;  // For the owner of the memo that holds it.
};

}  // namespace ringbound::python
