#include "platform/program/elf_file.hpp"

#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>

namespace psx::program {
namespace {

/// Overlays share their addresses, so the parts of a file may add up to more than the RAM.
constexpr std::uint64_t kMostLoadedBytes = 16 * machine::kRamBytes;
constexpr std::size_t kLongestSymbol = 1024;

[[noreturn]] void fail_as_damaged(std::string_view part) {
    throw machine::LoadError(fmt::format("the ELF file is cut short or damaged: its {} cannot be read", part));
}

class ElfReader {
public:
    explicit ElfReader(std::vector<std::uint8_t> file) : file_(std::move(file)) {
        static const unsigned library_version = elf_version(EV_CURRENT);
        elf_.reset(elf_memory(reinterpret_cast<char*>(file_.data()), file_.size()));
        if (library_version == EV_NONE || elf_ == nullptr || gelf_getehdr(elf_.get(), &header_) == nullptr) {
            fail_as_damaged("header");
        }
        if (header_.e_machine != EM_MIPS || header_.e_ident[EI_CLASS] != ELFCLASS32 ||
            header_.e_ident[EI_DATA] != ELFDATA2LSB) {
            throw machine::LoadError(
                "the ELF file is not for the PlayStation, whose CPU is a 32-bit little-endian MIPS");
        }
        if (header_.e_type != ET_EXEC) {
            throw machine::LoadError("the ELF file is an object file or a library, and not a linked program");
        }
        if (header_.e_shoff + std::uint64_t{header_.e_shnum} * header_.e_shentsize > file_.size()) {
            fail_as_damaged("section table");
        }
        segments_.resize(header_.e_phnum);
        for (int index = 0; index < header_.e_phnum; ++index) {
            if (gelf_getphdr(elf_.get(), index, &segments_[index]) == nullptr) {
                fail_as_damaged("program headers");
            }
        }
        std::erase_if(segments_, [](const GElf_Phdr& segment) { return segment.p_type != PT_LOAD; });
    }

    ElfFile read() {
        program_.entry = static_cast<std::uint32_t>(header_.e_entry);
        // A segment can take in the file's own headers, which would land on the kernel. So sections are loaded, and
        // segments only if the file has been stripped of its section table.
        for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
            const GElf_Shdr header = header_of(section);
            if (header.sh_type == SHT_SYMTAB && functions_.empty()) {
                read_symbols(section, header);
            } else if (is_loaded(header)) {
                load(load_address(header), header.sh_offset, header.sh_size);
            }
        }
        if (header_.e_shnum == 0) {
            for (const GElf_Phdr& segment : segments_) {
                load(segment.p_paddr, segment.p_offset, segment.p_filesz);
            }
        }
        if (program_.sections.empty()) {
            throw machine::LoadError("the ELF file has no code to load");
        }
        return {std::move(program_), Symbols(std::move(functions_))};
    }

private:
    static GElf_Shdr header_of(Elf_Scn* section) {
        GElf_Shdr header{};
        if (gelf_getshdr(section, &header) == nullptr) {
            fail_as_damaged("section table");
        }
        return header;
    }

    /// Notes and the MIPS ABI's own sections are marked as loaded too, often at addresses meant for Linux.
    static bool is_loaded(const GElf_Shdr& section) {
        const bool has_contents = section.sh_type == SHT_PROGBITS ||
                                  (section.sh_type >= SHT_INIT_ARRAY && section.sh_type <= SHT_PREINIT_ARRAY);
        return has_contents && (section.sh_flags & SHF_ALLOC) != 0;
    }

    /// Data that the program itself copies to the scratchpad, say, is loaded elsewhere than it is used.
    std::uint64_t load_address(const GElf_Shdr& section) const {
        const auto segment = std::ranges::find_if(segments_, [&section](const GElf_Phdr& candidate) {
            return section.sh_offset >= candidate.p_offset &&
                   section.sh_offset - candidate.p_offset < candidate.p_filesz;
        });
        return segment != segments_.end() ? segment->p_paddr + section.sh_offset - segment->p_offset : section.sh_addr;
    }

    void load(std::uint64_t address, std::uint64_t offset, std::uint64_t size) {
        if (offset + size > file_.size()) {
            fail_as_damaged("code and data");
        }
        loaded_bytes_ += size;
        if (loaded_bytes_ > kMostLoadedBytes) {
            throw machine::LoadError("the ELF file's code and data do not fit in the console's 2 MiB of RAM");
        }
        const auto bytes = std::span(file_).subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
        if (!bytes.empty()) {
            program_.sections.push_back({static_cast<std::uint32_t>(address), {bytes.begin(), bytes.end()}});
        }
    }

    void read_symbols(Elf_Scn* table, const GElf_Shdr& table_header) {
        Elf_Data* const data = elf_getdata(table, nullptr);
        GElf_Sym symbol{};
        for (int index = 0; data != nullptr && gelf_getsym(data, index, &symbol) != nullptr; ++index) {
            const char* const text = elf_strptr(elf_.get(), table_header.sh_link, symbol.st_name);
            const std::string name = text != nullptr ? std::string(text, strnlen(text, kLongestSymbol)) : "";
            const auto address = static_cast<std::uint32_t>(symbol.st_value);
            if (name == "_gp") {
                program_.global_pointer = address;
            } else if (const std::uint64_t bytes = function_bytes(symbol); bytes != 0 && !name.empty()) {
                functions_.push_back({address, static_cast<std::uint32_t>(bytes), name});
            }
        }
        // Of two symbols at one address the later wins, and a function's own size is a better guide than its section's.
        std::ranges::stable_sort(functions_, std::ranges::greater(), &Function::bytes);
    }

    /// Assembly code often gives a global label neither a type nor a size. It then runs to the next symbol.
    std::uint64_t function_bytes(const GElf_Sym& symbol) const {
        const bool is_label = GELF_ST_TYPE(symbol.st_info) == STT_NOTYPE && GELF_ST_BIND(symbol.st_info) != STB_LOCAL;
        Elf_Scn* const section = symbol.st_shndx < SHN_LORESERVE ? elf_getscn(elf_.get(), symbol.st_shndx) : nullptr;
        if (section == nullptr || (GELF_ST_TYPE(symbol.st_info) != STT_FUNC && !is_label)) {
            return 0;
        }
        const GElf_Shdr header = header_of(section);
        const bool is_code =
            (header.sh_flags & SHF_EXECINSTR) != 0 && symbol.st_value - header.sh_addr < header.sh_size;
        if (!is_code) {
            return 0;
        }
        return symbol.st_size != 0 ? symbol.st_size : header.sh_addr + header.sh_size - symbol.st_value;
    }

    std::vector<std::uint8_t> file_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
    GElf_Ehdr header_{};
    std::vector<GElf_Phdr> segments_;
    machine::Program program_;
    std::vector<Function> functions_;
    std::uint64_t loaded_bytes_ = 0;
};

}  // namespace

bool is_elf(std::span<const std::uint8_t> start) {
    return start.size() >= SELFMAG && std::ranges::equal(start.first(SELFMAG), std::string_view(ELFMAG));
}

ElfFile read_elf(std::vector<std::uint8_t> file) { return ElfReader(std::move(file)).read(); }

}  // namespace psx::program
