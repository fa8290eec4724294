#include "viewer/play/browser.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

namespace ringbound {
namespace {

// Anyone can read a command line, so the browser gets a file that only this user can read and that
// leads on to the address. The file goes when the pipe closes, however the program ends. A browser
// that is a snap has a /tmp of its own, but may read the home folder.
constexpr const char* opening_script = R"(exec >/dev/null 2>&1
read -r url || exit
[ -d "$HOME/snap" ] && export TMPDIR="$HOME"
page=$(mktemp --tmpdir ringbound-play-XXXXXX.html) || exit
printf '<!doctype html><meta http-equiv="refresh" content="0; url=%s">\n' "$url" >"$page"
${BROWSER:-xdg-open} "file://$page" </dev/null &
read -r _
rm -f "$page")";

}  // namespace

BrowserOpener::BrowserOpener() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  std::array<int, 2> ends{};
  if (std::ranges::none_of(std::array{"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"}, is_set) ||
      pipe2(ends.data(), O_CLOEXEC) != 0) {
    return;
  }
  const Descriptor reader(ends[0]);
  pipe_ = Descriptor(ends[1]);
  const pid_t child = fork();
  if (child == 0) {
    if (setsid() >= 0 && fork() == 0) {
      std::signal(SIGPIPE, SIG_DFL);
      dup2(reader.number(), STDIN_FILENO);
      execl("/bin/sh", "sh", "-c", opening_script, nullptr);
    }
    _exit(EXIT_SUCCESS);
  }
  if (child > 0) {
    waitpid(child, nullptr, 0);
  }
}

void BrowserOpener::open(std::string_view url) {
  if (pipe_.is_open()) {
    write_all(pipe_.number(), std::string(url) + '\n');
  }
}

}  // namespace ringbound
