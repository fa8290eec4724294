// The user's cache folder. Its files appear whole or not at all, so runs can share it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace ringbound {

// A hash of several texts, as a file's name.
class Digest {
 public:
  Digest& add(std::string_view text);
  const std::string& hex() const { return hex_; }

 private:
  std::string hex_;
};

// Files that are built into the program, by their relative paths.
using SupportFiles = std::map<std::string_view, std::string_view>;

Digest digest_of(const SupportFiles& files);

class Cache {
 public:
  // Where the user has no cache folder that can be used, a temporary one lasts as long as this.
  Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache();

  const std::filesystem::path& folder() const { return folder_; }
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  // Returns the folder that holds the files.
  std::filesystem::path unpack(const SupportFiles& files) const;

 private:
  std::filesystem::path folder_;
  bool is_temporary_ = false;
};

}  // namespace ringbound
