#include "plugin/native/variables.hpp"

#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/error.hpp"

namespace ringbound::native {
namespace {

template <class Entry>
std::vector<Entry> table_at(std::string_view object, std::size_t offset, std::size_t count) {
  std::vector<Entry> entries(count);
  object.copy(reinterpret_cast<char*>(entries.data()), count * sizeof(Entry), offset);
  return entries;
}

// The others are known one by one: those of the header, of <iostream> and of the start-up code. No
// name in a source has a dot.
bool is_users_symbol(std::string_view symbol) {
  constexpr std::array<std::string_view, 6> known{"_ZN9ringbound3abi12current_hostE",
                                                  "_ZN9ringbound3abi9has_termsE",
                                                  "_ZN9ringbound3abi11id_to_writeE",
                                                  "_ZStL8__ioinit",
                                                  "__dso_handle",
                                                  "__TMC_END__"};
  constexpr std::array<std::string_view, 6> prefixes{"_ZZN9ringbound3abi5adaptI",
                                                     "_ZGVZN9ringbound3abi5adaptI",
                                                     "completed.",
                                                     "DW.ref.",
                                                     "__do_init.",
                                                     "__do_fini."};
  return std::ranges::count(known, symbol) == 0 &&
         std::ranges::none_of(prefixes, [&](auto prefix) { return symbol.starts_with(prefix); });
}

DataLayout layout_of_segments(const std::vector<Elf64_Phdr>& segments) {
  DataLayout layout;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      begin = std::max(begin, segment.p_vaddr);
      end = segment.p_vaddr + segment.p_memsz;
    } else if (segment.p_type == PT_GNU_RELRO) {
      begin = std::max(begin, segment.p_vaddr + segment.p_memsz);
    } else if (segment.p_type == PT_TLS) {
      layout.thread_image = {segment.p_vaddr, segment.p_filesz};
      layout.thread_block_size = segment.p_memsz;
    }
  }
  begin -= begin % getpagesize();
  layout.writable = {begin, end - begin};
  return layout;
}

}  // namespace

DataLayout data_layout_of(std::string_view object) {
  const auto header = table_at<Elf64_Ehdr>(object, 0, 1).front();
  DataLayout layout =
      layout_of_segments(table_at<Elf64_Phdr>(object, header.e_phoff, header.e_phnum));
  const auto sections = table_at<Elf64_Shdr>(object, header.e_shoff, header.e_shnum);
  const auto symbols = std::ranges::find(sections, Elf64_Word{SHT_SYMTAB}, &Elf64_Shdr::sh_type);
  if (symbols == sections.end()) {
    throw Error(ErrorKind::compile, "CXX strips the symbols that ringbound needs; leave out -s");
  }
  const char* names = &object.at(sections.at(symbols->sh_link).sh_offset);
  for (const Elf64_Sym& symbol :
       table_at<Elf64_Sym>(object, symbols->sh_offset, symbols->sh_size / sizeof(Elf64_Sym))) {
    const bool is_thread_local = ELF64_ST_TYPE(symbol.st_info) == STT_TLS;
    const bool is_writable = ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT &&
                             symbol.st_value - layout.writable.offset < layout.writable.size;
    if ((is_thread_local || is_writable) && symbol.st_size > 0 &&
        is_users_symbol(names + symbol.st_name)) {
      layout.variables.push_back(
          {names + symbol.st_name, symbol.st_value, symbol.st_size, is_thread_local});
    }
  }
  return layout;
}

}  // namespace ringbound::native
