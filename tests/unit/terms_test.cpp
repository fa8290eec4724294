// Terms against real integers.
#include "explorer/prove/parts/terms.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "support.hpp"
#include "support/random.hpp"

namespace ringbound::test::terms {
namespace {

using proving::Symbol;
using proving::Term;
using proving::Values;

std::int64_t small_number(Random& random) {
  return static_cast<std::int64_t>(random.below(7)) - 2;
}

Term any_term(Random& random) {
  Term term = small_number(random);
  for (const Symbol symbol : {Symbol::lap, Symbol::power, Symbol::distance}) {
    term = term + Term(symbol) * (random.below(3) == 0 ? small_number(random) : 0);
  }
  return term;
}

Term value_of(const Term& term, int lap, int distance) {
  return term.with(Symbol::lap, lap).with(Symbol::power, 1 << lap).with(Symbol::distance, distance);
}

// As Python has them. Nothing stands for a failure, or for no integer.
std::optional<double> in_python(abi::Operation operation, double first, double second) {
  using enum abi::Operation;
  if (operation == divide || operation == remainder) {
    const double quotient = second == 0 ? 0 : std::floor(first / second);
    return second == 0 ? std::nullopt
                       : std::optional(operation == divide ? quotient : first - quotient * second);
  }
  if (second < 0) {
    return std::nullopt;
  }
  return operation == power
             ? std::pow(first, second)
             : std::floor(first * std::exp2(operation == shift_left ? second : -second));
}

TEST_CASE("a term divides and shifts as an integer of Python does") {
  using enum abi::Operation;
  Random random(1);
  std::size_t exact = 0;
  for (int turn = 0; turn < 4000; ++turn) {
    const auto operation =
        std::array{divide, remainder, power, shift_left, shift_right}.at(turn % 5);
    const Term first = any_term(random);
    const Term second = any_term(random);
    const std::optional<Term> result = Term::result(operation, first, second, false);
    exact += result && !result->is_open() && !result->as_constant() ? 1 : 0;
    for (int values = 0; result && values < 12; ++values) {
      const auto real = [&](const Term& term) {
        return static_cast<double>(
            value_of(term, values % 4, 1 + values / 4).as_constant().value());
      };
      const std::optional<double> right = in_python(operation, real(first), real(second));
      REQUIRE(right);
      REQUIRE((result->is_open() || real(*result) == right));
    }
  }
  CHECK(exact > 100);
}

// It sends the answers to a few tests, and the result of one operation.
struct Calculator {
  struct Message {
    int answers = 0;
    GrowingInt result;
    RINGBOUND_FIELDS(answers, result)
  };
  std::array<GrowingInt, 3> given;
  RINGBOUND_FIELDS(given)

  static void start(Node<Message>& /*node*/) {}
  void receive(Node<Message>& node, Port /*from*/, const Message& /*message*/) const {
    Random random(node.parameter("seed", 0));
    const GrowingInt first = given[0];
    const GrowingInt second = given[1];
    const int by = 1 + static_cast<int>(random.below(4));
    const std::array results{first + second, first - second, first * second, first / by,
                             first % by,     first & 1,      by << second,   first >> by};
    Message sent{0, results.at(random.below(results.size()))};
    for (int test = 0; test < 4; ++test) {
      const GrowingInt left = given.at(random.below(3));
      const GrowingInt right = random.below(4) == 0 ? sent.result : given.at(random.below(3));
      sent.answers =
          2 * sent.answers + ((random.below(2) == 0 ? left < right : left == right) ? 1 : 0);
    }
    node.send(Port::right, sent);
  }
};

TEST_CASE("a step on real integers is one of the steps on terms") {
  Setup setup = setup_of<Calculator>();
  proving::Terms terms(*setup.algorithm);
  Stepper stepper(setup, 1, terms);
  const Limits limits;
  const proving::Handlers handlers(*setup.algorithm, stepper, {Port::right}, limits);
  std::size_t ways_tried = 0;
  constexpr std::size_t turns = 400;
  for (std::uint64_t seed = 0; seed < turns; ++seed) {
    CAPTURE(seed);
    setup.parameters["seed"].value = static_cast<std::int64_t>(seed);
    Random random(~seed);
    const std::array given{any_term(random), any_term(random), any_term(random)};
    const Term fact = any_term(random);
    const auto step = [&](const proving::Terms::Change& change) {
      proving::Streams sent = handlers.nothing_sent();
      Values values{.processes = {handlers.start(RawId{1}, Handler::start, sent)}};
      std::size_t next = 0;
      values =
          terms.changed(values, [&](const Term& /*zero*/) { return change(given.at(next++)); });
      handlers.deliver(values.processes[0], 0, Object::of(Calculator::Message()), sent);
      return sent[0][0].as<Calculator::Message>();
    };
    const auto term_in = [&](const Calculator::Message& message) {
      return terms.integers_in({.messages = {Object::of(message)}}).at(0);
    };
    std::vector<Calculator::Message> ways;
    terms.for_each_way({fact}, [&] { ways.push_back(step(std::identity())); });
    ways_tried += ways.size();
    for (int values = 0; values < 12; ++values) {
      const auto real = [&](const Term& term) {
        return value_of(term, values % 4, 1 + values / 4);
      };
      if (real(fact).as_constant() < 0) {
        continue;
      }
      const Calculator::Message right = step(real);
      REQUIRE(std::ranges::any_of(ways, [&](const Calculator::Message& way) {
        return way.answers == right.answers &&
               (term_in(way).is_open() || real(term_in(way)) == Term(right.result.value()));
      }));
    }
  }
  CHECK(ways_tried < 8 * turns);  // Four tests could go 16 ways.
}

}  // namespace
}  // namespace ringbound::test::terms
