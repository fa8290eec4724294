#include "batch/rows.hpp"

#include "batch/csv.hpp"

namespace ringbound {

Json flat_row(const Sweep& sweep, const Series& series, std::size_t index) {
  const SweepRow& row = series.rows[index];
  return {{"algorithm", series.algorithm},
          {"n", row.size},
          {"verdict", name_of(row.verdict)},
          {"proof_bound", sweep.is_on_graphs ? Json() : Json(sweep.bounds[index])},
          {"bound", or_null(row.bound)},
          {"forced", or_null(row.forced)},
          {"sent", or_null(row.sent)},
          {"ratio", or_null(row.ratio())}};
}

Json further_columns(const Sweep& sweep, const SweepRow& row) {
  Json columns = Json::object();
  if (sweep.is_on_graphs) {
    columns["m"] = or_null(row.edges);
  }
  if (!sweep.cost.is_messages()) {
    columns["cost"] = or_null(row.cost);
  }
  if (sweep.trials) {
    columns["mean"] = row.average ? Json(row.average->mean) : Json();
    columns["mean_error"] = row.average ? or_null(row.average->error) : Json();
  }
  return columns;
}

std::string sweep_csv(const Sweep& sweep) {
  std::vector<Json> rows;
  for (const Series& series : sweep.series) {
    for (std::size_t index = 0; index < series.rows.size(); ++index) {
      Json& row = rows.emplace_back(flat_row(sweep, series, index));
      row["kind"] = series.rows[index].kind;
      row["message"] = series.rows[index].message;
      row.update(further_columns(sweep, series.rows[index]));
    }
  }
  return csv_of(rows);
}

}  // namespace ringbound
