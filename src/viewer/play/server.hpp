#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/descriptor.hpp"

namespace ringbound {

// Serves one page on the loopback address, to a browser that knows the secret in url().
class PlayServer {
 public:
  static constexpr std::size_t largest_request = 64 << 10;

  struct Request {
    std::string_view method;
    std::string_view name;  // What follows url().
    std::string_view body;
  };
  struct Reply {
    int status = 200;
    std::string type = "text/plain; charset=utf-8";
    std::string body = {};
  };
  using Answer = std::function<Reply(const Request&)>;

  // Port 0 is any that is free. Throws a usage error if it cannot listen there.
  explicit PlayServer(std::uint16_t port);

  std::string url() const;
  // Answers, on this thread, the requests that come in the next tenth of a second.
  void serve_briefly(const Answer& answer);

 private:
  // It carries one request, so the body of a refused one is never taken for another.
  struct Connection {
    Descriptor socket;
    std::string received = {};
    std::string reply = {};
    std::size_t sent = 0;
  };

  std::optional<Reply> reply_to(std::string_view received, const Answer& answer) const;
  void attend_to(Connection& connection, const Answer& answer) const;

  std::string prefix_;
  Descriptor listener_;
  std::uint16_t port_ = 0;
  std::vector<Connection> connections_;
};

}  // namespace ringbound
