#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/commands/prove.hpp"
#include "report/counterexample.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

std::vector<std::string_view> kind_names(ViolationKinds kinds) {
  std::vector<std::string_view> names;
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (kinds.has(kind)) {
      names.push_back(name_of(kind));
    }
  }
  return names;
}

// Kinds with no words of their own are shown by their names alone.
std::string_view promise_against(ViolationKind kind) {
  if (kind == ViolationKind::undecided) {
    return "in the end everyone has done what --everyone asks";
  }
  constexpr std::array promises{"there are never two leaders",
                                "an execution that ends has a leader",
                                "if any process follows, all follow the leader",
                                "no process changes its decision",
                                "every execution ends",
                                "every `require` is true",
                                "no execution passes the limit on messages",
                                "the id that --winner names wins",
                                "nothing that --forbid names is used"};
  return number(kind) < promises.size() ? promises.at(number(kind)) : "it never comes about";
}

void describe_message_bound(Report& report, const MessageBound& bound) {
  std::vector<std::string> terms;
  for (const auto& [factor, term] :
       {std::pair{bound.n_squared, "n^2"}, {bound.n_lg_n, "n lg n"}, {bound.n, "n"}}) {
    if (factor > 0) {
      terms.push_back(factor == 1 ? term : fmt::format("{}{}", factor, term));
    }
  }
  const std::string formula = terms.empty() ? "0" : fmt::format("{}", fmt::join(terms, " + "));
  report.json["bound"] = {{"formula", formula},
                          {"n_squared", bound.n_squared},
                          {"n_lg_n", bound.n_lg_n},
                          {"n", bound.n}};
  report.line("messages: at most {}{}", formula,
              bound.n_lg_n > 0 ? ", with lg n rounded down" : "");
}

void describe_proved(Report& report, const Claim& claim, const Proof& proof) {
  report.json["why"] = proof.why;
  report.json["proved_unordered"] = kind_names(proof.ruled_out_unordered);
  report.json["bound"] = nullptr;
  if (proof.ruled_out.empty()) {
    return;
  }
  report.line("proved for every n:");
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    const bool goes_further =
        claim.channels == Channels::fifo && proof.ruled_out_unordered.has(kind);
    if (proof.ruled_out.has(kind)) {
      report.line("  {} ({}){}", promise_against(kind), name_of(kind),
                  goes_further ? ", also on unordered channels" : "");
    }
  }
  report.line("why:");
  for (const std::string& sentence : proof.why) {
    report.line("  {}", printable(sentence));
  }
  if (proof.bound) {
    describe_message_bound(report, *proof.bound);
  }
}

void describe_unproved(Report& report, const ProveResult& result) {
  const auto unproved = kind_names(result.asked.without(result.proof.ruled_out));
  const std::string reason = result.stopped_by == Stop::none
                                 ? result.proof.reason
                                 : std::string(explain(result.stopped_by));
  const std::string covers =
      result.checked_up_to == 0
          ? "no ring, since none was searched to its end"
          : fmt::format(
                "only the rings up to n = {}{}", result.checked_up_to,
                result.proof.observed.has(Feature::value) ? ", with a few sets of ids" : "");
  report.verdict = Verdict::inconclusive;
  report.json["unproved"] = unproved;
  report.json["reason"] = reason;
  report.json["covers"] = fmt::format("for {}: {}", fmt::join(unproved, ", "), covers);
  report.json["stopped_by"] =
      result.stopped_by == Stop::none ? "unproved" : name_of(result.stopped_by);
  report.line("not proved:");
  for (const ViolationKind kind : enumerators<ViolationKind>()) {
    if (result.asked.without(result.proof.ruled_out).has(kind)) {
      report.line("  {} ({})", promise_against(kind), name_of(kind));
    }
  }
  report.line("why not:");
  const bool has_parts = result.stopped_by == Stop::none && !result.reasons.empty();
  for (const std::string& part : has_parts ? result.reasons : std::vector{reason}) {
    report.line("  {}", printable(part));
  }
  report.line("inconclusive: neither a proof nor a counterexample was found; the search covers {}",
              covers);
}

}  // namespace

Report report_of(const ProveAnswer& answer) {
  const Claim claim{answer.setup, answer.channels};
  const ProveResult& result = answer.result;
  const Proof& proof = result.proof;
  Report report;
  report.describe(claim.setup);
  report.json["channels"] = name_of(claim.channels);
  report.json["proved"] = kind_names(proof.ruled_out);
  report.json["checked_up_to"] = result.checked_up_to;
  report.line("{}, on oriented rings of every size with {} channels", printable(claim.setup.name),
              channels_text(claim.channels));
  report.describe(proof.observed);
  if (result.violation || result.error) {
    report.json["n"] = proof.witness->ring.size();
    report.json["covers"] = "the counterexample";
    describe_counterexample(report, claim.setup, *proof.witness);
    report.conclude(answer.conclusion, "");
    return report;
  }
  describe_proved(report, claim, proof);
  if (result.holds()) {
    report.json["covers"] = "every ring size, every set of distinct ids and every schedule";
    report.conclude(answer.conclusion, report.correctness() + " for every n");
  } else {
    describe_unproved(report, result);
  }
  return report;
}

}  // namespace ringbound
