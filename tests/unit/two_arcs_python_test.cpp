// Open collections and counting, which only Python has.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "explorer/prove/two_arcs/checker/checker.hpp"
#include "explorer/prove/two_arcs/fixpoint.hpp"
#include "explorer/prove/two_arcs/two_arcs.hpp"
#include "plugin/load.hpp"
#include "support.hpp"

namespace ringbound::test::python_arcs {
namespace {

using two_arcs::Certificate;
using two_arcs::Counting;
using two_arcs::Fact;
using two_arcs::Hypothesis;

// Le Lann's election, with a count of messages and one of hops. CLAIM stands for a requirement.
constexpr std::string_view counting = R"(
    def start(self, node):
        self.best, self.count = node.id, 0
        node.send(RIGHT, id=node.id, hops=1)
    def receive(self, node, port, m):
        self.count += 1
        self.best = max(self.best, m.id)
        n, count, hops = node.size, self.count, m.hops
        CLAIM
        if count == n:
            node.follow(self.best)
        else:
            node.send(RIGHT, id=m.id, hops=hops + 1)
)";

// Chang and Roberts', in which the messages that a process counts come from any distance.
constexpr std::string_view hopping = R"(
    def start(self, node):
        self.count = 0
        node.send(RIGHT, id=node.id, hops=1)
    def receive(self, node, port, m):
        self.count += 1
        n, count, hops = node.size, self.count, m.hops
        CLAIM
        if hops == n:
            node.elect()
        elif m.id > node.id:
            node.send(RIGHT, id=m.id, hops=hops + 1)
)";

// Le Lann's, with a set in each process.
constexpr std::string_view collecting = R"(
    def start(self, node):
        self.ids = set()
        node.send(RIGHT, id=node.id)
    def receive(self, node, port, m):
        ids, own = self.ids, node.id
        CLAIM
        ids.add(m.id)
        node.follow(max(ids)) if m.id == own else node.send(RIGHT, m)
    def largest(self, best):
        for x in self.ids:
            if x > best:
                best = x
        return best
    def any_larger(self, best):
        for x in self.ids:
            if x > best:
                best = x
                break
        return best
    def larger_ones(self, own):
        count = 0
        for x in self.ids:
            if x > own:
                count = count + 1
        return count
    def last(self, own):
        for x in self.ids:
            if x > own:
                own = x
        return x
)";

// Each message lists the processes that it has passed.
constexpr std::string_view listing = R"(
    def start(self, node):
        node.send(RIGHT, ids=[node.id])
    def receive(self, node, port, m):
        ids, own = m.ids, node.id
        CLAIM
        node.follow(max(ids)) if own in ids else node.send(RIGHT, ids=ids + [own])
)";

class PythonElection {
 public:
  // The parameter `claim` chooses one, counted from 1.
  PythonElection(std::string_view methods, const std::vector<std::string>& claims) {
    std::string lines = "claim = node.parameter('claim', 0)";
    for (std::size_t index = 0; index < claims.size(); ++index) {
      lines +=
          fmt::format("\n        claim == {} and node.require({}, '')", index + 1, claims[index]);
    }
    std::string source(methods);
    source.replace(source.find("CLAIM"), std::string_view("CLAIM").size(), lines);
    std::ofstream(file_) << "from ringbound import *\nclass Mine(Algorithm):" << source;
    setup = {"test", load_algorithm(file_.string(), {}, limits_)};
  }
  PythonElection(const PythonElection&) = delete;
  PythonElection& operator=(const PythonElection&) = delete;
  ~PythonElection() { std::filesystem::remove(file_); }

  Certificate certificate(const Hypothesis& hypothesis) {
    const two_arcs::Effort effort{.most_steps = 100'000,
                                  .growth = two_arcs::guess_growth(setup, limits_)};
    return find_invariants(setup, hypothesis, effort, limits_).certificate;
  }
  bool confirms(const Certificate& certificate) {
    return is_confirmed(setup, certificate, limits_);
  }

  bool breaks_a_rule_in_some_run() const {
    for (const std::size_t size : {1, 2, 3, 5, 21}) {
      for (const IdOrder order : {IdOrder::random, IdOrder::increasing, IdOrder::decreasing}) {
        if (run_on(setup, {arrange_ids(size, order)}).violation) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  std::filesystem::path file_ =
      std::filesystem::temp_directory_path() / fmt::format("ringbound-{}-arcs.py", getpid());
  Limits limits_;

 public:
  Setup setup;
};

constexpr Hypothesis with_hops{.counting = Counting::hops};
constexpr Hypothesis with_procession{.uses_fifo = true, .counting = Counting::procession};

// Runs on real rings say which claims are true. Neither the search nor the checker passes another.
void check_claims(std::string_view methods, const Hypothesis& hypothesis,
                  const std::vector<std::string>& provable, std::vector<std::string> claims) {
  claims.insert(claims.begin(), provable.begin(), provable.end());
  PythonElection election(methods, claims);
  for (std::size_t index = 0; index < claims.size(); ++index) {
    CAPTURE(claims[index]);
    const bool is_true = index < provable.size();
    election.setup.parameters["claim"].value = static_cast<std::int64_t>(index + 1);
    CHECK(election.breaks_a_rule_in_some_run() != is_true);
    Certificate certificate = election.certificate(hypothesis);
    CHECK(certificate.facts.has(Fact::requirements_hold) == is_true);
    certificate.facts.add(Fact::requirements_hold);
    CHECK(election.confirms(certificate) == is_true);
  }
}

}  // namespace

TEST_CASE("two arcs: a count of messages is tied to the distance and to n, and to no more") {
  check_claims(counting, with_procession,
               {"count == hops", "1 <= count <= n", "(count == n) == (m.id == node.id)",
                "2 * n - count > 0"},
               {"count != 20", "n != 21", "count != n - 20", "count != n - 1", "count != n - 2",
                "2 * count != n + 19", "count < n", "count > 1", "n > 2 or count == n",
                "count % 20 != 0", "count * count != 400", "count not in {20}",
                "(count * count == hops * n) == (count * count == count * hops)",
                "count < n - 1 or self.best == node.id or self.best != m.id or n < 21"});
}

TEST_CASE("two arcs: a count of hops is tied to n, and a count of other messages is not") {
  check_claims(
      hopping, with_hops, {"hops <= n", "(hops == n) == (m.id == node.id)"},
      {"hops != 20", "hops != n - 1", "count == hops", "count < 20", "hops < n - 1 or n < 21"});
}

TEST_CASE("two arcs: an open set answers as a real one could") {
  check_claims(
      collecting, with_procession,
      {"m.id not in ids", "len(ids) < node.size", "isinstance(ids, set)", "type(ids) is set",
       "self.largest(own) == max(own, own, *ids)", "max(ids | {own}) >= own",
       "max({own} | ids) == max(own, own, *ids)"},
      {"len(ids) != 20", "len(ids) < 20 or min(ids) == max(ids)", "ids",
       "not ids or max(ids) > m.id", "len(ids | {m.id}) == len(ids)",
       "len(ids) < 20 or all(x > own for x in ids)",
       "len(ids) < 20 or not any(x < own for x in ids)",
       "all(x < own for x in ids) or len(ids) < 20", "sum(1 for x in ids) != 20",
       "self.larger_ones(own) < 9", "len(ids) < 20 or self.any_larger(own) == self.largest(own)",
       "len(ids) < 20 or self.last(own) != max(ids)", "len(ids) < 20 or sorted(ids)[0] > own",
       "len(ids) < 20 or sorted(ids)[-2] > own", "len(ids) < 20 or ids != set(ids)"});
  check_claims(collecting, {.uses_fifo = true}, {},
               {"len(ids) != 20", "len(ids) < 3 or m.id in ids"});
}

TEST_CASE("two arcs: an open list answers as a real one could") {
  check_claims(listing, with_procession,
               {"(ids[0] == own) == (len(ids) == node.size)", "sorted(ids)[-1] == max(ids)",
                "(ids + [own])[-1] == own", "len([own, *ids, own]) == len([own] + ids) + 1"},
               {"len(ids) < 20 or ids[-1] == max(ids)", "len(ids) < 20 or ids[0] == max(ids)",
                "len(ids) < 20 or sorted(ids, reverse=True)[0] == ids[0]",
                "len(ids) < 20 or ([own] + ids)[0] == ids[0]",
                "len(ids) < 20 or min(own, *ids) == min(own, ids[0], max(ids))",
                "len({*ids, *ids}) == 2 * len(ids)", "len(set(ids + ids)) == 2 * len(ids)",
                "ids[1:] != [] or own in ids"});
}

TEST_CASE("two arcs: the checker trusts no term and no procession") {
  PythonElection election(counting, {});
  const Certificate whole = election.certificate(with_procession);
  REQUIRE(election.confirms(whole));
  const auto is_refused = [&](const auto& change) {
    Certificate forged = whole;
    change(forged);
    return !election.confirms(forged);
  };
  const two_arcs::Term distance = two_arcs::Symbol::distance;
  for (const two_arcs::Term& term : {distance, distance - 1, whole.terms.front()}) {
    CHECK(is_refused(
        [&](Certificate& forged) { std::ranges::replace(forged.terms, term, term + 1); }));
  }
  CHECK(is_refused([](Certificate& forged) { forged.hypothesis.direction = Port::left; }));
  CHECK(is_refused([](Certificate& forged) { forged.hypothesis.uses_fifo = false; }));
  for (const Counting other : {Counting::hops, Counting::short_procession}) {
    CHECK(is_refused([&](Certificate& forged) { forged.hypothesis.counting = other; }));
  }
  CHECK(is_refused([](Certificate& forged) { forged.hypothesis.stops_rivals = true; }));
}

TEST_CASE("two arcs: a procession is assumed neither of unordered channels nor of every election") {
  Limits limits;
  {
    const PythonElection election(counting, {});
    CHECK(prove_by_two_arcs({election.setup, Channels::unordered}, limits).ruled_out.empty());
    CHECK(prove_by_two_arcs({election.setup}, limits).ruled_out_unordered.empty());
  }
  CHECK(PythonElection(hopping, {}).certificate(with_procession).facts.empty());
}

}  // namespace ringbound::test::python_arcs
