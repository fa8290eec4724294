// Any bytes as a shard's report for `merge`, and as a line from the Python child.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "plugin/interpreted/protocol.hpp"
#include "report/result_report.hpp"

namespace ringbound {
namespace {

void merge_bytes(const std::string& bytes) {
  static const int file = memfd_create("report", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) < 0) {
    std::abort();
  }
  try {
    Limits limits;
    const std::string path = "/proc/self/fd/" + std::to_string(file);
    const Report report = report_of_result(answer(MergeRequest{{path}}, limits));
    const Json& rings = report.json.at("rings");
    if (report.verdict == Verdict::holds && rings.at("covered") != rings.at("total")) {
      std::abort();
    }
  } catch (const Error&) {
    return;
  }
}

void read_reply(const std::string& bytes) {
  try {
    const python::Reply reply(bytes);
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace
}  // namespace ringbound

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ringbound::merge_bytes({data, data + size});
  ringbound::read_reply({data, data + size});
  return 0;
}
