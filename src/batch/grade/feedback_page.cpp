#include "batch/grade/feedback_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "batch/grade/feedback_words.hpp"
#include "batch/sweep_plot.hpp"
#include "drawing/format.hpp"
#include "support/number_text.hpp"
#include "trace/wording.hpp"

namespace ringbound {
namespace {

// A frame inherits this policy, so it allows what the viewer's own does.
constexpr std::string_view feedback_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; --ink: #1c2128; --paper: #fff; --shade: #f3f5f7; --rule: #d0d7de; --good: #116329; --bad: #b3261e; --open: #7d4e00; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ee; --paper: #14171c; --shade: #22272f; --rule: #444c56; --good: #6fdd8b; --bad: #ff9088; --open: #eac54f; }
}
body { font: 17px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 1.5rem 1rem; overflow-wrap: anywhere; }
body > * { max-width: 52rem; margin-inline: auto; box-sizing: border-box; }
h1 { font-size: 1.4rem; line-height: 1.25; }
h2 { font-size: 1.2rem; margin-top: 2rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: right; font-variant-numeric: tabular-nums; padding: .4rem 0 .4rem .6rem; border-bottom: 1px solid var(--rule); }
pre { white-space: pre-wrap; background: var(--shade); padding: .8rem; font-size: .9rem; }
svg { display: block; width: 100%; height: auto; }
iframe { display: block; width: 100%; max-width: 90rem; height: min(85vh, 56rem); border: 1px solid #8c959f; }
.checks { padding: 0; list-style: none; }
.checks li { display: grid; grid-template-columns: 7rem 1fr; padding: .5rem 0; border-bottom: 1px solid var(--rule); }
.checks small { grid-column: 2; font-size: .95rem; }
.verdict { border-left: 6px solid; padding: .7rem 1rem; background: var(--shade); }
.verdict span { color: var(--ink); }
.holds { color: var(--good); }
.violated, .error { color: var(--bad); }
.inconclusive { color: var(--open); }
@media (max-width: 40rem) {
  .checks li { display: flex; flex-direction: column; }
  iframe { width: calc(100% + 2rem); margin-inline: -1rem; border-inline: 0; }
  svg { display: none; } /* Its letters would be too small, and the table has its numbers. */
}
</style>
)";

std::string markup_escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

std::string html_text(std::string_view text) {
  return markup_escaped(printable(text, "\n\t"));
}

std::string checks_section(const std::vector<CheckInWords>& rows) {
  std::string html = "<h2>What was checked</h2>\n<ul class=\"checks\">\n";
  for (const CheckInWords& row : rows) {
    html += fmt::format("<li><b class=\"{}\">{}</b> <span>{}</span> <small>{}</small>\n",
                        row.check->was_run ? name_of(row.check->verdict) : "", row.result,
                        html_text(row.subject), html_text(row.detail));
  }
  return html + "</ul>\n";
}

std::string failure_section(const Check& check, const std::string& heading) {
  constexpr std::size_t longest_message = 6000;
  std::string html = heading;
  html += fmt::format("<pre>{}</pre>\n", html_text(shortened(check.told(), longest_message)));
  if (!check.viewer.empty()) {
    html += fmt::format(
        "<p>Here is {}, on a {} of {}. Step through it with its buttons.</p>\n"
        "<iframe title=\"The counterexample\" srcdoc=\"{}\"></iframe>\n",
        check.is_viewer_cut ? "the beginning of that execution, which is too long for one page"
                            : "that execution",
        check.noun(), grouped(check.size), markup_escaped(check.viewer));
  }
  return html;
}

std::string cost_curve(const GradingPlan& plan, const Findings& found) {
  Sweep sweep;
  sweep.series.push_back({"your algorithm"});
  for (const auto& [size, sent] : found.most_sent) {
    sweep.sizes.push_back(size);
    sweep.series.front().rows.emplace_back().size = size;
    sweep.series.front().rows.back().cost = sent.count;
    sweep.series.front().rows.back().edges = plan.edges_at(size);
  }
  sweep.is_on_graphs = plan.instances.graphs != nullptr;
  sweep.setup = plan.setup;
  return render(sweep_plot(sweep), FigureFormat::svg);
}

std::string costs_section(const GradingPlan& plan, const Findings& found) {
  const bool has_limit = plan.limits_messages();
  std::string html = "<h2>How many messages it sends</h2>\n";
  if (const std::optional<GrowthRate> growth = found.growth()) {
    html += fmt::format(
        "<p>The costliest executions that were found grow like {}. That is a fit to a few sizes, "
        "and no proof.</p>\n",
        html_text(growth->text()));
  }
  if (std::ranges::count_if(found.most_sent, [](const auto& entry) {
        return entry.first > 1 && entry.second.count > 0;
      }) > 1) {
    html += cost_curve(plan, found);
  }
  html += fmt::format("<table>\n<tr><th>{}<th>Most messages{}\n",
                      plan.instances.graphs ? "Processes" : "Ring size",
                      has_limit ? "<th>Allowed" : "");
  for (const auto& [size, sent] : found.most_sent) {
    const std::optional<std::uint64_t> allowed = plan.allowed_at(size);
    html += fmt::format("<tr{}><td>{}<td>{}{}{}\n",
                        sent.count > allowed.value_or(unlimited) ? " class=\"violated\"" : "",
                        grouped(size), sent.is_exact ? "" : "at least ", grouped(sent.count),
                        has_limit ? "<td>" + (allowed ? grouped(*allowed) : "by the graph") : "");
  }
  return html + "</table>\n";
}

std::string opening(const std::string& file, Verdict verdict, std::string_view headline,
                    std::string_view summary) {
  return fmt::format(
      "{0}<title>Feedback on {1}</title>\n<body>\n<h1>Feedback on {1}</h1>\n"
      "<p class=\"verdict {2}\"><strong>{3}.</strong> <span>{4}</span></p>\n",
      feedback_head, html_text(file), name_of(verdict), headline, html_text(summary));
}

std::string assignment_page(const std::string& file, const Assignment& assignment,
                            const Findings& found) {
  std::vector<CheckInWords> rows = checks_in_words(assignment, found);
  std::stable_partition(rows.begin(), rows.end(), [](const CheckInWords& row) {
    return row.check->verdict != Verdict::holds;
  });
  double points = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    points += assignment.checks[index].earned_by(found.assigned[index].verdict);
  }
  std::string html = opening(file, found.decisive().verdict,
                             points_text(points, assignment.most_points()), assignment.title) +
                     checks_section(rows);
  std::set<std::string> told;
  for (const CheckInWords& row : rows) {
    if (row.check->has_failed() && told.insert(row.check->told()).second) {
      html += failure_section(*row.check,
                              fmt::format("<h2>{}</h2>\n<p>{}</p>\n", html_text(row.subject),
                                          html_text(meaning_of(*row.check))));
    }
  }
  return html + "</body>\n</html>\n";
}

}  // namespace

std::string feedback_page(const std::string& file, const GradingPlan& plan, const Findings& found) {
  if (plan.assignment) {
    return assignment_page(file, *plan.assignment, found);
  }
  const Check& decisive = found.decisive();
  std::string html =
      opening(file, decisive.verdict, headline_of(decisive.verdict), summary_of(found));
  std::vector<CheckInWords> rows = checks_in_words(plan, found);
  std::ranges::stable_sort(rows, {}, [&](const CheckInWords& row) {
    return std::tuple(!row.check->has_failed(),
                      row.check != &decisive || decisive.verdict == Verdict::holds,
                      !row.check->was_run);
  });
  if (decisive.has_failed()) {
    html += failure_section(decisive, "<h2>What went wrong</h2>\n");
  }
  for (const CheckInWords& row : rows) {
    if (row.check->has_failed() && row.check->kind != decisive.kind) {
      html += failure_section(*row.check, fmt::format("<h2>What else went wrong</h2>\n<p>{}</p>\n",
                                                      html_text(meaning_of(*row.check))));
    }
  }
  html += checks_section(rows);
  if (!found.most_sent.empty()) {
    html += costs_section(plan, found);
  }
  html += "<h2>The rules</h2>\n<ul>\n";
  for (const std::string& rule : rules_in_words(plan)) {
    html += fmt::format("<li>{}\n", html_text(rule));
  }
  return html + "</ul>\n</body>\n</html>\n";
}

}  // namespace ringbound
