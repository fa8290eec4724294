#include "report/result_report.hpp"

#include <system_error>

#include "report/reports.hpp"
#include "report/text.hpp"

namespace ringbound {
namespace {

Report stopped_report(Stop stop) {
  Report report;
  report.conclude({.stopped_by = stop}, "");
  return report;
}

void describe_trace(Report& report, const std::optional<WrittenTrace>& trace) {
  if (trace && trace->file) {
    report.json["trace"] = {
        {"file", *trace->file}, {"events", trace->events}, {"truncated", trace->is_truncated}};
    report.line("trace: {} ({}{})", printable(*trace->file), counted(trace->events, "event"),
                trace->is_truncated ? ", cut at --trace-limit" : "");
  } else if (trace) {
    report.line("trace: none written");
  }
}

}  // namespace

Report report_of_result(const Result& result) {
  const auto report_with_trace = []<class Some>(const Some& some) {
    Report report = report_of(some);
    if constexpr (std::is_base_of_v<Answer, Some>) {
      describe_trace(report, some.trace);
    }
    return report;
  };
  return std::visit(report_with_trace, result);
}

// The time limit leaves these limits running if a search has taken it over.
Report report_of_stop(const Limits& limits) {
  return stopped_report(limits.stopped() ? limits.reason() : Stop::time);
}

Report report_of_error(const Error& error) {
  Report report;
  report.conclude({.error = error}, "");
  return report;
}

// TBB says so only in the text of its exception.
bool is_failure_to_start_thread(const std::exception& failure) {
  const auto* system = dynamic_cast<const std::system_error*>(&failure);
  return system != nullptr ? system->code() == std::errc::resource_unavailable_try_again
                           : std::string_view(failure.what()).starts_with("pthread_");
}

Report report_of_exception(const Limits& limits) {
  try {
    throw;
  } catch (const Interruption&) {
    return report_of_stop(limits);
  } catch (const Error& error) {
    return report_of_error(error);
  } catch (const std::bad_alloc&) {
    return stopped_report(Stop::memory);
  } catch (const std::length_error&) {
    return stopped_report(Stop::memory);  // As a vector says it, where a size has 32 bits.
  } catch (const std::exception& failure) {
    return report_of_error(
        is_failure_to_start_thread(failure)
            ? Error(ErrorKind::usage,
                    "cannot start a thread; give a smaller --threads, or raise the system's "
                    "limits on processes and memory (ulimit -u, ulimit -v)")
            : Error(ErrorKind::exception, failure.what()));
  }
}

}  // namespace ringbound
