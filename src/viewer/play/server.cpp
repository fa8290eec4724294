// The only file that includes cpp-httplib.
#include "viewer/play/server.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <httplib.h>
#include <sys/random.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <future>

#include "support/error.hpp"

namespace ringbound {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::chrono::milliseconds serving_turn{100};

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

}  // namespace

class PlayServer::Listener {
 public:
  explicit Listener(std::uint16_t port) : prefix_('/' + new_secret() + '/') {
    configure();
    port_ = port == 0 ? http_.bind_to_any_port(loopback)
                      : (http_.bind_to_port(loopback, port) ? port : -1);
    if (port_ < 0) {
      throw Error(
          ErrorKind::usage,
          fmt::format("cannot listen on port {} of {}; try another --port", port, loopback));
    }
    url = fmt::format("http://{}:{}{}", loopback, port_, prefix_);
    listening_ = std::async(std::launch::async, [this] { http_.listen_after_bind(); });
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() {
    {
      const std::scoped_lock lock(mutex_);
      is_closed_ = true;
      waiting_.clear();
    }
    // stop() does nothing until the thread has begun to listen.
    while (!http_.is_running() &&
           listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    http_.stop();
  }

  void serve_briefly(const Answer& answer) {
    const auto end = std::chrono::steady_clock::now() + serving_turn;
    std::unique_lock lock(mutex_);
    while (std::chrono::steady_clock::now() < end &&
           arrival_.wait_until(lock, end, [this] { return !waiting_.empty(); })) {
      Waiting next = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      next.reply.set_value(answer(next.request));
      lock.lock();
    }
  }

  std::string url;

 private:
  using Outcome = httplib::Server::HandlerResponse;

  struct Waiting {
    Request request;
    std::promise<Reply> reply;
  };

  void configure() {
    // By default the library lets another program listen on the same port.
    http_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    });
    http_.set_tcp_nodelay(true);
    // So the body of a refused request is never taken for another request, and an idle browser
    // cannot hold up the end for long.
    http_.set_keep_alive_max_count(1);
    http_.set_keep_alive_timeout(1);
    http_.set_read_timeout(1);
    http_.set_payload_max_length(largest_request);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Content-Security-Policy", "frame-ancestors 'none'"},
                               {"Cross-Origin-Resource-Policy", "same-origin"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& out) {
      std::optional<Reply> refused = refusal(request);
      if (refused) {
        send(std::move(*refused), out);
      }
      return refused ? Outcome::Handled : Outcome::Unhandled;
    });
    const auto handle = [this](const httplib::Request& request, httplib::Response& out) {
      const std::string_view name = std::string_view(request.path).substr(prefix_.size());
      send(await_reply({request.method, name, request.body}), out);
    };
    http_.Get(".{0,64}", handle);
    http_.Post(".{0,64}", handle);
  }

  // Decided before the body is read.
  std::optional<Reply> refusal(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const bool is_own_host =
        host == fmt::format("{}:{}", loopback, port_) || host == fmt::format("localhost:{}", port_);
    const bool is_own_origin =
        !request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host;
    if (!is_own_host || !is_own_origin || !begins_with_secret(request.path, prefix_)) {
      return Reply{.status = 403,
                   .body = "Open the whole address that `ringbound play` printed.\n"};
    }
    if (request.method != "GET" && request.method != "POST") {
      return Reply{.status = 405, .body = "Only GET and POST are served.\n"};
    }
    // The library's limit covers neither a body in chunks nor one that it unpacks.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method == "POST" && !request.has_header("Content-Length"))) {
      return Reply{.status = 411, .body = "A request must be plain, and give its length.\n"};
    }
    return std::nullopt;
  }

  Reply await_reply(const Request& request) {
    std::future<Reply> reply;
    {
      const std::scoped_lock lock(mutex_);
      Waiting waiting{request, {}};
      reply = waiting.reply.get_future();
      if (!is_closed_) {
        waiting_.push_back(std::move(waiting));
      }
    }
    arrival_.notify_one();
    try {
      return reply.get();
    } catch (const std::future_error&) {
      return {.status = 503, .body = "The server is ending.\n"};
    }
  }

  // The library would compress a plain body, which takes longer than to send it.
  static void send(Reply reply, httplib::Response& out) {
    out.status = reply.status;
    if (reply.is_download) {
      out.set_header("Content-Disposition", "attachment");
    }
    const auto body = std::make_shared<std::string>(std::move(reply.body));
    out.set_content_provider(body->size(), reply.type,
                             [body](std::size_t from, std::size_t count, httplib::DataSink& sink) {
                               return from <= body->size() && count <= body->size() - from &&
                                      sink.write(body->data() + from, count);
                             });
  }

  std::string prefix_;
  int port_ = 0;
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Waiting> waiting_;
  bool is_closed_ = false;
  httplib::Server http_;
  std::future<void> listening_;  // Its destructor waits for the thread.
};

PlayServer::PlayServer(std::uint16_t port) : listener_(std::make_unique<Listener>(port)) {}

PlayServer::~PlayServer() = default;

const std::string& PlayServer::url() const {
  return listener_->url;
}

void PlayServer::serve_briefly(const Answer& answer) {
  listener_->serve_briefly(answer);
}

}  // namespace ringbound
