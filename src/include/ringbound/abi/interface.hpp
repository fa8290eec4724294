// Where an algorithm and the engines meet. No standard container crosses this boundary, so the two
// sides may come from different compilers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string_view>

#include <ringbound/abi/object.hpp>

namespace ringbound {

// A ring's ports have names. On a graph they are the numbers from 0, of which these are the first.
enum class Port : std::uint32_t { left, right };

constexpr Port port_at(std::size_t number) {
  return static_cast<Port>(number);
}
constexpr std::size_t port_number(Port port) {
  return static_cast<std::size_t>(port);
}

constexpr Port opposite(Port port) {
  return port_at(port_number(port) ^ 1U);
}

}  // namespace ringbound

namespace ringbound::abi {

// An id as the engines hold it: a number below 2^53, a symbol whose order is decided lazily, or
// unset.
enum class RawId : std::uint64_t { unset = ~std::uint64_t{0} };

inline constexpr std::uint64_t symbol_bit = std::uint64_t{1} << 63;

constexpr bool is_number(RawId id) {
  return (static_cast<std::uint64_t>(id) & symbol_bit) == 0;
}

// Only a proof for every ring size leaves integers unknown. The ring's is then any from 2 on.
inline constexpr std::uint64_t unknown_size = 0;
inline constexpr std::int64_t no_lower_bound = std::numeric_limits<std::int64_t>::min();

// A number, or the name of a term. A term is an integer such as "the phase plus 1", of which only
// the proof that has made it knows more. It answers for all that a handler does with one.
struct Integer {
  static constexpr std::int64_t most_terms = 1 << 16;

  std::int64_t value = 0;
  bool is_term = false;

  bool operator==(const Integer&) const = default;
  // As one number, which holds a value of up to 62 bits.
  constexpr std::int64_t packed() const { return 2 * value + (is_term ? 1 : 0); }
  static constexpr Integer unpacked(std::int64_t both) { return {both >> 1, (both & 1) != 0}; }
};

// The two tests give 0 or 1.
enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  is_equal,
  is_less,
  hash
};

struct Calculation {
  Operation operation;
  Integer first;
  Integer second;
  bool is_limited = false;  // As a GrowingInt is. Python's integers are not.
};

// Receives a state or a message, piece by piece. Values that an algorithm can tell apart must give
// different calls: the explorer takes equal calls for equal values.
class FieldWriter {
 public:
  // If it is not 0, each vector and string that is written first gets room for so many more items.
  std::size_t spare_room = 0;
  // Whether a field that is a port is written as a number, as on a graph, or by its name.
  bool numbers_ports = false;
  // Whether replacement() is asked about each integer that can be made a term.
  bool replaces_integers = false;

  virtual void null() = 0;
  virtual void boolean(bool value) = 0;
  virtual void integer(bool negative, std::uint64_t magnitude) = 0;
  virtual void text(std::string_view value) = 0;
  virtual void id(RawId value) = 0;
  virtual void begin_list() = 0;
  virtual void end_list() = 0;
  virtual void begin_record() = 0;
  virtual void key(std::string_view name) = 0;
  virtual void end_record() = 0;
  // A value that is shown as text but is shorter than that, such as an enum's member.
  virtual void spelled(std::string_view shown, std::uint64_t /*bits*/) { text(shown); }
  // Sets the next value apart from others that look the same. Traces do not show it.
  virtual void tag(std::uint64_t /*kind*/) {}

  // An integer that can be made unknown where it is stored. To do so, write nothing and return a
  // lower bound of it; unknown_integer() then follows.
  virtual std::optional<std::int64_t> growing_integer(std::int64_t value) {
    integer(value < 0, value < 0 ? 0 - static_cast<std::uint64_t>(value) : value);
    return std::nullopt;
  }
  virtual void unknown_integer(std::int64_t /*least*/) { null(); }
  // What is to be stored in its place. That is then written.
  virtual Integer replacement(Integer stored) { return stored; }

  // As id(), for a writer that wants to know where the id is stored.
  void stored_id(const RawId& stored) {
    stored_id_ = &stored;
    id(stored);
  }

 protected:
  ~FieldWriter() = default;

  const RawId* stored_id_ = nullptr;
};

// The length of a number in binary. On AMD's processors, to count its leading zeros takes several
// times as long as to read the exponent of a double.
constexpr std::uint64_t bits_in(std::uint64_t magnitude) {
  if (magnitude >> 53 != 0) [[unlikely]] {
    return 64 - __builtin_clzll(magnitude);
  }
  const auto exact = static_cast<double>(static_cast<std::int64_t>(magnitude | 1U));
  return (__builtin_bit_cast(std::uint64_t, exact) >> 52) - 1022;
}

// What one message costs in bits. The names of fields and the shape of a value are free.
class BitCounter final : public FieldWriter {
 public:
  explicit BitCounter(std::uint64_t bits_of_an_id) : bits_of_an_id_(bits_of_an_id) {}

  std::uint64_t total() const { return bits_ == 0 ? 1 : bits_; }

  void null() override { ++bits_; }
  void boolean(bool /*value*/) override { ++bits_; }
  void integer(bool /*negative*/, std::uint64_t magnitude) override { bits_ += bits_in(magnitude); }
  void text(std::string_view value) override { bits_ += 8 * value.size(); }
  void spelled(std::string_view /*shown*/, std::uint64_t bits) override { bits_ += bits; }
  void id(RawId /*value*/) override { bits_ += bits_of_an_id_; }
  void begin_list() override {}
  void end_list() override {}
  void begin_record() override {}
  void key(std::string_view /*name*/) override {}
  void end_record() override {}

 private:
  std::uint64_t bits_of_an_id_;
  std::uint64_t bits_ = 0;
};

// A line of an algorithm's source. The line is 0 if it is not known.
struct SourceLocation {
  std::string_view file;
  std::uint64_t line = 0;
};

struct Send {
  Object body;
  Port port = Port::right;
};

// A value of any type, for the length of one call.
struct AnyValue {
  const void* value;
  void (*write)(const void* value, FieldWriter& writer);
};

// The engine's side of one step. Node documents what each call means.
class Host {
 public:
  RawId self = RawId::unset;
  // Whether read_own_id() must be called when a handler asks for `self`.
  bool is_anonymous = false;
  bool is_on_graph = false;
  std::uint32_t degree = 2;

  // The body is an Object, or a value to make one of.
  template <class Body>
  void send(Port port, Body&& body) {
    if (port != Port::right && (port != Port::left || !sends_left_freely_)) [[unlikely]] {
      note_port(port);
    }
    if (next_send_ == sends_end_) [[unlikely]] {
      make_room();
    }
    next_send_->body.assign(std::forward<Body>(body));
    next_send_->port = port;
    ++next_send_;
  }
  // Told of a send on any port but the right at once, since the handler may fail before it returns.
  virtual void note_port(Port /*port*/) {}
  virtual void follow(RawId leader) = 0;
  // To name the leader by a number is to use the values of ids, wherever the number came from.
  void follow_number(std::uint64_t leader) {
    if (leader >> 53 != 0) {
      throw std::invalid_argument("follow() of a number that is no id");
    }
    value(self);
    follow(RawId{leader});
  }
  virtual void lose() = 0;
  virtual void fail_requirement(std::string_view text, SourceLocation location) = 0;
  // For wrappers: the wrapped algorithm has elected both this process and another.
  virtual void meet_rival(RawId rival) = 0;
  virtual std::uint64_t size() = 0;
  virtual std::int64_t weight(Port port) = 0;
  virtual RawId neighbour(Port port) = 0;
  virtual std::int64_t coin(std::int64_t sides) = 0;
  virtual std::uint64_t round() = 0;
  virtual void alarm(std::uint64_t round) = 0;
  virtual void count(std::string_view name, std::int64_t amount) = 0;
  virtual void read_own_id() = 0;
  virtual std::int64_t input() = 0;
  virtual void output(AnyValue value, bool is_final) = 0;
  virtual void set_timer(bool is_set) = 0;
  virtual std::int64_t parameter(std::string_view name, std::int64_t fallback) = 0;
  // Needed only where one of the two is no number. Throws if one is unset.
  virtual bool less(RawId first, RawId second) = 0;
  virtual std::uint64_t value(RawId id) = 0;
  // The answer to a test of an unknown integer. `other` is what it is compared with, as a hint.
  virtual bool test_unknown(std::int64_t other) = 0;
  // Throws, for a use of an unknown integer that cannot be followed. `deed` continues "it ...".
  virtual void refuse_unknown(std::string_view deed) = 0;
  // At least one operand is a term. Throws if the proof cannot tell the result.
  virtual Integer calculate(Calculation calculation) = 0;

 protected:
  ~Host() = default;
  virtual void make_room() = 0;

  Send* next_send_ = nullptr;
  Send* sends_end_ = nullptr;
  bool sends_left_freely_ = false;  // Whether note_port() need not hear of those again.
};

enum class Handler : std::uint8_t { start, wake, receive, tick, timeout };

struct Call {
  Handler handler = Handler::start;
  Port from = Port::left;
  const Object* message = nullptr;
};

// Messages that lie `stride` bytes apart.
struct Messages {
  const Object* first;
  std::size_t count;
  std::size_t stride;

  template <class BitsOf>
  std::uint64_t sum(BitsOf bits_of) const {
    std::uint64_t total = 0;
    for (std::size_t index = 0; index < count; ++index) {
      total += bits_of(
          *reinterpret_cast<const Object*>(reinterpret_cast<const char*>(first) + index * stride));
    }
    return total;
  }
};

// Any algorithm, with its types erased. Several threads may use one at the same time.
class Algorithm {
 public:
  virtual ~Algorithm() = default;
  virtual bool defines(Handler handler) const = 0;
  virtual Object initial_state() const = 0;
  virtual void handle(Call call, Object& state, Host& host) const = 0;
  virtual void write_state(const Object& state, FieldWriter& writer) const = 0;
  virtual void write_message(const Object& message, FieldWriter& writer) const = 0;
  // An override of these two may only be a quicker way to the same number.
  virtual std::uint64_t message_bits(const Object& message, std::uint64_t ring_size) const {
    BitCounter counter(bits_in(ring_size));
    write_message(message, counter);
    return counter.total();
  }
  virtual std::uint64_t total_bits(Messages messages, std::uint64_t ring_size) const {
    return messages.sum([&](const Object& message) { return message_bits(message, ring_size); });
  }
  // A hash of all the source that was loaded, whatever its folder. Empty for a built-in algorithm.
  virtual std::string_view source_digest() const { return {}; }
};

// The host of the step that this thread is in. Ids reach it here, since they have no node.
[[gnu::tls_model("initial-exec"),
  gnu::visibility("default")]] inline thread_local Host* current_host = nullptr;

// Whether this thread works on a proof that has terms.
[[gnu::tls_model("initial-exec"), gnu::visibility("default")]] inline thread_local bool has_terms =
    false;

// If set, it is told of each id that is written as text, and says which to write in its place.
// `buffer` is that of the stream, if there is one.
[[gnu::tls_model("initial-exec"), gnu::visibility("default")]] inline thread_local RawId (
    *id_to_write)(RawId id, const void* buffer) = nullptr;

}  // namespace ringbound::abi
