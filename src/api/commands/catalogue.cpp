#include "api/commands/catalogue.hpp"

#include "plugin/starter.hpp"

namespace ringbound {

BuiltInList answer(const ListRequest& /*request*/, Limits& /*limits*/) {
  return {built_ins()};
}

void NewRequest::declare(Options& options) {
  options.argument("FILE", "algorithm", file, "A .cpp or .py file that does not exist yet");
}

WrittenStarter answer(const NewRequest& request, Limits& /*limits*/) {
  write_starter(request.file);
  return {request.file};
}

}  // namespace ringbound
