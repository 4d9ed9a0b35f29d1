#include <psxworld/gpu/gpu.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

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

std::optional<InstructionSet> choose_instruction_set(const Options& options) {
    if (options.rasterizer == Rasterizer::kReference) {
        return std::nullopt;
    }
    const char* from_environment = std::getenv("PSXWORLD_SIMD");
    const bool named = !options.instruction_set.empty() || from_environment == nullptr;
    const std::string wanted = named ? options.instruction_set : from_environment;
    std::string offered;
    for (const InstructionSet& set : usable_instruction_sets()) {
        if (wanted.empty() || wanted == set.name) {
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

Core::Core(Options options) : options_(std::move(options)) {
    if (const std::optional<InstructionSet> set = choose_instruction_set(options_)) {
        options_.instruction_set = set->name;
        simd_ = set->make_backend(state_, options_.texel_fetch);
    } else {
        options_ = {Rasterizer::kReference, "reference"};
    }
    observe(nullptr);
}

const State& Core::finished_state() {
    backend_->finish();
    return state_;
}

void Core::restore(const State& snapshot) {
    backend_->finish();
    state_ = snapshot;
    backend_->state_replaced();
}

void Core::power_on() {
    backend_->finish();
    std::construct_at(&state_);  // In place: a temporary would take a megabyte of stack.
    backend_->state_replaced();
}

void Core::observe(Observer* observer) {
    const bool watches_pixels = observer != nullptr && observer->watches_pixels();
    backend_->finish();
    observer_ = observer;
    reference_.report_pixels_to(watches_pixels ? observer : nullptr);
    backend_ = simd_ && !watches_pixels ? simd_.get() : &reference_;
    backend_->state_replaced();
}

}  // namespace detail

Gpu::Gpu() : Gpu(Options{}) {}
Gpu::Gpu(const Options& options) : core_(std::make_unique<detail::Core>(options)) {}
Gpu::Gpu(const Gpu& other) : Gpu(other.core_->options()) { restore(other.state()); }
Gpu::Gpu(Gpu&& other) noexcept = default;
Gpu& Gpu::operator=(Gpu&& other) noexcept = default;
Gpu::~Gpu() = default;

Gpu& Gpu::operator=(const Gpu& other) {
    if (this != &other) {
        *this = Gpu(other);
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
std::uint32_t Gpu::status() const { return core_->status(); }
ListResult Gpu::submit(const packets::DrawList& list) { return core_->submit(list); }
void Gpu::vblank() { core_->vblank(); }

const Vram& Gpu::vram() const { return state().vram; }
const State& Gpu::state() const { return core_->finished_state(); }
const DrawRegisters& Gpu::draw_registers() const { return core_->registers().draw; }
const DisplayRegisters& Gpu::display_registers() const { return core_->registers().display; }

void Gpu::restore(const State& snapshot) { core_->restore(snapshot); }
void Gpu::power_on() { core_->power_on(); }
void Gpu::observe(Observer* observer) { core_->observe(observer); }
std::string_view Gpu::instruction_set() const { return core_->options().instruction_set; }

}  // namespace psx::gpu
