// The chip behind Gpu: its state, its ports (gp0.cpp, gp1.cpp) and the list walker (linked_list.cpp).
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <psxworld/gpu/gpu.hpp>
#include "gpu/detail/reference.hpp"

namespace psx::gpu::detail {

class Core {
public:
    explicit Core(Options options);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    void write_gp0(std::span<const std::uint32_t> words);
    void write_gp1(std::uint32_t word);
    void read(std::span<std::uint32_t> words);
    std::uint32_t status() const;
    ListResult submit(const packets::DrawList& list);
    void vblank();

    /// Its VRAM and palette cache may lag behind.
    const State& registers() const { return state_; }
    const State& finished_state();
    void restore(const State& snapshot);
    void power_on();
    void observe(Observer* observer);
    const Options& options() const { return options_; }

private:
    // Each of these returns how many of the words it took.
    std::size_t continue_upload(std::span<const std::uint32_t> words);
    std::size_t continue_command(std::span<const std::uint32_t> words);
    std::size_t run(std::span<const std::uint32_t> words);

    void draw_line(std::span<const std::uint32_t> words);
    void apply_setting(std::uint32_t word);
    void abandon_commands();
    void forget_palette();
    void latch_information(std::uint32_t index);
    std::uint32_t next_download_word();

    State state_;
    Options options_;
    Reference reference_{state_};
    std::unique_ptr<Backend> simd_;
    Backend* backend_ = &reference_;
    Observer* observer_ = nullptr;
    std::optional<std::uint32_t> link_;
};

}  // namespace psx::gpu::detail
