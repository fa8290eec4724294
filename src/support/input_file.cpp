#include "support/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "support/error.hpp"

namespace ringbound {
namespace {

[[noreturn]] void cannot_read(const std::filesystem::path& path, const std::string& cause) {
  throw Error(ErrorKind::file, fmt::format("cannot read '{}': {}", path.string(), cause));
}

std::string read_whole_input(InputFile&& file, const std::filesystem::path& path,
                             std::uint64_t most_bytes) {
  std::string contents;
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    if (contents.size() + file.gcount() > most_bytes) {
      cannot_read(path, fmt::format("it is larger than the limit of {} bytes", most_bytes));
    }
    contents.append(chunk.data(), file.gcount());
  }
  return contents;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : InputFile(path, open_descriptor(path.c_str(), O_RDONLY)) {}

InputFile::InputFile(std::filesystem::path name, Descriptor descriptor)
    : std::istream(this), path_(std::move(name)), descriptor_(std::move(descriptor)) {
  if (!descriptor_.is_open()) {
    cannot_read(path_, std::generic_category().message(errno));
  }
  exceptions(badbit);  // Otherwise the stream would swallow what underflow() throws.
}

int InputFile::underflow() {
  const std::ptrdiff_t count = read_some(descriptor_.number(), chunk_);
  if (count < 0) {
    cannot_read(path_, std::generic_category().message(errno));
  }
  setg(chunk_.data(), chunk_.data(), chunk_.data() + count);
  return count == 0 ? EOF : static_cast<unsigned char>(chunk_[0]);
}

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
  return read_whole_input(InputFile(path), path, most_bytes);
}

std::string read_standard_input(std::uint64_t most_bytes) {
  return read_whole_input(InputFile("-", Descriptor(dup(STDIN_FILENO))), "-", most_bytes);
}

}  // namespace ringbound
