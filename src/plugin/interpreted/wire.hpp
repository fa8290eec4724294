// The bytes that pass between the tool and its Python child. Both sides compile this file.
//
// An empty request loads the file. Any other is: whether it is a repeat; the handler, or
// `new_process`; the port that the message comes from; whether the ring is anonymous; the degree
// plus one on a graph, or 0; the number of ids; whether they are numbers, and if so those; then the
// state and any message, as patterns. A reply is a list of items, of which the last says what kind
// it is.
//
// A pattern is a value's shape, followed by a handle for each id in it. A handle is an id's place
// among those of one step, and handle 0 is the process's own id. So steps that differ only in their
// ids have the same bytes.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/enums.hpp"
#include "support/platform.hpp"

namespace ringbound::python {

inline constexpr std::array handler_names{"start", "wake", "receive", "tick", "timeout", "new"};
inline constexpr std::size_t new_process = handler_names.size() - 1;

// Each item has a kind, a line of the user's file, a number and some bytes.
enum class ItemKind : std::uint8_t {
  // Questions. The tool answers with a number, or with nothing to give the step up.
  less,  // The number holds two handles, in its high and its low half.
  value,
  size,
  round,
  coin,
  parameter,
  test_unknown,
  calculate,  // The number is the operation, and the bytes are two packed integers of 8 bytes each.
  input,
  weight,
  neighbour,  // The answer is a handle, which is the next if the id is new to the step.
  reveal,     // The number behind a handle, for comparisons, or -1 if it is a symbol.
  // Actions.
  send,
  follow,
  follow_number,
  lose,
  require,
  alarm,
  count,
  own_id,
  output,  // The number is 1 if it is final.
  timer,
  // What the child has compared by itself: for each, a handle, and twice another plus the answer.
  // The number is 1 if there were too many to list.
  compared,
  // Notices, which the tool answers with nothing.
  source,  // A file has been read: its name, a NUL and its bytes.
  wrote,   // The first write outside the fields.
  print,   // Text for standard error.
  // Last words, which the tool answers with the next request.
  loaded,  // The number has a bit for each handler.
  done,    // The new state. The number is 1 if the step has printed.
  fail     // The kind of error, a NUL and the text.
};

constexpr auto enum_names(ItemKind) {
  return std::array{"less",      "value",        "size",      "round",  "coin",
                    "parameter", "test-unknown", "calculate", "input",  "weight",
                    "neighbour", "reveal",       "send",      "follow", "follow-number",
                    "lose",      "require",      "alarm",     "count",  "own-id",
                    "output",    "timer",        "compared",  "source", "wrote",
                    "print",     "loaded",       "done",      "fail"};
}

// How each part of a shape begins. Form and label tell apart all that a handler could.
enum class Form : std::uint8_t {
  none,
  no,
  yes,
  id,
  integer,  // Then twice its magnitude, plus one if it is negative.
  unknown,  // An integer that a proof leaves open. Then its lower bound plus one, or 0.
  term,     // Then its name.
  text,
  word,  // An enum's member or a larger integer. Then its type, its text and its bits.
  // The rest go on with a label, a number of parts, and those.
  list,
  pairs,
  record,   // The label is the type and then the fields' names, in order, each as a text.
  same,     // One more reference to an object that came earlier; the label numbers it.
  constant  // The very object that the file made when it was loaded; the label is its key.
};

template <class Bytes>
void put_number(Bytes& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) {
    bytes.push_back(static_cast<char>(value | 0x80));
  }
  bytes.push_back(static_cast<char>(value));
}

template <class Bytes>
void put_text(Bytes& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes.append(text.data(), text.data() + text.size());
}

inline void put_unknown(std::string& shape, std::int64_t least) {
  put_number(shape, number(Form::unknown));
  put_number(shape, least < 0 ? 0 : least + 1);
}

inline void put_integer(std::string& shape, std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  put_number(shape, number(Form::integer));
  put_number(shape, value < 0 ? 1 - 2 * bits : 2 * bits);
}

inline void put_term(std::string& shape, std::int64_t name) {
  put_number(shape, number(Form::term));
  put_number(shape, static_cast<std::uint64_t>(name));
}

// Throws std::out_of_range for bytes that the functions above have not written.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(rest_.at(0));
      rest_.remove_prefix(1);
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) {
        break;
      }
    }
    return value;
  }

  std::int64_t integer() {
    const std::uint64_t doubled = number();
    const auto magnitude = static_cast<std::int64_t>(doubled / 2);
    return doubled % 2 == 0 ? magnitude : -magnitude;
  }

  std::string_view text() {
    const std::uint64_t size = number();
    const std::string_view whole = rest_;
    rest_ = rest_.substr(to_size(size));
    return whole.substr(0, to_size(size));
  }

  Form form() { return static_cast<Form>(number()); }

  // Passes over one value, and returns the number of ids in it.
  std::size_t skip_value() {
    std::size_t ids = 0;
    for (std::uint64_t pending = 1; pending > 0; --pending) {
      const Form next = form();
      ids += next == Form::id ? 1 : 0;
      if (next == Form::word) {
        text();
      }
      if (next >= Form::text) {
        text();
      }
      if (next > Form::id && next != Form::text) {
        const std::uint64_t last = number();
        pending += next >= Form::list ? last : 0;
      }
    }
    return ids;
  }

 private:
  std::string_view rest_;
};

}  // namespace ringbound::python
