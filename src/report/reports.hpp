// The report of each command's result.
#pragma once

#include "report/report.hpp"

namespace ringbound {

Report report_of(const struct BuiltInList& list);
Report report_of(const struct WrittenStarter& starter);
Report report_of(const struct RunAnswer& answer);
Report report_of(const struct AdversaryAnswer& answer);
Report report_of(const struct WorstAnswer& answer);
Report report_of(const struct SweepAnswer& answer);
Report report_of(const struct VerifyAnswer& answer);
Report report_of(const struct MergeAnswer& answer);
Report report_of(const struct ExpectAnswer& answer);
Report report_of(const struct ProveAnswer& answer);
Report report_of(const struct GradeAnswer& answer);
Report report_of(const struct Assignment& assignment);
Report report_of(const struct SymmetryAnswer& answer);
Report report_of(const struct OrderAnswer& answer);
Report report_of(const struct ReplayAnswer& answer);
Report report_of(const struct Inspection& inspection);
Report report_of(const struct WrittenPage& page);
Report report_of(const struct Playing& playing);
Report report_of(const struct ExportedFigure& figure);
Report report_of(const struct ShownGraph& shown);

}  // namespace ringbound
