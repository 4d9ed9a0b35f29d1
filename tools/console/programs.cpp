#include "tools/console/programs.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include <psxworld/platform/files/input_error.hpp>
#include "platform/files/system.hpp"

namespace psx::console {

std::filesystem::path programs_folder() {
    return files::os::full_path(files::os::program_file().parent_path() / PSXWORLD_PS1_FROM_PROGRAM);
}

std::filesystem::path program_path(std::string_view name) {
    std::filesystem::path path = programs_folder() / name;
    if (!std::filesystem::exists(path)) {
        throw files::InputError(path.string(),
                                "the console's programs were not built: install the cross compiler (apt install "
                                "g++-mipsel-linux-gnu), then configure and build psxworld again");
    }
    return path;
}

Executable::Executable(const std::filesystem::path& path) : bytes_(files::read_file(path, 2U << 20)) {
    if (bytes_.size() > sizeof header_) {
        std::memcpy(&header_, bytes_.data(), sizeof header_);
    }
    program_bytes_ = header_.body_bytes;
    if (header_.magic != ps1::ExecutableHeader::kMagic || sizeof header_ + program_bytes_ != bytes_.size() ||
        header_.stack_bottom < std::uint64_t{header_.load_address} + program_bytes_) {
        throw files::InputError(path.string(), "this is not one of psxworld's console programs");
    }
}

void Executable::append_payload(std::span<const std::uint8_t> payload) {
    if (payload.size() > free_bytes()) {
        throw std::length_error(
            fmt::format("the job takes {} bytes, and the console has room for {}", payload.size(), free_bytes()));
    }
    payload_bytes_ = static_cast<std::uint32_t>(payload.size() + 3) / 4 * 4;
    std::memcpy(&bytes_[bytes_.size() - 4], &payload_bytes_, 4);
    bytes_.insert(bytes_.end(), payload.begin(), payload.end());
    header_.body_bytes += (payload_bytes_ + ps1::kSectorBytes - 1) / ps1::kSectorBytes * ps1::kSectorBytes;
    bytes_.resize(sizeof header_ + header_.body_bytes);
    std::memcpy(bytes_.data(), &header_, sizeof header_);
}

std::uint32_t Executable::free_bytes() const {
    return header_.stack_bottom - header_.load_address - program_bytes_ - payload_bytes_;
}

}  // namespace psx::console
