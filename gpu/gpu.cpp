#include <psxworld/gpu/gpu.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <psxworld/gpu/packets/label.hpp>
#include "gpu/detail/core.hpp"
#include "gpu/simd/dispatch.hpp"

namespace psx::gpu {

std::vector<std::string> instruction_sets() {
    std::vector<std::string> names;
    for (const detail::InstructionSet& set : detail::usable_instruction_sets()) {
        names.emplace_back(set.name);
    }
    return names;
}

namespace detail {
namespace {

char lower_case(char letter) { return static_cast<char>(std::tolower(static_cast<unsigned char>(letter))); }

std::optional<InstructionSet> choose_instruction_set(const Options& options) {
    if (options.rasterizer == Rasterizer::kReference) {
        return std::nullopt;
    }
    const char* from_environment = std::getenv("PSXWORLD_SIMD");
    const bool named = !options.instruction_set.empty() || from_environment == nullptr;
    const std::string wanted = named ? options.instruction_set : from_environment;
    std::string offered;
    for (const InstructionSet& set : usable_instruction_sets()) {
        if (wanted.empty() || std::ranges::equal(wanted, set.name, {}, lower_case)) {
            return set;
        }
        offered.append(offered.empty() ? "" : ", ").append(set.name);
    }
    if (wanted.empty()) {
        return std::nullopt;
    }
    throw std::invalid_argument((named ? "" : "PSXWORLD_SIMD: ") + ("no instruction set \"" + wanted) +
                                "\" on this CPU, which has " + (offered.empty() ? "none" : offered));
}

}  // namespace

Core::Core(Options options) { change_options(std::move(options)); }

void Core::change_options(Options options) {
    backend_->finish();
    backend_->finish_texture_cache();
    if (!simd_ || options.rasterizer != options_.rasterizer || options.instruction_set != options_.instruction_set ||
        options.texel_fetch != options_.texel_fetch) {
        const std::optional<InstructionSet> set = choose_instruction_set(options);
        simd_ = set ? set->make_backend(state_, options.texel_fetch) : nullptr;
        options.rasterizer = set ? Rasterizer::kSimd : Rasterizer::kReference;
        options.instruction_set = set ? set->name : "reference";
    }
    options_ = std::move(options);
    hand_state_to_backend();
}

/// Chooses the backend that the options and the observer call for. The state must be up to date.
void Core::choose_backend() {
    reference_.report_pixels_to(reports_pixels_ ? observer_ : nullptr);
    backend_ = simd_ && !reports_pixels_ ? simd_.get() : &reference_;
    backend_->state_replaced(options_.texture_cache);
}

void Core::hand_state_to_backend() {
    if (!options_.texture_cache) {
        state_.texture_cache = {};
    }
    choose_backend();
    timer_.copy_caches();
    single_commands_ = observer_ != nullptr || options_.count_time;
}

void Core::report_pixels(bool on) {
    if (on != reports_pixels_) {
        backend_->finish();
        backend_->finish_texture_cache();
        reports_pixels_ = on;
        choose_backend();
    }
}

void Core::announce_new_state() {
    hand_state_to_backend();
    if (observer_ != nullptr) {
        observer_->on_state_replaced();
    }
}

const Vram& Core::finished_vram() {
    draw_first_triangle();
    backend_->finish();
    return state_.vram;
}

const State& Core::finished_state() {
    finished_vram();
    backend_->finish_texture_cache();
    return state_;
}

void Core::restore(const State& snapshot) {
    backend_->finish();
    if (&snapshot == &state_) {
        backend_->finish_texture_cache();
    }
    state_ = snapshot;
    announce_new_state();
}

void Core::power_on() {
    backend_->finish();
    std::construct_at(&state_);  // In place: a temporary would take a megabyte of stack.
    announce_new_state();
}

void Core::observe(Observer* observer) {
    backend_->finish();
    backend_->finish_texture_cache();
    observer_ = observer;
    reports_pixels_ = watches_pixels_ = observer != nullptr && observer->watches_pixels();
    hand_state_to_backend();
}

}  // namespace detail

Gpu::Gpu() : Gpu(Options{}) {}
Gpu::Gpu(const Options& options) : core_(std::make_unique<detail::Core>(options)) {}
Gpu::Gpu(const Gpu& other) : Gpu(other.core_->options()) { restore(other.state()); }
Gpu::Gpu(Gpu&& other) noexcept = default;
Gpu::~Gpu() = default;

Gpu& Gpu::operator=(const Gpu& other) {
    if (this == &other) {
        return *this;
    }
    if (core_) {
        core_->change_options(other.core_->options());
    } else {
        core_ = std::make_unique<detail::Core>(other.core_->options());
    }
    restore(other.state());
    return *this;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a change of rasterizer allocates.
Gpu& Gpu::operator=(Gpu&& other) noexcept {
    if (!core_ || !other.core_) {
        core_ = std::move(other.core_);
    } else if (this != &other) {
        *this = other;
        if (Observer* const observer = other.core_->observer()) {
            other.observe(nullptr);
            observe(observer);
        }
    }
    return *this;
}

void Gpu::write_gp0(std::uint32_t word) { core_->write_gp0({&word, 1}); }
void Gpu::write_gp0(std::span<const std::uint32_t> words) { core_->write_gp0(words); }
void Gpu::write_gp1(std::uint32_t word) { core_->write_gp1(word); }

std::uint32_t Gpu::read() {
    std::uint32_t word = 0;
    core_->read({&word, 1});
    return word;
}

void Gpu::read(std::span<std::uint32_t> words) { core_->read(words); }
std::uint32_t Gpu::status() const { return core_->status(std::nullopt); }
std::uint32_t Gpu::status(Beam beam) const { return core_->status(beam); }
ListResult Gpu::submit(const packets::DrawList& list) { return core_->submit(list); }
void Gpu::write_packet(std::uint32_t link, std::span<const std::uint32_t> words) { core_->write_packet(link, words); }
void Gpu::vblank() { core_->vblank(); }
void Gpu::set_odd_field(bool odd) { core_->set_odd_field(odd); }

bool Gpu::label(std::string_view text) {
    const State& state = core_->registers();
    if (text.size() > packets::kLongestLabel || state.partial.count > 0 || state.upload.remaining() > 0) {
        return false;
    }
    std::array<std::uint32_t, packets::label_length(packets::kLongestLabel)> words{};
    const std::size_t length = packets::label_length(text.size());
    for (std::size_t index = 0; index < length; ++index) {
        words[index] = packets::label_word(text, index);
    }
    write_gp0(std::span(words).first(length));
    return true;
}

void Gpu::count_time(bool on) {
    Options options = core_->options();
    options.count_time = on;
    core_->change_options(std::move(options));
}

DrawTime Gpu::time() const { return core_->registers().time; }
void Gpu::go_idle() { core_->go_idle(); }

void Gpu::use_texture_cache(bool on) {
    Options options = core_->options();
    options.texture_cache = on;
    core_->change_options(std::move(options));
}

const Vram& Gpu::vram() const { return core_->finished_vram(); }
const State& Gpu::state() const { return core_->finished_state(); }
const DrawRegisters& Gpu::draw_registers() const { return core_->registers().draw; }
const DisplayRegisters& Gpu::display_registers() const { return core_->registers().display; }
const TransferProgress& Gpu::download() const { return core_->registers().download; }
bool Gpu::odd_field() const { return core_->registers().odd_field; }

void Gpu::restore(const State& snapshot) { core_->restore(snapshot); }
void Gpu::power_on() { core_->power_on(); }
void Gpu::observe(Observer* observer) { core_->observe(observer); }
std::string_view Gpu::instruction_set() const { return core_->options().instruction_set; }

}  // namespace psx::gpu
