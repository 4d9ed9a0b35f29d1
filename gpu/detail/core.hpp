// The chip behind Gpu: its state, its ports (gp0.cpp, gp1.cpp) and the list walker (linked_list.cpp).
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <psxworld/gpu/gpu.hpp>
#include "gpu/detail/reference.hpp"
#include "gpu/detail/timer.hpp"

namespace psx::gpu::detail {

class Core {
public:
    explicit Core(Options options);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;

    void write_gp0(std::span<const std::uint32_t> words);
    void write_packet(std::uint32_t link, std::span<const std::uint32_t> words);
    void write_gp1(std::uint32_t word);
    void read(std::span<std::uint32_t> words);
    std::uint32_t status(std::optional<Beam> beam) const;
    ListResult submit(const packets::DrawList& list);
    void vblank();
    void set_odd_field(bool odd);
    void go_idle() { state_.still_drawing = 0; }

    /// The VRAM and the caches of this state may lag behind.
    const State& registers() const { return state_; }
    const Vram& finished_vram();
    const State& finished_state();
    void restore(const State& snapshot);
    void power_on();
    void observe(Observer* observer);
    Observer* observer() const { return observer_; }
    const Options& options() const { return options_; }
    /// The state stays as it is, except that a texture cache which is turned off is emptied.
    void change_options(Options options);

private:
    // Each of these returns how many of the words it took.
    std::size_t continue_upload(std::span<const std::uint32_t> words);
    std::size_t continue_command(std::span<const std::uint32_t> words);
    std::size_t run(std::span<const std::uint32_t> words);

    void draw_first_triangle();
    void draw_half_of_quad(std::span<const std::uint32_t> quad, std::size_t first_vertex);
    void draw_line(std::span<const std::uint32_t> words);
    void apply_setting(std::uint32_t word);
    void abandon_commands();
    void empty_texture_cache();
    void empty_caches();
    void count_and_report(std::span<const std::uint32_t> words);
    void report_pixels(bool on);
    void choose_backend();
    void hand_state_to_backend();
    void announce_new_state();
    void latch_register(std::uint32_t index);
    std::uint32_t next_download_word();

    State state_;
    Options options_;
    Reference reference_{state_};
    Timer timer_{state_};
    std::unique_ptr<Backend> simd_;
    Backend* backend_ = &reference_;
    Observer* observer_ = nullptr;
    bool watches_pixels_ = false;
    bool reports_pixels_ = false;  ///< of the running command
    /// An observer or the timer must see each command, so the backend is given one at a time.
    bool single_commands_ = false;
    std::optional<std::uint32_t> link_;
};

}  // namespace psx::gpu::detail
