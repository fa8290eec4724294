#include "plugin/interpreted/protocol.hpp"

#include "model/size_term.hpp"
#include "support/platform.hpp"

#include <algorithm>
#include <bit>

namespace ringbound::python {
namespace {

Pattern pattern_in(std::string_view bytes) {
  WireReader in(bytes);
  Pattern pattern{Shape::of(in.text()), {}};
  pattern.handles.resize(pattern.shape->ids);
  for (std::uint32_t& handle : pattern.handles) {
    handle = static_cast<std::uint32_t>(in.number());
  }
  return pattern;
}

Item next_item(WireReader& in) {
  Item item;
  item.kind = enumerators<ItemKind>().at(to_size(in.number()));
  item.line = static_cast<std::uint32_t>(in.number());
  item.number = in.number();
  if (item.kind == ItemKind::send || item.kind == ItemKind::output || item.kind == ItemKind::done) {
    item.pattern = pattern_in(in.text());
  } else {
    item.text = in.text();
  }
  return item;
}

std::size_t memory_of(const Item& item) {
  const Shape* shape = item.pattern.shape.get();
  return item.text.size() + sizeof(std::uint32_t) * item.pattern.handles.size() +
         (shape == nullptr || shape->number != 0 ? 0 : sizeof(Shape) + shape->bytes.size());
}

}  // namespace

[[gnu::flatten]] Request::Request(const abi::Call& call, const abi::Object& state,
                                  const abi::Host& host)
    : handler_(number(call.handler)),
      from_(call.from),
      is_anonymous_(host.is_anonymous),
      place_(host.is_on_graph ? host.degree + 1 : 0),
      ids_{host.self} {
  values_.emplace_back(state);
  if (call.handler == abi::Handler::receive) {
    values_.emplace_back(*call.message);
  }
  give_handles();
  first_ids_ = ids_.size();
  has_numbers_ = std::ranges::all_of(ids_, abi::is_number);
  put_number(key_, 32 * std::uint64_t{number(from_)} + 4 * handler_ + (is_anonymous_ ? 2 : 0) +
                       (has_numbers_ ? 1 : 0));
  put_number(key_, place_);
  for (const Value& value : values_) {
    put_number(key_, value.shape().number);
    if (value.shape().number == 0) {
      put_text(key_, value.shape().bytes);
    }
  }
  for (const std::uint32_t handle : blanks_) {
    put_number(key_, handle);
  }
}

void Request::give_handles() {
  std::size_t blanks = 0;
  for (const Value& value : values_) {
    blanks += value.shape().ids;
  }
  constexpr std::size_t few = 8;
  if (blanks <= few) {
    for (const Value& value : values_) {
      for (const RawId id : value.ids()) {
        blanks_.push_back(learn(id));
      }
    }
    return;
  }
  // An open table of handles plus one. Making a general hash map would cost more than the step.
  const int bits = std::bit_width(4 * blanks + 4);
  absl::InlinedVector<std::uint32_t, 32> table(std::size_t{1} << bits);
  const auto slot_of = [&, slots = table.data(), mask = table.size() - 1](RawId id) {
    std::size_t place = to_size(number(id) * 0x9e3779b97f4a7c15 >> (64 - bits));
    while (slots[place] != 0 && ids_[slots[place] - 1] != id) {
      place = (place + 1) & mask;
    }
    return slots + place;
  };
  *slot_of(ids_.front()) = 1;
  ids_.reserve(blanks + 1);
  blanks_.reserve(blanks);
  for (const Value& value : values_) {
    for (const RawId id : value.ids()) {
      std::uint32_t* slot = slot_of(id);
      if (*slot == 0) {
        ids_.push_back(id);
        *slot = ids_.size();
      }
      blanks_.push_back(*slot - 1);
    }
  }
}

std::size_t Request::learn(RawId id) const {
  const std::size_t handle = std::ranges::find(ids_, id) - ids_.begin();
  if (handle == ids_.size()) {
    ids_.push_back(id);
  }
  return handle;
}

std::string Request::bytes() const {
  std::string bytes;
  bytes.reserve(128);
  put_number(bytes, handler_);
  put_number(bytes, number(from_));
  put_number(bytes, is_anonymous_ ? 1 : 0);
  put_number(bytes, place_);
  put_number(bytes, first_ids_);
  put_number(bytes, has_numbers_ ? 1 : 0);
  for (std::size_t handle = 0; has_numbers_ && handle < first_ids_; ++handle) {
    put_number(bytes, number(ids_[handle]));
  }
  const std::uint32_t* blank = blanks_.data();
  for (const Value& value : values_) {
    put_text(bytes, value.shape().bytes);
    for (std::size_t count = value.shape().ids; count > 0; --count) {
      put_number(bytes, *blank++);
    }
  }
  return bytes;
}

std::int64_t Item::make(const Request& request, abi::Host& host, std::string_view file) const {
  switch (kind) {
    case ItemKind::less:
      return host.less(request.id(number >> 32), request.id(number & 0xffffffff)) ? 1 : 0;
    case ItemKind::value:
      return host.value(request.id(number));
    case ItemKind::size: {
      const std::uint64_t size = host.size();
      return size == abi::unknown_size && SizeAsTerm::is_on() ? -1 : size;
    }
    case ItemKind::round:
      return host.round();
    case ItemKind::coin:
      return host.coin(number);
    case ItemKind::parameter:
      return host.parameter(text, number);
    case ItemKind::test_unknown:
      return host.test_unknown(number) ? 1 : 0;
    case ItemKind::calculate: {
      std::array<std::int64_t, 2> operands{};
      std::string_view(text).copy(reinterpret_cast<char*>(operands.data()), sizeof(operands));
      return host
          .calculate({static_cast<abi::Operation>(number), abi::Integer::unpacked(operands[0]),
                      abi::Integer::unpacked(operands[1])})
          .packed();
    }
    case ItemKind::input:
      return host.input();
    case ItemKind::weight:
      return host.weight(port_at(to_size(number)));
    case ItemKind::neighbour:
      return request.learn(host.neighbour(port_at(to_size(number))));
    case ItemKind::reveal:
      return abi::is_number(request.id(number)) ? static_cast<std::int64_t>(request.id(number))
                                                : -1;
    case ItemKind::send:
      host.send(static_cast<Port>(number), pattern.filled(request));
      break;
    case ItemKind::follow:
      host.follow(request.id(number));
      break;
    case ItemKind::follow_number:
      host.follow_number(number);
      break;
    case ItemKind::lose:
      host.lose();
      break;
    case ItemKind::require:
      host.fail_requirement(text, {file, line});
      break;
    case ItemKind::alarm:
      host.alarm(number);
      break;
    case ItemKind::count:
      host.count(text, number);
      break;
    case ItemKind::own_id:
      host.read_own_id();
      break;
    case ItemKind::output: {
      const abi::Object output = pattern.filled(request);
      host.output({&output,
                   [](const void* value, abi::FieldWriter& writer) {
                     Value(*static_cast<const abi::Object*>(value)).write(writer);
                   }},
                  number != 0);
      break;
    }
    case ItemKind::timer:
      host.set_timer(number != 0);
      break;
    default:
      throw std::invalid_argument("neither a question nor an action");
  }
  return 0;
}

bool Item::means_the_same_as(const Item& other) const {
  return kind == other.kind && line == other.line &&
         (kind == ItemKind::done || number == other.number) &&
         (kind == ItemKind::require || text == other.text) &&
         pattern.handles == other.pattern.handles &&
         (pattern.shape == other.pattern.shape ||
          pattern.shape->bytes == other.pattern.shape->bytes);
}

std::pair<std::string_view, std::string_view> Item::halves() const {
  const std::string_view whole = text;
  const std::size_t middle = whole.find('\0');
  return {whole.substr(0, middle), whole.substr(middle + 1)};
}

Reply::Reply(std::string_view bytes) {
  WireReader in(bytes);
  for (last = next_item(in); !in.rest().empty(); last = next_item(in)) {
    if (last.kind == ItemKind::compared) {
      compared = std::move(last.text);
      lists_all_compared = last.number == 0;
    } else {
      fails_requirement = fails_requirement || last.kind == ItemKind::require;
      actions.push_back(std::move(last));
    }
  }
}

bool Reply::means_the_same_as(const Reply& other) const {
  return last.means_the_same_as(other.last) &&
         std::ranges::equal(actions, other.actions, &Item::means_the_same_as);
}

std::size_t Reply::memory() const {
  std::size_t bytes = sizeof(Reply) + compared.size() + memory_of(last) +
                      (actions.size() > 1 ? actions.size() * sizeof(Item) : 0);
  for (const Item& action : actions) {
    bytes += memory_of(action);
  }
  return bytes;
}

}  // namespace ringbound::python
