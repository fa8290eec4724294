#include "plugin/cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdlib>

#include "support/error.hpp"
#include "support/output_file.hpp"

namespace ringbound {

namespace fs = std::filesystem;

namespace {

fs::path user_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", ""}, {"HOME", ".cache"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) {
      return fs::path(value) / below / "ringbound";
    }
  }
  return {};
}

}  // namespace

Digest& Digest::add(std::string_view text) {
  const std::string chained = hex_.append(text);
  const XXH128_hash_t hash = XXH3_128bits(chained.data(), chained.size());
  hex_ = fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  return *this;
}

Digest digest_of(const SupportFiles& files) {
  Digest digest;
  for (const auto& [path, bytes] : files) {
    digest.add(path).add(bytes);
  }
  return digest;
}

Cache::Cache() : folder_(user_cache_folder()) {
  std::error_code ignored;
  if (fs::create_directories(folder_, ignored)) {
    fs::permissions(folder_, fs::perms::owner_all, ignored);
  }
  if (access((folder_ / ".").c_str(), W_OK) == 0 && !folder_.empty()) {
    return;
  }
  std::string pattern = fs::temp_directory_path(ignored) / "ringbound-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw Error(ErrorKind::file,
                "cannot make a cache folder; set XDG_CACHE_HOME to a writable one");
  }
  folder_ = fs::absolute(pattern);
  is_temporary_ = true;
}

Cache::~Cache() {
  if (is_temporary_) {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }
}

void Cache::write(const fs::path& name, std::string_view bytes) const {
  std::error_code ignored;  // Opening the file will name the cause.
  fs::create_directories((folder_ / name).parent_path(), ignored);
  OutputFile file(folder_ / name);
  file.write(bytes);
  file.commit();
}

fs::path Cache::unpack(const SupportFiles& files) const {
  const fs::path name = "support-" + digest_of(files).hex();
  for (const auto& [path, bytes] : files) {
    std::error_code missing;
    if (fs::file_size(folder_ / name / path, missing) != bytes.size()) {
      write(name / path, bytes);
    }
  }
  return folder_ / name;
}

}  // namespace ringbound
