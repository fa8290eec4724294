// What cli/main.cpp is to the native program.
#include <emscripten/em_macros.h>

#include "api/resources.hpp"
#include "batch/job.hpp"
#include "cli/command_line.hpp"
#include "cli/print.hpp"
#include "report/result_report.hpp"
#include "support/machine.hpp"
#include "web/engine/host.hpp"

namespace ringbound {
namespace {

void check_browser_can_answer(const Json& request, const Resources& resources) {
  refuse_if(resources.threads.value_or(1) > 1, "--threads: the browser has one thread");
  refuse_if(resources.memory_limit.value_or(0) > available_memory(),
            fmt::format("--memory-limit: this browser has {} MiB", available_memory() >> 20));
  refuse_if(request.contains("port"), "--port: in the browser, `play` needs no server");
}

// A request's result, with the limits that it must not outlive.
class Work {
 public:
  // `request_of` may throw too.
  std::string answer(std::string command, const std::function<Json()>& request_of) {
    const auto printed = [&](Report report) {
      Printout printout(std::move(report), command, Form::json_with_text);
      if (printout.listing) {
        printout.listing->produce(
            true, [&](std::string_view piece) { return !printout.text.append(piece).empty(); });
        printout.text += "]}";
      }
      return std::move(printout.text);
    };
    try {
      const Json json = request_of();
      command = json["command"];
      const Resources resources = Resources::of(json);
      check_browser_can_answer(json, resources);
      resources.apply(limits);
      request_ = read_request(json);
      return printed(report_of_result(result_.emplace(answer_request(request_, limits))));
    } catch (...) {
      return printed(report_of_exception(limits));
    }
  }

  Game& game() { return *std::get<Playing>(result_.value()).game; }

  Limits limits;

 private:
  Request request_;
  std::optional<Result> result_;
};

std::unique_ptr<Work> last_work;

std::string answer_words(const std::vector<std::string>& words) {
  last_work.reset();
  last_work = std::make_unique<Work>();
  Limits& limits = last_work->limits;
  limits.on_poll = [&limits] {
    host::show_progress(static_cast<double>(limits.work()), limits.unit());
  };
  return last_work->answer(words.at(0), [&] {
    if (words[0] == GradeRequest::info.name) {
      answer(GradeRequest(), limits);  // It refuses, whatever the flags.
    }
    Invocation invocation = parse_command_line(words);
    refuse_if(invocation.request.is_null(), invocation.help);
    return invocation.request;
  });
}

// worker/engine.js describes the orders.
std::string obey(const Json& order) {
  if (order.contains("words")) {
    return answer_words(order["words"]);
  }
  if (order.contains("parse")) {
    const Invocation invocation = parse_command_line(order["parse"]);
    return invocation.request.is_null() ? invocation.help : dump(invocation.request);
  }
  Game& game = last_work->game();
  if (!order.contains("play")) {
    return dump(game.empty_page());
  }
  game.poll();
  return dump(game.answer(order["play"]));
}

}  // namespace

Json report_in_this_process(const Json& request, const Limits& limits) {
  Work work;
  work.limits.on_poll = [&] {
    limits.poll();
    if (limits.stopped()) {
      work.limits.stop(limits.reason());
    }
  };
  const std::string report = work.answer("", [&] { return request; });
  return limits.stopped() ? stopped_job_report(limits.reason()) : Json::parse(report);
}

extern "C" EMSCRIPTEN_KEEPALIVE void ringbound_obey(std::size_t size) {
  try {
    host::give(obey(Json::parse(host::take(size))));
  } catch (...) {
    host::give(dump({{"refused", report_of_exception(Limits()).text}}));
  }
}

}  // namespace ringbound
