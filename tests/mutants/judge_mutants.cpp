// For tests/mutants/run. Given a number, it judges so many different mutants of
// ../unit/mutants.hpp, and given a file, that file. Each gets a line: its name, the truth, how much
// is proved, and the execution that refutes a proof, with tabs between them.
#include <cstdio>

#include "../unit/mutants.hpp"
#include "../unit/refutation.hpp"
#include "plugin/load.hpp"

namespace ringbound::test::mutants {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t largest_run = 100;

void print(const std::string& name, Truth truth, const Trial& trial) {
  const char* const extent = election_rules.is_within(trial.proved) ? "all"
                             : trial.proved.empty()                 ? "nothing"
                                                                    : "some";
  fmt::print("{}\t{}\t{}\t{}\n", name, name_of(truth), extent, trial.false_proof);
  std::fflush(stdout);
}

// Of the mutation in force, once it has been run.
auto all_that_matters() {
  const Mutation& is = mutation;
  return std::tuple(is.family, is.is_mirrored, is.smallest_wins, is.announces, is.owner_wins,
                    is.is_other_form,
                    is.keeps_stale_ids && is.family != Family::le_lann &&
                        is.family != Family::both_ways && is.family != Family::hirschberg_sinclair,
                    is.wakes, is.measure, is.threshold, is.stops_counting, is.line, is.when,
                    is.compared, parts_used);
}

void judge_compiled(std::size_t count) {
  std::set<decltype(all_that_matters())> judged;
  for (std::uint64_t seed = 0; judged.size() < count; ++seed) {
    Setup setup = setup_with(mutation_from(seed));
    setup.rules.winner = seed % 2 == 0 ? Winner::largest : Winner::smallest;
    Limits limits;
    const Judge judge(setup, limits, largest_run);
    const Truth truth = judge.truth();
    if (change_was_reached && judged.insert(all_that_matters()).second) {
      // Two arcs takes long to give up on an election with phases, so it gets few of those.
      const bool tries_all = mutation.family < Family::peterson || seed % 8 == 0;
      print(fmt::format("{} {}", name_of(mutation.family), seed), truth,
            judge.try_methods(100ms, tries_all ? methods.size() : 2));
    }
  }
}

void judge_file(const std::string& path) {
  Limits limits;
  const PluginOptions options{.is_for_search = true, .is_for_proof = true};
  Setup setup;
  setup.algorithm = load_algorithm(path, options, limits);
  const Judge judge(setup, limits, largest_run);
  const Truth truth = judge.truth();
  print(path, truth, judge.try_methods(2s));
}

}  // namespace
}  // namespace ringbound::test::mutants

int main(int count, char** arguments) try {
  const std::string asked = count == 2 ? arguments[1] : "";
  if (ringbound::language_of(asked)) {
    ringbound::test::mutants::judge_file(asked);
  } else {
    ringbound::test::mutants::judge_compiled(std::stoul(asked));
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
