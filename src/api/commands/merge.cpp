#include "api/commands/merge.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/input_file.hpp"
#include "support/platform.hpp"
#include "trace/field.hpp"
#include "trace/json_stream.hpp"

namespace ringbound {
namespace {

BigCount big_count(const Field& field) {
  if (!field.json().is_string()) {
    return field.count();
  }
  constexpr std::size_t most_digits = 10'000;
  const std::string& digits = field.text();
  if (digits.empty() || digits.size() > most_digits || digits[0] == '0' ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    field.reject("must be a count");
  }
  return BigCount(digits);
}

Uint128 ring_count(const Field& field) {
  const BigCount count = big_count(field);
  if (count > BigCount(factorial(Question::largest_for_all_rings))) {
    field.reject("is more than there are arrangements");
  }
  return static_cast<Uint128>(count);
}

Question read_question(const Field& report) {
  const Field shard = report["shard"];
  Question question{{.size = to_size(report["n"].count(Question::largest_for_all_rings)),
                     .channels = report["channels"].named<Channels>(),
                     .unoriented = report.is_set("unoriented")},
                    {.in_rounds = report["schedule"].text() == "rounds"}};
  question.shard.count = shard["count"].count();
  question.shard.index = shard["index"].count(question.shard.count);
  if (question.size == 0 || question.shard.index == 0) {
    throw Malformed("`n` and the shard's index count from 1");
  }
  report.each("id_set",
              [&](const Field& id) { question.id_set.push_back(RawId{id.count(largest_id)}); });
  if (!question.id_set.empty() && question.id_set.size() != question.size) {
    report["id_set"].reject("must have n ids");
  }
  report.each("inputs", [&](const Field& input) { question.inputs.push_back(input.integer()); });
  report.each("initiators", [&](const Field& position) {
    question.initiators.push_back(position_at(position.count(question.size - 1)));
  });
  question.has_any_initiators = report.is_set("any_initiators");
  return question;
}

void read_cost(const Field& cost, Coverage& coverage) {
  coverage.cost.least = cost.count_of("min").value_or(unlimited);
  coverage.cost.most = cost.count_of("max").value_or(unlimited);
  const std::optional<Field> histogram = cost.find("histogram");
  if (!histogram) {
    return;
  }
  for (const std::string_view key : histogram->keys()) {
    const nlohmann::json most = key;
    coverage.histogram[key == "unbounded" ? unlimited : Field(most, key, &*histogram).count()] =
        ring_count((*histogram)[key]);
  }
}

Coverage read_coverage(const Field& report, std::string_view cost_key, bool is_complete) {
  const Field rings = report["rings"];
  const Field observed = report["observed"];
  Coverage coverage{.states = big_count(report["states"]), .rings = ring_count(rings["covered"])};
  for (const Feature feature : enumerators<Feature>()) {
    if (observed.is_set(name_of(feature))) {
      coverage.observed.add(feature);
    }
  }
  for (const auto& [key, sets] : {std::pair{"id_sets", &coverage.id_sets},
                                  {"id_sets_left_out", &coverage.id_sets_left_out}}) {
    report.each(key, [list = sets](const Field& set) {
      IdList& ids = list->emplace_back();
      for (std::size_t rank = 0; rank < set.length(); ++rank) {
        ids.push_back(RawId{set.item(rank).count(largest_id)});
      }
    });
  }
  if (is_complete && coverage.rings > 0) {
    read_cost(report[cost_key], coverage);
  }
  return coverage;
}

ShardReport decode_report(const Field& report) {
  if (report.text_of("command") != "verify" || (report.find("n") && !report.find("fingerprint"))) {
    throw Malformed("it is not a report of `verify -n N --shard I/K --json`");
  }
  const auto verdict = report["verdict"].named<Verdict>();
  if (verdict == Verdict::error || !report.find("shard")) {
    throw Malformed("that shard ended before it had a result; run it again");
  }
  ShardReport read;
  ShardResult& shard = read.result;
  shard.question = read_question(report);
  const std::optional<Field> cost = report.find("cost");
  shard.coverage = read_coverage(report, "messages", verdict == Verdict::holds);
  shard.asked_cost = read_coverage(report, cost ? "cost" : "messages", verdict == Verdict::holds);
  read.subject["cost"]["name"] = cost ? (*cost)["name"].text() : Cost().name();
  for (const char* key : {"algorithm", "rules", "n", "channels", "unoriented", "schedule"}) {
    read.subject[key] = report[key].json();
  }
  for (const char* key : {"task", "faults", "capacity", "inputs", "inputs_tried", "initiators",
                          "any_initiators", "id_set", "max_id"}) {
    if (const std::optional<Field> field = report.find(key)) {
      read.subject[key] = field->json();
    }
  }
  shard.coverage.task_reads_ids = report.is_set("task_reads_ids");
  for (const auto& [key, value] : read.subject.items()) {
    shard.subject.emplace_back(key, value.dump());
  }
  if (const std::optional<Field> timers = report.find("timers")) {
    read.subject["timers"]["early"] = (*timers)["early"].count();
  }
  read.subject["fingerprint"] = shard.fingerprint = report["fingerprint"].text();
  if (verdict == Verdict::violated) {
    const Field violation = report["violation"];
    shard.violation = {violation["kind"].named<ViolationKind>(),
                       violation["message"].text(),
                       {},
                       violation.count_of("event"),
                       report.count_of("loop")};
    violation.each("processes", [&](const Field& position) {
      shard.violation->processes.push_back(position_at(position.count(largest_ring)));
    });
    read.counterexample = report["counterexample"].json();
  } else if (verdict == Verdict::inconclusive) {
    shard.stopped_by = report["stopped_by"].named<Stop>();
  }
  if (shard.holds() != (verdict == Verdict::holds)) {
    throw Malformed("its verdict does not fit what it covers");
  }
  return read;
}

ShardReport read_shard_report(const std::string& path, Limits& limits) {
  InputFile file(path);
  try {
    const nlohmann::json json = stream_json(file, limits, [](const nlohmann::json& /*event*/) {});
    ShardReport shard = decode_report(Field(json));
    shard.result.name = path;
    return shard;
  } catch (const Malformed& malformed) {
    throw Error(ErrorKind::file, fmt::format("cannot merge '{}': {}", path, malformed.what()));
  }
}

}  // namespace

void MergeRequest::declare(Options& options) {
  options.arguments("REPORT", "reports", paths, "The --json report of each shard");
}

MergeAnswer answer(const MergeRequest& request, Limits& limits) {
  std::vector<ShardReport> reports;
  std::vector<ShardResult> shards;
  for (const std::string& path : request.paths) {
    shards.push_back(reports.emplace_back(read_shard_report(path, limits)).result);
  }
  const MergedShards merged = merge_shards(shards);
  // A shard that was stopped may not have come to its early timers.
  auto& subject = reports[merged.decisive].subject;
  for (const ShardReport& report : reports) {
    if (subject.contains("timers") && report.subject.contains("timers") &&
        !shards[merged.decisive].violation) {
      subject["timers"]["early"] =
          std::min(subject["timers"]["early"], report.subject["timers"]["early"]);
    }
  }
  return {shards.size(), merged, reports[merged.decisive]};
}

}  // namespace ringbound
