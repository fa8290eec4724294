#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>

#include "support/descriptor.hpp"

namespace ringbound {

// Opening and reading throw a file error that names the cause, or Interruption if the file is a
// pipe and the program is told to stop.
class InputFile : private std::streambuf, public std::istream {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(std::filesystem::path name, Descriptor descriptor);

 private:
  int underflow() override;

  std::filesystem::path path_;
  Descriptor descriptor_;
  std::array<char, 1 << 16> chunk_;
};

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes);
std::string read_standard_input(std::uint64_t most_bytes);

}  // namespace ringbound
