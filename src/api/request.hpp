// The whole product as a library: a request goes in, and a result comes out.
#pragma once

#include <variant>

#include "api/commands/adversary.hpp"
#include "api/commands/assignment.hpp"
#include "api/commands/catalogue.hpp"
#include "api/commands/expect.hpp"
#include "api/commands/export.hpp"
#include "api/commands/grade.hpp"
#include "api/commands/graph.hpp"
#include "api/commands/inspect.hpp"
#include "api/commands/merge.hpp"
#include "api/commands/order.hpp"
#include "api/commands/play.hpp"
#include "api/commands/prove.hpp"
#include "api/commands/replay.hpp"
#include "api/commands/run.hpp"
#include "api/commands/sweep.hpp"
#include "api/commands/symmetry.hpp"
#include "api/commands/verify.hpp"
#include "api/commands/view.hpp"
#include "api/commands/worst.hpp"

namespace ringbound {

// The commands, in the order of the help.
using Request =
    std::variant<ListRequest, NewRequest, RunRequest, AdversaryRequest, WorstRequest, SweepRequest,
                 VerifyRequest, MergeRequest, ExpectRequest, ProveRequest, GradeRequest,
                 AssignmentRequest, SymmetryRequest, OrderRequest, ReplayRequest, InspectRequest,
                 ViewRequest, PlayRequest, ExportRequest, GraphRequest>;

template <class... Requests>
auto results_of(const std::variant<Requests...>&, Limits& limits)
    -> std::variant<decltype(answer(std::declval<Requests>(), limits))...>;
using Result = decltype(results_of(std::declval<Request>(), std::declval<Limits&>()));

// Prints nothing. Throws Error, or Interruption if the limits stop it with nothing to report. The
// limits must outlive the result.
Result answer_request(const Request& request, Limits& limits);

// A request for each command, with nothing given.
std::vector<Request> blank_requests();
// Throws a usage error if there is no such command.
Request blank_request(std::string_view command);
CommandInfo info_of(const Request& request);
// They fill this request, which must stay where it is meanwhile.
Options options_of(Request& request);

// The declaration of every command and its options, for clients that make their own forms of it.
Json commands_json();

// Throws a usage error unless it is one JSON object that names a command.
Json parse_request(std::string_view text);
// It reads the files that the request names with @, so set the limits first. Throws a usage error.
Request read_request(const Json& json);

}  // namespace ringbound
