// Erases the types of a user's struct, after checking that it has what an algorithm needs.
#pragma once

#include <ringbound/abi/interface.hpp>
#include <ringbound/abi/near_names.hpp>
#include <ringbound/fields.hpp>
#include <ringbound/node.hpp>

namespace ringbound::abi {

template <class T>
using NodeOf = Node<typename T::Message>;

template <class T>
concept HasMessage = requires {
  typename T::Message;
};
template <class T>
concept Starts = requires(T process, NodeOf<T>& node) {
  process.start(node);
};
template <class T>
concept Receives = requires(T process, NodeOf<T>& node, const typename T::Message& message) {
  process.receive(node, Port::left, message);
};
template <class T>
concept Wakes = requires(T process, NodeOf<T>& node) {
  process.wake(node);
};
template <class T>
concept Ticks = requires(T process, NodeOf<T>& node) {
  process.tick(node);
};

template <class T>
concept TimesOut = requires(T process, NodeOf<T>& node) {
  process.timeout(node);
};

template <class T>
concept Copyable =
    std::is_copy_constructible_v<T> && std::is_copy_constructible_v<typename T::Message>;

// An optional handler that is private, or has the wrong signature, would otherwise be passed over
// in silence. Beside these decoys its name is ambiguous, whatever it is.
struct Decoys {
  int wake;
  int tick;
};
template <class T>
struct WithDecoys : std::conditional_t<std::is_final_v<T>, std::monostate, T>, Decoys {};

template <class T>
concept MisdeclaresWake = !Wakes<T> &&
                          (
                              requires { &T::wake; } || !requires { &WithDecoys<T>::wake; }) &&
                          !requires {
  requires std::is_member_object_pointer_v<decltype(&T::wake)>;
};
template <class T>
concept MisdeclaresTick = !Ticks<T> &&
                          (
                              requires { &T::tick; } || !requires { &WithDecoys<T>::tick; }) &&
                          !requires {
  requires std::is_member_object_pointer_v<decltype(&T::tick)>;
};

template <class T>
class Adapter final : public Algorithm {
 public:
  bool defines(Handler handler) const override {
    return (handler != Handler::wake || Wakes<T>)&&(handler != Handler::tick || Ticks<T>)&&(
        handler != Handler::timeout || TimesOut<T>);
  }

  Object initial_state() const override { return Object::of(T()); }

  void handle(Call call, Object& state, Host& host) const override {
    current_host = &host;
    NodeOf<T> node(host);
    T& process = state.as<T>();
    if (call.handler == Handler::receive) [[likely]] {
      process.receive(node, call.from, call.message->as<typename T::Message>());
    } else if (call.handler == Handler::start) {
      process.start(node);
    } else if (call.handler == Handler::wake) {
      if constexpr (Wakes<T>) {
        process.wake(node);
      }
    } else if (call.handler == Handler::timeout) {
      if constexpr (TimesOut<T>) {
        process.timeout(node);
      }
    } else if constexpr (Ticks<T>) {
      process.tick(node);
    }
  }

  void write_state(const Object& state, FieldWriter& writer) const override {
    Fields::write(writer, state.as<T>());
  }

  void write_message(const Object& message, FieldWriter& writer) const override {
    Fields::write(writer, message.as<typename T::Message>());
  }

  std::uint64_t message_bits(const Object& message, std::uint64_t ring_size) const override {
    return bits_of(message, bits_in(ring_size));
  }

  [[gnu::flatten]] std::uint64_t total_bits(Messages messages,
                                            std::uint64_t ring_size) const override {
    const std::uint64_t bits_of_an_id = bits_in(ring_size);
    return messages.sum([&](const Object& message) { return bits_of(message, bits_of_an_id); });
  }

 private:
  // With the writer's type in sight, this comes down to a few instructions for each field.
  [[gnu::flatten]] static std::uint64_t bits_of(const Object& message,
                                                std::uint64_t bits_of_an_id) {
    BitCounter counter(bits_of_an_id);
    Fields::write(counter, message.as<typename T::Message>());
    return counter.total();
  }
};

// One branch at a time, so that a mistake gives a single message.
template <class T>
const Algorithm* adapt() {
  if constexpr (!HasMessage<T>) {
    static_assert(HasMessage<T>, "ringbound: the algorithm needs a nested type `Message`");
  } else if constexpr (!Starts<T>) {
    static_assert(Starts<T>, "ringbound: the algorithm needs `void start(Node<Message>& node)`");
  } else if constexpr (!Receives<T>) {
    static_assert(Receives<T>,
                  "ringbound: the algorithm needs "
                  "`void receive(Node<Message>& node, Port from, const Message& message)`");
  } else if constexpr (MisdeclaresWake<T> || MisdeclaresTick<T>) {
    static_assert(!MisdeclaresWake<T> && !MisdeclaresTick<T>,
                  "ringbound: `wake` and `tick` must be public, and take one argument, "
                  "`Node<Message>& node`");
  } else if constexpr (!std::is_default_constructible_v<T>) {
    static_assert(std::is_default_constructible_v<T>,
                  "ringbound: a process is made with no arguments; give its fields first values");
  } else if constexpr (!Copyable<T>) {
    static_assert(Copyable<T>,
                  "ringbound: a process and its messages are copied; their fields cannot be");
  } else {
    mark_near_names<T, NodeOf<T>>();
    static const Adapter<T> adapter;
    return &adapter;
  }
  return nullptr;
}

}  // namespace ringbound::abi
