#include "report/expect_report.hpp"

#include <fmt/format.h>

#include <cstring>

#include "explorer/verify/ring_patterns.hpp"
#include "report/counterexample.hpp"
#include "report/reports.hpp"
#include "report/text.hpp"
#include "report/verify_report.hpp"

namespace ringbound {
namespace {

constexpr double error_of_nine_digits = 1e-10;

std::string fraction_text(const Fraction& fraction) {
  return numerator(fraction).str() + "/" + denominator(fraction).str();
}

std::string quantity_text(const Quantity& quantity) {
  constexpr std::size_t longest_fraction = 48;
  if (quantity.is_infinite()) {
    return "unbounded";
  }
  if (quantity.exact && denominator(*quantity.exact) == 1) {
    return grouped(numerator(*quantity.exact).str());
  }
  std::string digits = fmt::format("{:.10g}", static_cast<double>(quantity.value));
  if (quantity.exact && fraction_text(*quantity.exact).size() <= longest_fraction) {
    return fraction_text(*quantity.exact) + " = " + digits;
  }
  if (quantity.relative_error > error_of_nine_digits) {
    digits +=
        fmt::format(" ± {:.1g}", static_cast<double>(quantity.value) * quantity.relative_error);
  }
  return digits;
}

// Sets the key, and beside it the fraction or else the bounds.
void put_quantity(Json& json, const std::string& key, const Quantity& quantity) {
  const auto value = static_cast<double>(quantity.value);
  json[key] = quantity.is_infinite() ? Json(nullptr) : Json(value);
  if (quantity.exact) {
    json[key + "_fraction"] = fraction_text(*quantity.exact);
  } else if (!quantity.is_infinite()) {
    const double error = quantity.relative_error + 2 * std::numeric_limits<double>::epsilon();
    json[key + "_bounds"] = {std::max(0.0, value * (1 - error)), value * (1 + error)};
  }
}

bool look_alike(const Quantity& first, const Quantity& second) {
  return quantity_text(first) == quantity_text(second);
}

void describe_expected_cost(Report& report, const Cost& cost, const Question& question,
                            const Expected& expected) {
  const auto& [least, most] = *expected.odds->cost;
  const std::string name = printable(cost.name());
  Json& json = report.json["cost"];
  if (expected.odds->grows) {
    json["is_lower_bound"] = true;
  }
  if (!cost.is_time()) {
    put_quantity(json, "min", least);
  }
  put_quantity(json, "max", most);
  put_quantity(json, "mean", expected.mean);
  const auto text = [&](const Quantity& quantity) {
    return (expected.odds->grows && !quantity.is_infinite() ? "at least " : "") +
           quantity_text(quantity);
  };
  if (cost.is_time() && !question.in_rounds) {
    report.line("expected time in the worst case: {}", text(most));
  } else if (look_alike(least, most)) {
    report.line("expected {}: {}", name, text(most));
  } else {
    report.line("expected {} in the best case: {}", name, text(least));
    report.line("expected {} in the worst case: {}", name, text(most));
  }
  if (!look_alike(expected.mean, most)) {
    report.line("averaged over all rings, each under its worst schedule: {}", text(expected.mean));
  }
}

void describe_wins(Report& report, const Question& question, const Odds& odds) {
  Table table(">>>>", {"process", "id", "least chance to win", "greatest"});
  for (std::size_t position = 0; position < odds.wins.size(); ++position) {
    const auto& [least, most] = odds.wins[position];
    Json json;
    put_quantity(json, "min", least);
    put_quantity(json, "max", most);
    report.json["wins"].push_back(std::move(json));
    if (most.value > 0) {
      table.add_row({std::to_string(position), std::to_string(number(question.ids[position])),
                     quantity_text(least), quantity_text(most)});
    }
  }
  if (std::ranges::any_of(odds.wins, [](const auto& wins) { return wins.most.value > 0; })) {
    report.text += table.text();
  }
}

void describe_failure(Report& report, const Setup& setup, const Odds& odds) {
  put_quantity(report.json, "failure", odds.failure);
  if (!odds.grows || odds.failure.value > 0) {
    report.line("largest chance of breaking a rule: {}{}", odds.grows ? "at least " : "",
                quantity_text(odds.failure));
  }
  if (odds.grows) {
    const Quantity& bound = odds.failure_at_most;
    const double at_most =
        std::min(1.0, static_cast<double>(bound.value) * (1 + bound.relative_error + 1e-15));
    report.json["failure_at_most"] = at_most;
    // Rounded down, and below 1 however small the rest is.
    const double billionths = 1e9 - std::max(std::ceil(at_most * 1e9), at_most > 0 ? 1.0 : 0.0);
    report.line("the part that was explored shows that it {} with probability at least {:.9f}",
                report.checks_all_rules() && !setup.task ? "elects exactly one" : "keeps the rules",
                billionths / 1e9);
  }
}

void describe_odds(Report& report, const Setup& setup, const Question& question,
                   const Expected& expected) {
  const Odds& odds = *expected.odds;
  report.json["states"] = count_json(odds.states);
  report.line("states searched: {}", grouped(odds.states));
  report.describe(expected.observed);
  if (odds.cost) {
    describe_expected_cost(report, setup.cost, question, expected);
  } else {
    report.line("the cost is not known, since a handler fails after a rule has been broken");
  }
  if (odds.distribution) {
    describe_distribution(report, setup.cost, *odds.distribution);
  }
  describe_wins(report, question, odds);
  describe_failure(report, setup, odds);
  report.describe_growth(odds.grows);
}

// A fraction where the report has a short one.
std::string figure_in(const Json& json, const std::string& key) {
  constexpr std::size_t longest_fraction = 15;
  if (!json.contains(key)) {
    return "";
  }
  const std::string fraction = json.value(key + "_fraction", "");
  if (!fraction.empty() && fraction.size() <= longest_fraction) {
    return fraction.ends_with("/1") ? fraction.substr(0, fraction.size() - 2) : fraction;
  }
  return json[key].is_null() ? "unbounded" : fmt::format("{:.7g}", json[key].get<double>());
}

void describe_sizes(Report& report, const ExpectAnswer& answer) {
  Table table("><>>>>", {"n", "verdict", "best case", "mean " + printable(answer.setup.cost.name()),
                         "worst case", "chance of failure"});
  for (const ExpectAnswer& size : answer.sizes) {
    Report row = report_of(size);
    const Json cost = row.json.value("cost", Json::object());
    const std::string bound = cost.contains("is_lower_bound") ? "at least " : "";
    const auto cell = [&](const std::string& key) {
      return cost.contains(key) ? bound + figure_in(cost, key) : "";
    };
    table.add_row({dump(row.json["n"]), std::string(name_of(row.verdict)), cell("min"),
                   cell("mean"), cell("max"), bound + figure_in(row.json, "failure")});
    row.json["verdict"] = name_of(row.verdict);
    report.json["sizes"].push_back(std::move(row.json));
  }
  report.text = table.text() + '\n' + report.text;
}

}  // namespace

void describe_distribution(Report& report, const Cost& cost, const Distribution& distribution) {
  constexpr std::size_t most_rows = 10;
  Table table("><", {printable(cost.name()), "probability"});
  Json& json = report.json["cost"]["distribution"] = Json::array();
  double rest = 0;
  for (const auto& [value, probability] : distribution) {
    json.push_back({{"value", count_json(value)}, {"probability", probability}});
    if (json.size() <= most_rows) {
      table.add_row({grouped(value), fmt::format("{:.9g}", probability)});
    } else {
      rest += probability;
    }
  }
  if (json.size() > most_rows) {
    table.add_row({"more", fmt::format("{:.4g}", rest)});
  }
  // Where the first rows say little, --plot and --json have them all.
  if (json.size() > 1 && rest < 0.5) {
    report.text += table.text();
  }
}

Report report_of(const ExpectAnswer& answer, const SolvedOdds& solved) {
  const auto& [question, expected] = solved;
  const Setup& setup = answer.setup;
  Report report;
  report.describe(setup);
  describe_question(report, question);
  report.json.erase("shard");
  if (const std::vector<std::int64_t> inputs = inputs_to_try(setup, question); !inputs.empty()) {
    report.json["inputs_tried"] = inputs_json(inputs);
  }
  report.json["reductions"] = expected.reductions;
  report.json["cost"]["name"] = setup.cost.name();
  report.line("{}, n = {}", printable(setup.name), question.size);
  std::string holds;
  if (expected.odds) {
    describe_odds(report, setup, question, expected);
    const bool is_whole = !expected.odds->grows;
    holds = describe_scope(report, question,
                           {.rings = 1, .observed = expected.observed, .id_sets = expected.id_sets},
                           true);
    if (!is_whole) {
      const std::string only = "only the part that was explored, of ";
      report.json["covers"] = only + report.json["covers"].get<std::string>();
      report.text.insert(report.text.rfind("covers: ") + std::strlen("covers: "), only);
    }
    if (expected.observed.has(Feature::coin) && report.checks_all_rules()) {
      holds += ", which ends with probability 1";
    }
  }
  const std::optional<Verification>& fault = expected.fault;
  if (fault && fault->witness) {
    describe_counterexample(report, setup, *fault->witness);
  }
  if (expected.stopped_by == Stop::growth && answer.conclusion.verdict() == Verdict::inconclusive) {
    report.verdict = Verdict::inconclusive;
    report.json["stopped_by"] = name_of(Stop::growth);
    report.line("inconclusive: something seems to grow without end, so only a part was explored");
  } else {
    report.conclude(answer.conclusion, holds);
  }
  return report;
}

Report report_of(const ExpectAnswer& answer) {
  Report report =
      std::visit([&](const auto& odds) { return report_of(answer, odds); }, answer.odds);
  if (!answer.sizes.empty()) {
    describe_sizes(report, answer);
  }
  if (answer.has_plotted) {
    report.describe_file("plot", answer.plot);
  } else if (answer.plot) {
    report.line("plot: none written, since there is no distribution");
  }
  return report;
}

}  // namespace ringbound
