#include "report/verify_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include "report/text.hpp"

namespace ringbound {
namespace {

Json big_count_json(const BigCount& count) {
  return count > largest_id ? Json(count.str()) : Json(static_cast<std::uint64_t>(count));
}

void describe_mean(Report& report, Json& json, const std::string& name, const Coverage& coverage) {
  if (coverage.cost.most == unlimited) {
    json["mean"] = nullptr;
    return;
  }
  BigCount total = 0;
  for (const auto& [most, rings] : coverage.histogram) {
    total += BigCount(rings) * most;
  }
  const BigCount common = gcd(total, BigCount(coverage.rings_in_histogram()));
  const BigCount numerator = total / common;
  const BigCount denominator = BigCount(coverage.rings_in_histogram()) / common;
  const double mean = static_cast<double>(numerator) / static_cast<double>(denominator);
  const std::string fraction = numerator.str() + "/" + denominator.str();
  json["mean"] = mean;
  json["mean_fraction"] = fraction;
  report.line("worst-case {}, averaged over all rings: {} = {:.4f}", name, fraction, mean);
}

// Where each id set has the same counts, those of one set are given. Those of shards must add up.
Coverage per_id_set(Coverage coverage) {
  const std::size_t sets = std::max<std::size_t>(coverage.id_sets.size(), 1);
  if (std::ranges::all_of(coverage.histogram,
                          [&](const auto& row) { return row.second % sets == 0; })) {
    for (auto& [most, rings] : coverage.histogram) {
      rings /= sets;
    }
  }
  return coverage;
}

void describe_histogram(Report& report, Json& json, const std::string& name,
                        const Coverage& coverage) {
  const bool is_by_set = coverage.rings_in_histogram() != coverage.rings;
  Table table(">>", {"worst-case " + name, is_by_set ? "rings, of all id sets" : "rings"});
  for (const auto& [most, rings] : coverage.histogram) {
    const std::string key = most == unlimited ? "unbounded" : std::to_string(most);
    json["histogram"][key] = count_json(rings);
    table.add_row({key, grouped(rings)});
  }
  report.text += table.text();
  describe_mean(report, json, name, coverage);
}

// Adds the lines, and returns the keys.
Json describe_range(Report& report, const Cost& cost, const Coverage& coverage) {
  const std::string name = printable(cost.name());
  Json json;
  if (cost.is_time()) {
    report.line("time in the worst case: {}", most_text(coverage));
  } else {
    json["min"] = coverage.cost.empty() ? Json(nullptr) : count_json(coverage.cost.least);
    report.line("{}: fewest {}, most {}", name, fewest_text(coverage), most_text(coverage));
  }
  json["max"] = coverage.cost.most == unlimited ? Json(nullptr) : count_json(coverage.cost.most);
  if (!coverage.histogram.empty()) {
    describe_histogram(report, json, name, coverage);
  }
  return json;
}

std::string id_sets_text(const std::vector<IdList>& id_sets) {
  std::vector<std::string> sets;
  sets.reserve(id_sets.size());
  for (const IdList& ids : id_sets) {
    sets.push_back("{" + ids_text(ids) + "}");
  }
  return fmt::to_string(fmt::join(sets, ", "));
}

std::string graphs_text(const Question& question) {
  const GraphSource& source = *question.graphs;
  const std::vector<SharedGraph> graphs = source.every(question.size);
  if (!source.is_class) {
    return "the graph " + edges_text(*graphs.front());
  }
  return fmt::format(
      "{} of {} processes in `{}`",
      graphs.size() == 1 ? "the one graph" : "all " + counted(graphs.size(), "graph"),
      question.size, printable(shortened(source.text, 60)));
}

// Of the ports, and of the weights and the root where they are read.
std::string graph_choices_text(const Question& question, const Json& report, Features observed) {
  std::string text = question.ports == Openness::fixed ? "; the ports as listed"
                                                       : "; every numbering of the ports";
  if (observed.has(Feature::weight)) {
    const bool are_given =
        !question.weights.empty() || !question.graphs->draw(question.size, 0)->weights.empty();
    text += are_given ? "; the given weights" : "; every order of the weights 1 to m";
  }
  if (observed.has(Feature::input) && question.inputs.empty() &&
      (question.root_choice || !report.contains("inputs_tried"))) {
    text += question.root_choice == Openness::fixed
                ? fmt::format("; the root {}", number(question.root))
                : "; every root";
  }
  return text;
}

std::string rings_text(const Question& question, const Coverage& coverage) {
  if (question.graphs && (!question.ids.empty() || question.is_anonymous)) {
    return question.ids.empty() ? "no ids" : "the ids " + ids_text(question.ids);
  }
  if (!question.ids.empty()) {
    return "the ring " + ids_text(question.ids);
  }
  if (question.is_anonymous) {
    return fmt::format("the anonymous ring of {}", question.size);
  }
  if (!question.id_set.empty()) {
    return fmt::format("every arrangement of the ids {}", ids_text(question.id_set));
  }
  if (coverage.id_sets.empty()) {
    return fmt::format("every set of {} distinct ids", question.size);
  }
  return fmt::format("only the id sets {}, since the {} reads id values",
                     id_sets_text(coverage.id_sets),
                     coverage.observed.has(Feature::value) ? "algorithm" : "task");
}

// What the report's keys say of inputs, initiators, faults and capacity.
std::string model_text(const Json& report) {
  std::string text = report.contains("inputs_tried") ? "; every assignment of inputs" : "";
  text += report.contains("inputs") ? "; the inputs " + shortened(dump(report["inputs"]), 100) : "";
  text += report.contains("any_initiators") ? "; every set of initiators" : "";
  text += report.contains("initiators")
              ? "; the initiators " + shortened(dump(report["initiators"]), 100)
              : "";
  for (const Json faults = report.value("faults", Json::object());
       const auto& [kind, budget] : faults.items()) {
    text += fmt::format("; up to {} `{}` fault{}", dump(budget), printable(kind),
                        budget == 1 ? "" : "s");
  }
  return text +
         (report.contains("capacity") ? "; channels of capacity " + dump(report["capacity"]) : "");
}

}  // namespace

void describe_instances(Report& report, const Instances& instances) {
  report.json["n"] = instances.size;
  if (!instances.ids.empty()) {
    report.json["ids"] = ids_json(instances.ids);
  }
  if (!instances.id_set.empty()) {
    report.json["id_set"] = ids_json(instances.id_set);
  }
  if (!instances.inputs.empty()) {
    report.json["inputs"] = inputs_json(instances.inputs);
  }
  if (!instances.initiators.empty()) {
    report.json["initiators"] = positions_json(instances.initiators);
  }
  if (instances.has_any_initiators) {
    report.json["any_initiators"] = true;
  }
  if (instances.graphs && instances.graphs->is_class) {
    report.json["graphs"] = instances.graphs->every(instances.size).size();
  } else if (instances.graphs) {
    report.json["graph"] =
        graph_json(*wired(instances.weighted(*instances.graphs->draw(instances.size, 0))));
  }
  report.json["channels"] = name_of(instances.channels);
}

void describe_question(Report& report, const Question& question) {
  describe_instances(report, question);
  report.json["unoriented"] = question.unoriented;
  report.json["schedule"] = question.in_rounds ? "rounds" : "all";
  if (question.ids.empty()) {
    report.json["shard"] = {{"index", question.shard.index}, {"count", question.shard.count}};
  }
}

void describe_coverage(Report& report, const Question& question, const Coverage& coverage,
                       const Cost& cost, const Coverage& asked_cost, bool is_complete) {
  report.json["cost"]["name"] = cost.name();
  report.json["states"] = big_count_json(coverage.states);
  report.json["rings"] = {{"covered", count_json(coverage.rings)},
                          {"total", count_json(question.arrangements())}};
  if (coverage.states > 0) {
    report.line("states searched: {}", grouped(coverage.states.str()));
  }
  if (is_complete && coverage.rings > 0) {
    const auto shown = [&](Coverage part) {
      part.id_sets = coverage.id_sets;
      return question.shard.count > 1 ? part : per_id_set(part);
    };
    const Json messages = report.json["messages"] = describe_range(report, Cost(), shown(coverage));
    report.json["cost"].update(
        cost.is_messages() ? messages : describe_range(report, cost, shown(asked_cost)));
  }
  if (coverage.task_reads_ids) {
    report.json["task_reads_ids"] = true;
  }
  report.describe(coverage.observed);
}

std::string describe_scope(Report& report, const Question& question, const Coverage& coverage,
                           bool is_complete, std::optional<std::uint64_t> depth) {
  std::string covers = rings_text(question, coverage);
  if (question.graphs) {
    covers = fmt::format("{}; {}{}", graphs_text(question), covers,
                         graph_choices_text(question, report.json, coverage.observed));
  }
  for (const IdList& ids : question.is_anonymous ? std::vector<IdList>() : coverage.id_sets) {
    report.json["id_sets"].push_back(ids_json(ids));
  }
  Question whole = question;
  whole.shard = {};
  const std::string arrangements = counted(whole.arrangements(), "arrangement");
  if (depth.value_or(0) > 0) {
    report.json["depth"] = count_json(*depth);
    covers = fmt::format("only the first {} of each execution, on {}{}", counted(*depth, "event"),
                         covers, question.shard.count > 1 ? ", in this shard" : "");
  } else if (!is_complete && coverage.graphs > 0) {
    covers = fmt::format("only the first {} of {}", coverage.graphs, covers);
  } else if (!is_complete && (coverage.rings == 0 || question.graphs)) {
    report.json["covers"] = fmt::format("nothing, since no {} was searched to its end",
                                        question.graphs ? "graph" : "ring");
    report.line("covers: {}", report.json["covers"].get<std::string>());
    return "";
  } else if (!is_complete || question.shard.count > 1) {
    covers = fmt::format("only {} of the {} of {}", grouped(coverage.rings), arrangements, covers);
  }
  report.json["covers"] = covers;
  const bool draws_coins = coverage.observed.has(Feature::coin);
  report.line("covers: {}; {}{}{}{}", covers,
              question.in_rounds
                  ? "in rounds"
                  : fmt::format("every schedule on {} channels", channels_text(question.channels)),
              question.unoriented ? "; every orientation" : "",
              draws_coins ? "; every way the coins can fall" : "", model_text(report.json));
  for (const IdList& ids : coverage.id_sets_left_out) {
    report.json["id_sets_left_out"].push_back(ids_json(ids));
  }
  if (!coverage.id_sets_left_out.empty()) {
    report.line("left out: the id sets {}, which would take too many steps",
                id_sets_text(coverage.id_sets_left_out));
  }
  const bool may_go_on = coverage.cost.most == unlimited && report.checks_all_rules();
  return fmt::format("{}{}{}", report.correctness(),
                     question.shard.count > 1 ? " in this shard" : "",
                     may_go_on ? ", which ends with probability 1" : "");
}

std::string fewest_text(const Coverage& coverage) {
  return coverage.cost.empty() ? "none (no execution ends)" : grouped(coverage.cost.least);
}

std::string most_text(const Coverage& coverage) {
  return coverage.cost.most == unlimited ? "unbounded" : grouped(coverage.cost.most);
}

}  // namespace ringbound
