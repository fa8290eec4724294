#include "viewer/play/server.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/random.h>
#include <sys/socket.h>

#include <array>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <cerrno>
#include <chrono>

#include "support/error.hpp"
#include "support/limits.hpp"

namespace ringbound {
namespace {

namespace http = boost::beast::http;

constexpr const char* loopback = "127.0.0.1";
constexpr std::chrono::milliseconds serving_turn{100};
// The oldest makes room, so connections that stay idle cannot keep the page out.
constexpr std::size_t most_connections = 128;

std::string new_secret() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    throw Error(ErrorKind::file, "the system gives no random bytes for the page's secret");
  }
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// It takes as long wherever they differ.
bool begins_with_secret(std::string_view path, std::string_view secret) {
  unsigned differences = path.size() < secret.size() ? 1 : 0;
  for (std::size_t index = 0; index < std::min(path.size(), secret.size()); ++index) {
    differences |= static_cast<unsigned char>(path[index] ^ secret[index]);
  }
  return differences == 0;
}

std::string http_text(const PlayServer::Reply& reply) {
  return fmt::format(
      "HTTP/1.1 {} \r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n"
      "Cache-Control: no-store\r\nContent-Security-Policy: frame-ancestors 'none'\r\n"
      "Cross-Origin-Resource-Policy: same-origin\r\nReferrer-Policy: same-origin\r\n"
      "X-Content-Type-Options: nosniff\r\n\r\n{}",
      reply.status, reply.type, reply.body.size(), reply.body);
}

}  // namespace

PlayServer::PlayServer(std::uint16_t port)
    : prefix_('/' + new_secret() + '/'),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  sockaddr_in own{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  auto* address = reinterpret_cast<sockaddr*>(&own);
  socklen_t size = sizeof(own);
  const int yes = 1;
  if (setsockopt(listener_.number(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes)) != 0 ||
      bind(listener_.number(), address, size) != 0 || listen(listener_.number(), SOMAXCONN) != 0 ||
      getsockname(listener_.number(), address, &size) != 0) {
    throw Error(ErrorKind::usage,
                fmt::format("cannot listen on port {} of {}; try another --port", port, loopback));
  }
  port_ = ntohs(own.sin_port);
}

std::string PlayServer::url() const {
  return fmt::format("http://{}:{}{}", loopback, port_, prefix_);
}

// There is none while more has to be received. A request is refused by its header alone.
std::optional<PlayServer::Reply> PlayServer::reply_to(std::string_view received,
                                                      const Answer& answer) const {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(largest_request);
  parser.body_limit(unlimited);
  boost::beast::error_code failure;
  const std::string_view body =
      received.substr(parser.put(boost::asio::buffer(received.data(), received.size()), failure));
  if (failure == http::error::need_more && received.size() <= largest_request) {
    return std::nullopt;
  }
  if (failure) {
    return Reply{.status = 400, .body = "That is no HTTP request.\n"};
  }
  const auto& header = parser.get();
  const std::string host(header["Host"]);
  const std::string path(header.target().substr(0, header.target().find('?')));
  const std::string method(header.method_string());
  const bool is_own_host =
      host == fmt::format("{}:{}", loopback, port_) || host == fmt::format("localhost:{}", port_);
  const bool is_own_origin = header.count("Origin") == 0 || header["Origin"] == "http://" + host;
  if (!is_own_host || !is_own_origin || !begins_with_secret(path, prefix_)) {
    return Reply{.status = 403, .body = "Open the whole address that `ringbound play` printed.\n"};
  }
  if (method != "GET" && method != "POST") {
    return Reply{.status = 405, .body = "Only GET and POST are served.\n"};
  }
  if (header.count("Transfer-Encoding") > 0 || header.count("Content-Encoding") > 0 ||
      (method == "POST" && !parser.content_length())) {
    return Reply{.status = 411, .body = "A request must be plain, and give its length.\n"};
  }
  const std::uint64_t length = parser.content_length().value_or(0);
  if (length > largest_request) {
    return Reply{.status = 413, .body = "The request is too large.\n"};
  }
  if (body.size() < length) {
    return std::nullopt;
  }
  return answer({method, path.substr(prefix_.size()), body.substr(0, length)});
}

// After the reply it reads on to the end: to close with bytes unread would cut the reply off.
void PlayServer::attend_to(Connection& connection, const Answer& answer) const {
  auto& [socket, received, reply, sent] = connection;
  ssize_t count = 0;
  if (sent < reply.size()) {
    count = send(socket.number(), reply.data() + sent, reply.size() - sent, MSG_NOSIGNAL);
    sent += std::max<ssize_t>(count, 0);
  } else {
    std::array<char, largest_request> chunk{};
    count = recv(socket.number(), chunk.data(), chunk.size(), 0);
    if (count > 0 && reply.empty()) {
      const std::optional<Reply> made = reply_to(received.append(chunk.data(), count), answer);
      reply = made ? http_text(*made) : "";
    }
  }
  if (count == 0 || (count < 0 && errno != EAGAIN)) {
    socket = Descriptor();
  } else if (!reply.empty() && sent == reply.size()) {
    shutdown(socket.number(), SHUT_WR);
  }
}

void PlayServer::serve_briefly(const Answer& answer) {
  using Time = std::chrono::steady_clock;
  for (const auto end = Time::now() + serving_turn; Time::now() < end;) {
    std::vector<pollfd> watched{{listener_.number(), POLLIN, 0}};
    for (const auto& [socket, received, reply, sent] : connections_) {
      watched.push_back(
          {socket.number(), static_cast<short>(sent < reply.size() ? POLLOUT : POLLIN), 0});
    }
    poll(watched.data(), watched.size(), static_cast<int>(serving_turn.count()));
    for (std::size_t index = 0; index < connections_.size(); ++index) {
      if (watched[index + 1].revents != 0) {
        attend_to(connections_[index], answer);
      }
    }
    std::erase_if(connections_, [](const Connection& one) { return !one.socket.is_open(); });
    Descriptor socket(accept4(listener_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (socket.is_open()) {
      connections_.push_back({std::move(socket)});
    }
    if (connections_.size() > most_connections) {
      connections_.erase(connections_.begin());
    }
  }
}

}  // namespace ringbound
