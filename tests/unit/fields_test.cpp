#include <doctest/doctest.h>

#include <bitset>
#include <forward_list>
#include <list>
#include <queue>
#include <stack>
#include <unordered_map>
#include <unordered_set>

#include <ringbound/algorithm.hpp>

#include "algorithms/catalogue.hpp"
#include "model/key.hpp"
#include "trace/json_text.hpp"

namespace ringbound {
namespace {

Id id_of(std::uint64_t number) {
  return IdAccess::from(RawId{number});
}

template <class T>
std::string shown(const T& value) {
  std::string text;
  JsonText json(text);
  abi::Fields::write(json, value);
  return text;
}

template <class T>
bool told_apart(const T& first, const T& second) {
  const auto bytes = [](const T& value) {
    Key key(built_in("lcr"));
    abi::Fields::write(key, value);
    return key.bytes();
  };
  return bytes(first) != bytes(second);
}

enum class Colour { red, green = 3, far = 100 };
enum Plain { first_plain, second_plain };

struct Nothing {};
struct ListsNothing {
  RINGBOUND_FIELDS()
};
struct Reordered {
  int one = 1;
  bool two = false;
  Id three;
  RINGBOUND_FIELDS(three, one, two)
};
struct Inheriting : Reordered {
  RINGBOUND_FIELDS(one, two, three)
};
struct OnEmptyBase : Nothing {
  int own = 4;
  RINGBOUND_FIELDS(own)
};
struct Nested {
  OnEmptyBase inner;
  int grid[2][2] = {{1, 2}, {3, 4}};
  Nothing nothing;
  std::optional<Id> maybe;
  unsigned bits : 3 = 5;
  RINGBOUND_FIELDS(inner, grid, nothing, maybe, bits)
};
class Private {
  int hidden_ = 9;
  RINGBOUND_FIELDS(hidden_)
};
struct Tree {
  std::vector<Tree> children;
  RINGBOUND_FIELDS(children)
};

TEST_CASE("ids, numbers, enums and strings are fields") {
  CHECK(shown(id_of(7)) == "7");
  CHECK(shown(Id()) == "null");
  CHECK(shown(true) == "true");
  CHECK(shown(std::int8_t{-5}) == "-5");
  CHECK(shown(std::numeric_limits<std::int64_t>::min()) == R"("-9223372036854775808")");
  CHECK(shown(std::numeric_limits<std::uint64_t>::max()) == R"("18446744073709551615")");
  CHECK(shown(Colour::green) == R"("green")");
  CHECK(shown(Colour{1}) == "1");
  CHECK(shown(Colour::far) == "100");
  CHECK(shown(second_plain) == "1");
  CHECK(shown(Port::left) == R"("left")");
  CHECK(shown(std::string("a\"b")) == R"("a\"b")");
}

TEST_CASE("a struct's fields keep their names, however they are listed") {
  CHECK(shown(Nothing()) == "{}");
  CHECK(shown(ListsNothing()) == "{}");
  CHECK(shown(Reordered()) == R"({"one": 1, "two": false, "three": null})");
  CHECK(shown(Inheriting()) == shown(Reordered()));
  CHECK(shown(Private()) == R"({"hidden_": 9})");
  CHECK(shown(Tree{{Tree()}}) == R"({"children": [{"children": []}]})");
  CHECK(shown(Nested()) == R"({"inner": {"own": 4}, "grid": [[1, 2], [3, 4]], "nothing": {}, )"
                           R"("maybe": null, "bits": 5})");
}

TEST_CASE("the standard containers are fields") {
  CHECK(shown(std::vector{true, false}) == "[true, false]");
  CHECK(shown(std::array{1, 2}) == "[1, 2]");
  CHECK(shown(std::deque{1, 2}) == "[1, 2]");
  CHECK(shown(std::list{1, 2}) == "[1, 2]");
  CHECK(shown(std::forward_list{1, 2}) == "[1, 2]");
  CHECK(shown(std::set{id_of(2), id_of(1)}) == "[1, 2]");
  CHECK(shown(std::multiset<int, std::greater<>>{1, 2, 1}) == "[2, 1, 1]");
  CHECK(shown(std::map<Id, int>{{id_of(2), 5}}) == "[[2, 5]]");
  CHECK(shown(std::unordered_set<Id>{id_of(2)}) == "[2]");
  CHECK(shown(std::unordered_map<int, int>{{1, 2}}) == "[[1, 2]]");
  CHECK(shown(std::queue<int>({1, 2})) == "[1, 2]");
  CHECK(shown(std::stack<int>({1, 2})) == "[1, 2]");
  CHECK(shown(std::priority_queue<int>({}, {1, 2})) == "[2, 1]");
  CHECK(shown(std::bitset<3>(1)) == R"("001")");
  CHECK(shown(std::pair{1, std::tuple{true, 3}}) == "[1, [true, 3]]");
  CHECK(shown(std::variant<Nothing, int>()) == R"({"Nothing": {}})");
}

TEST_CASE("values that look alike in a trace are different states") {
  CHECK(told_apart<std::optional<Id>>(std::nullopt, Id()));
  CHECK(told_apart<std::optional<std::optional<int>>>(std::nullopt, std::optional<int>()));
  using Twice = std::variant<int, int>;
  CHECK(told_apart(Twice(std::in_place_index<0>), Twice(std::in_place_index<1>)));
  CHECK(told_apart<std::vector<std::vector<int>>>({{1}, {}}, {{}, {1}}));
  CHECK_FALSE(told_apart<std::set<int>>({1, 2}, {2, 1}));
}

}  // namespace
}  // namespace ringbound
