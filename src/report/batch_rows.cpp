#include "report/batch_rows.hpp"

#include <nlohmann/json.hpp>

namespace ringbound {

void add_cause(Json& json, const JobOutcome& row) {
  if (row.verdict == Verdict::inconclusive) {
    json["stopped_by"] = row.kind;
  } else if (row.verdict != Verdict::holds) {
    json[row.verdict == Verdict::error ? "error" : "violation"] = {{"kind", row.kind},
                                                                   {"message", row.message}};
  }
}

}  // namespace ringbound
