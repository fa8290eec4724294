// What needs a compiler, another process or a socket.
#include "api/commands/grade.hpp"
#include "plugin/native/native_algorithm.hpp"
#include "plugin/supervisor.hpp"
#include "report/report.hpp"
#include "report/reports.hpp"
#include "viewer/play/server.hpp"

namespace ringbound {

std::shared_ptr<const Algorithm> load_native(const std::string& file,
                                             const PluginOptions& /*options*/, Limits& /*limits*/) {
  throw Error(ErrorKind::usage,
              file +
                  ": C++ files need a compiler, which the browser does not have; write the "
                  "algorithm in Python, or install ringbound");
}

void GradeRequest::declare(Options& /*options*/) {}

GradeAnswer answer(const GradeRequest& /*request*/, Limits& /*limits*/) {
  throw Error(ErrorKind::usage,
              "`grade` runs each file in a process of its own, which a browser cannot do; install "
              "ringbound to grade a class");
}

Report report_of(const GradeAnswer& /*answer*/) {
  return {};
}

// None is ever made: see api/commands/play.cpp.
std::string PlayServer::url() const {
  return {};
}

// A file cannot wreck the engine here, since Python has a memory of its own.
void note_suspect(std::string_view /*file*/) {}

}  // namespace ringbound
