#pragma once

#include "api/request.hpp"
#include "report/report.hpp"

namespace ringbound {

Report report_of_result(const Result& result);
// Of the exception that is being handled.
Report report_of_exception(const Limits& limits);
Report report_of_stop(const Limits& limits);
Report report_of_error(const Error& error);

bool is_failure_to_start_thread(const std::exception& failure);

}  // namespace ringbound
