#include "api/commands/catalogue.hpp"

#include "plugin/starter.hpp"

namespace ringbound {

BuiltInList answer(const ListRequest& /*request*/, Limits& /*limits*/) {
  return {built_ins()};
}

void NewRequest::declare(Options& options) {
  options.argument("FILE", "algorithm", file, "A .cpp or .py file that does not exist yet");
  options.toggle("--handlers", handlers, "In Python, write handlers and not `async def run`");
}

WrittenStarter answer(const NewRequest& request, Limits& /*limits*/) {
  write_starter(request.file, request.handlers);
  return {request.file};
}

}  // namespace ringbound
