#include <array>

#include "api/active_rounds_json.hpp"
#include "report/adversary_report.hpp"
#include "report/run_report.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

void describe_family(Report& report, const Setup& setup, const SymmetricRing& ring) {
  std::string name = "the given ring";
  if (ring.family == RingFamily::bit_reversal) {
    name = "the bit-reversal ring";
  } else if (ring.family == RingFamily::multiplier) {
    name = fmt::format("the ring with multiplier {}", ring.multiplier);
    report.json["multiplier"] = ring.multiplier;
  }
  report.json["family"] = std::array{"bit-reversal", "multiplier", "given"}.at(number(ring.family));
  report.line("{} in rounds on {}, n = {}", printable(setup.name), name, grouped(ring.ids.size()));
}

std::string range_text(std::uint64_t first, std::uint64_t last) {
  return first == last ? grouped(first) : grouped(first) + ".." + grouped(last);
}

std::string active_rounds_table(const SynchronousAttack& attack) {
  const ActiveRounds& active_rounds = attack.active_rounds;
  constexpr std::uint64_t longest_unfolded = 24;
  std::vector<ActiveRange> rows;
  for (const ActiveRange& range : active_rounds.ranges()) {
    if (active_rounds.count() > longest_unfolded && !rows.empty() &&
        rows.back().smallest_class == range.smallest_class) {
      rows.back().extend(range);
    } else {
      rows.push_back(range);
    }
  }
  Table table(">>>>>>",
              {"active round", "in round", "smallest class", "fewest sent", "promised", "sent"});
  for (const ActiveRange& row : rows) {
    table.add_row(
        {range_text(row.index, row.index + row.count - 1),
         range_text(row.first_round, row.last_round), grouped(row.smallest_class),
         grouped(row.fewest_sent),
         attack.bound && row.smallest_class > 1 ? grouped(row.count * row.smallest_class) : "-",
         grouped(row.sent)});
  }
  return table.text();
}

// Returns what holds if the election is correct.
std::string describe_bound(Report& report, const SymmetricRing& ring,
                           const SynchronousAttack& attack) {
  const std::uint64_t ring_bound = bound_of(ring.profile);
  const std::string sent = counted(attack.run.counts.sent, "message");
  report.json["ring_bound"] = ring_bound;
  if (attack.bound) {
    report.json["bound"] = *attack.bound;
    return fmt::format(
        "the algorithm sent {}, where the proof promises at least {}, and no active round has too "
        "few",
        sent, grouped(*attack.bound));
  }
  const std::string why =
      report.checks_all_rules()
          ? fmt::format(
                "the algorithm {}, so order-equivalent processes need not act alike",
                attack.run.observed.has(Feature::value) ? "reads the values of ids" : "draws coins")
          : "it is for correct elections, and --only leaves rules out";
  report.json["bound"] = nullptr;
  report.json["no_bound_because"] = why;
  return fmt::format("{} with {}; no bound applies", report.correctness(), sent);
}

}  // namespace

Report report_of(const AdversaryAnswer& answer, const RingInRounds& in_rounds) {
  const auto& [ring, attack] = in_rounds;
  const Setup& setup = answer.setup;
  Report report;
  report.describe(setup);
  describe_family(report, setup, ring);
  report.line(
      "\na round is active if a message is sent; a class is a set of processes whose "
      "neighbourhoods are order-equivalent:");
  report.line("{}", active_rounds_table(attack));
  describe_run(report, {ring.ids}, attack.run);
  const std::string holds = describe_bound(report, ring, attack);
  report.json["proof"] = "sync";
  report.json["promise"] = report.json["bound"];
  report.json["forced"] = attack.run.counts.sent;
  report.json["active_rounds"] = active_rounds_json(attack.active_rounds);
  report.json["covers"] = "this one execution";
  report.conclude(answer.conclusion, holds);
  return report;
}

}  // namespace ringbound
