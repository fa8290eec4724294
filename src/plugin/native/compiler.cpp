// Which files a source includes is known only after compiling it. So the cache holds a list of
// them under the source's digest, and the shared object under the digest of both. The
// object is followed by its own digest, which shows a file that has been cut off or damaged.
#include "plugin/native/compiler.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <random>
#include <sstream>
#include <vector>

#include "embedded/native_support.hpp"
#include "plugin/faults.hpp"
#include "plugin/load_log.hpp"
#include "plugin/native/includes.hpp"
#include "plugin/native/slips.hpp"
#include "plugin/native/wrapped_calls.hpp"
#include "plugin/run_to_end.hpp"
#include "support/input_file.hpp"
#include "support/output_file.hpp"

namespace ringbound::native {

namespace fs = std::filesystem;

namespace {

constexpr Seconds compile_timeout{300};

// The one in which each use of a thread_local calls a function, which is wrapped. Not every
// compiler has it; Library::undo_unseen_writes() is for the others.
#ifdef __aarch64__
constexpr const char* thread_local_dialect = "-mtls-dialect=trad";
#else
constexpr const char* thread_local_dialect = "-mtls-dialect=gnu";
#endif

using Words = std::vector<std::string>;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Words fixed_flags() {
  return {"-std=c++20", "-O2", "-pipe", "-shared", "-fPIC", "-fvisibility=hidden",
          // A mistake should crash or hang at a known line, not be optimised into a verdict.
          "-g1", "-D_GLIBCXX_ASSERTIONS", "-fno-finite-loops", "-fno-delete-null-pointer-checks",
          "-fno-optimize-sibling-calls", "-Werror=return-type", "-Werror=strict-aliasing",
          "-fstack-clash-protection", "-ftls-model=global-dynamic",
          // So that the standard library's templates, too, allocate through the wrapped calls.
          "-Wl,-Bsymbolic-functions", wrapping_flag()};
}

// Changes when the program is upgraded, and costs no run of it.
std::string stamp_of(const std::string& program) {
  std::istringstream folders(variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path path =
        program.find('/') == std::string::npos ? fs::path(folder) / program : fs::path(program);
    if (std::error_code ignored; access(path.c_str(), X_OK) == 0) {
      note_load(LoadNote::sought, fs::absolute(path).native());
      return fmt::format("{} {}", fs::file_size(path, ignored),
                         fs::last_write_time(path, ignored).time_since_epoch().count());
    }
  }
  return "";
}

Digest source_digest(const fs::path& file) {
  Digest digest = digest_of(native_support());
  digest.add(RINGBOUND_VERSION);
  for (const char* name :
       {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"}) {
    digest.add(variable(name));
  }
  if (compiler_words().size() > 1 || !search_folders({}).empty()) {
    digest.add(fs::current_path().native());  // Paths in these may be relative.
  }
  for (const std::string& word : compiler_words()) {
    digest.add(word).add(stamp_of(word));
  }
  for (const std::string& flag : fixed_flags()) {
    digest.add(flag);
  }
  return digest.add(file.filename().native()).add(read_file(file, largest_source));
}

// A compiler that runs out of room fails as it does on a mistake. Throws a file error.
void require_room_in(const fs::path& folder) {
  constexpr std::size_t room_to_compile = 4 << 20;
  if (access(folder.c_str(), W_OK) == 0) {
    OutputFile(folder / "ringbound-scratch").write(std::string(room_to_compile, ' '));
  }
}

std::string checksum(std::string_view bytes) {
  return Digest().add(bytes).hex();
}

// Compilers drop a leading "./" from the paths that they list, and take '-' and '@' for options.
std::string as_argument(std::string file) {
  while (file.starts_with("./")) {
    file.erase(0, file.find_first_not_of('/', 1));
  }
  return file.starts_with('-') || file.starts_with('@') ? fs::absolute(file).native() : file;
}

class Build {
 public:
  Build(const std::string& file, const Cache& cache)
      : file_(as_argument(file)),
        cache_(cache),
        digest_(source_digest(file_)),
        draft_(cache.folder() / fmt::format("draft-{:08x}", std::random_device()())) {}
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build() {
    std::remove(draft_.c_str());
    std::remove(rule_path().c_str());
  }

  std::optional<SharedObject> find() const {
    try {
      const std::string list = read_file(cache_.folder() / list_name(), largest_source);
      const IncludeDigests includes = digest_listed(list);
      std::string bytes = read_file(cache_.folder() / object_name(list, includes), unlimited);
      const std::size_t size = bytes.size() - std::min(bytes.size(), checksum("").size());
      if (bytes.substr(size) != checksum(std::string_view(bytes).substr(0, size))) {
        return std::nullopt;
      }
      bytes.resize(size);
      return SharedObject{std::move(bytes), includes.contents.hex()};
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  SharedObject make(const Limits& limits) const {
    const auto began = std::chrono::system_clock::now();
    const fs::path support = cache_.unpack(native_support());
    const std::string bytes = run_compiler(support, limits);
    const Paths files = files_read(support);
    std::string list;
    for (const fs::path& path : files) {
      list += from_source_folder(path).native() + '\n';
    }
    const IncludeDigests includes = digest_listed(list);
    if (source_digest(file_).hex() != digest_.hex() ||
        std::ranges::any_of(files,
                            [&](const auto& path) { return has_changed_since(path, began); })) {
      // It is not known which text the compiler saw, so no other run may take this for its own.
      return {bytes, checksum(bytes)};
    }
    cache_.write(object_name(list, includes), bytes + checksum(bytes));
    cache_.write(list_name(), list);
    return {bytes, includes.contents.hex()};
  }

 private:
  std::string list_name() const { return digest_.hex() + ".includes"; }
  std::string rule_path() const { return draft_.native() + ".d"; }

  Paths files_read(const fs::path& support) const {
    Paths files = prerequisites(read_file(rule_path(), largest_source));
    std::erase_if(files,
                  [&](const auto& path) { return path.native().starts_with(support.native()); });
    return files;
  }

  // The compiler lists the files that it has read, unless it has not found them all.
  void look_into_failure(const fs::path& support) const {
    std::error_code absent;
    require_room_in(cache_.folder());
    require_room_in(fs::temp_directory_path(absent));
    if (fs::exists(rule_path(), absent)) {
      digest_includes(files_read(support), search_folders(compiler_words()));
    } else {
      note_load(LoadNote::lacking, "a header that the file includes, or a part of the compiler");
    }
  }

  // So that a copy of the source in another folder is checked against the headers beside it.
  fs::path from_source_folder(const fs::path& path) const {
    const std::string folder = fs::path(file_).remove_filename();
    const bool is_below = path.native().starts_with(folder);
    return is_below ? fs::path(path.native().substr(folder.size())) : fs::absolute(path);
  }

  IncludeDigests digest_listed(const std::string& list) const {
    Paths files;
    std::istringstream lines(list);
    for (std::string line; std::getline(lines, line);) {
      files.push_back(file_.parent_path() / line);
    }
    return digest_includes(files, search_folders(compiler_words()));
  }

  std::string object_name(const std::string& list, const IncludeDigests& includes) const {
    Digest digest = digest_;
    return digest.add(list).add(includes.contents.hex()).add(includes.candidates.hex()).hex() +
           ".so";
  }

  ProgramResult compile(const fs::path& support, const Words& more, const Limits& limits) const {
    Words command = compiler_words();
    for (const Words& flags : {fixed_flags(), more}) {
      command.insert(command.end(), flags.begin(), flags.end());
    }
    command.insert(command.end(),
                   {"-I", support / "include", "-T", support / "plugin/native/initialisers.ld",
                    "-MD", "-MT", "object", "-MF", rule_path(), "-o", draft_, "-xc++", file_});
    return run_to_end(command, compile_timeout, limits);
  }

  // Returns the shared object.
  std::string run_compiler(const fs::path& support, const Limits& limits) const {
    ProgramResult result = compile(support, {thread_local_dialect}, limits);
    if (!result.succeeded && result.output.find("-mtls-dialect") != std::string::npos) {
      result = compile(support, {}, limits);
    }
    const Rebuild rebuild = [&](const Words& flags) {
      return compile(support, flags, limits).succeeded ? std::optional(draft_.native())
                                                       : std::nullopt;
    };
    if (!result.succeeded || !fs::exists(draft_)) {
      look_into_failure(support);
      result.output.erase(result.output.find_last_not_of('\n') + 1);
      const bool is_about_fields = result.output.find("RINGBOUND_FIELDS") != std::string::npos;
      throw Error(
          ErrorKind::compile,
          fmt::format("{} does not compile with {}:\n{}{}", file_.native(),
                      compiler_words().front(),
                      is_about_fields ? unlisted_fields(rebuild, limits) : "", result.output));
    }
    std::fputs(result.output.c_str(), stderr);
    std::string bytes = read_file(draft_, unlimited);
    if (const std::optional<std::string> slip = misnamed_handler(bytes, rebuild)) {
      look_into_failure(support);
      throw fault_at(ErrorKind::compile, file_.native(), 0, *slip);
    }
    return bytes;
  }

  fs::path file_;
  const Cache& cache_;
  Digest digest_;
  fs::path draft_;
};

}  // namespace

SharedObject compiled(const std::string& file, const Cache& cache, const Limits& limits) {
  const Build build(file, cache);
  const std::optional<SharedObject> found = build.find();
  return found ? *found : build.make(limits);
}

}  // namespace ringbound::native
