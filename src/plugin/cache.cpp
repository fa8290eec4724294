#include "plugin/cache.hpp"

#include <fmt/format.h>
#include <sys/statvfs.h>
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

// Compiled files are loaded from it, which a `noexec` mount forbids.
bool can_hold_programs(const fs::path& folder) {
  struct statvfs mount {};
  return access(folder.c_str(), W_OK) == 0 && statvfs(folder.c_str(), &mount) == 0 &&
         (mount.f_flag & ST_NOEXEC) == 0;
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
  if (can_hold_programs(folder_)) {
    return;
  }
  const fs::path temporary = fs::temp_directory_path(ignored);
  std::string pattern = temporary / "ringbound-XXXXXX";
  if (!can_hold_programs(temporary) || mkdtemp(pattern.data()) == nullptr) {
    throw Error(ErrorKind::file,
                "cannot make a cache folder; set XDG_CACHE_HOME to one that can be written and is "
                "not mounted `noexec`");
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
