// What people type, recordings, and the GPU's ports.
#include <cstring>

#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/golden/recordings/writer.hpp>
#include <psxworld/gpu/gpu.hpp>
#include "platform/runtime/scenario.hpp"
#include "tests/fuzz/targets.hpp"
#include "tools/gte/vectors.hpp"
#include "tools/script/assemble.hpp"
#include "tools/script/check.hpp"
#include "tools/script/disassemble.hpp"

namespace psx::fuzz {
namespace {

std::string_view text_of(Input input) { return {reinterpret_cast<const char*>(input.data()), input.size()}; }

constexpr std::array kScriptSections = {world::Section::kEventScripts, world::Section::kEntranceScripts,
                                        world::Section::kSpawnScripts, world::Section::kStationScripts};

/// The first byte chooses the section and the rules.
std::string disassembly_of(Input input) {
    const std::uint8_t choice = world::read_u8(input, 0);
    const world::Section section = kScriptSections[choice % kScriptSections.size()];
    const world::RuleSet rules = (choice & 4) != 0 ? world::RuleSet::kReference : world::RuleSet::kRetail;
    script::check(world::tail(input, 1), section, rules);
    return script::source_header(rules) + script::disassemble(world::tail(input, 1), section, rules);
}

void fuzz_bytecode(Input input) {
    const script::Assembly assembly = script::assemble(disassembly_of(input), "input");
    require(
        assembly.sections.size() == 1 && std::ranges::equal(assembly.sections.begin()->second, world::tail(input, 1)),
        "assembling undoes disassembling");
}

/// One script for each opcode, inside an if and an else.
Seeds bytecode_seeds() {
    Seeds seeds;
    for (std::uint8_t opcode = 2; opcode < 0x3C; ++opcode) {
        kit::Bytes seed = kit::from_hex(
            "00 08 00 00 00 00 00 00 00 01 FF 00 00 02 FF 05 00 04 FF 00 00 0A FF 00 00 02 FF 01 00 "
            "0B FF 00 00 08 FF 01 00 05 FF 00 00 0D FF 00 00 2B FF 01 00 05 FF 00 00 16 FF 00 00");
        seed[0] = opcode % 8;
        seed[13] = seed[33] = opcode;
        seeds.push_back(seed);
    }
    return seeds;
}

void fuzz_script(Input input) {
    const script::Assembly assembly = script::assemble(text_of(input), "input");
    for (const auto& [section, bytes] : assembly.sections) {
        script::check(bytes, section, assembly.rules);
    }
}

Seeds script_seeds() {
    Seeds seeds;
    for (const kit::Bytes& bytecode : bytecode_seeds()) {
        seeds.push_back(kit::from_text(disassembly_of(bytecode)));
    }
    return seeds;
}

void fuzz_scenario(Input input) {
    const std::array places = {runtime::NamedStart{"town", {}}};
    const runtime::Scenario scenario = runtime::parse_scenario(text_of(input), "input", places);
    scenario.pads.at(scenario.frames);
}

Seeds scenario_seeds() {
    return {kit::from_text(runtime::format_scenario({.about = "a seed", .frames = 60, .shots = {1, 60}}))};
}

void fuzz_vectors(Input input) {
    const std::filesystem::path path = scratch_folder() / "input.txt";
    files::write_file(path, input);
    for (const gte::VectorCase& vector_case : gte::read_vectors(path)) {
        gte::run_case(vector_case);
    }
}

Seeds vector_seeds() {
    return {kit::from_text(
        "# a seed\ncase one\nwrite 0 7FFF8000 32 1000 58 200\nop 180001\nexpect 63 0\nexpect-bits 8 FF 0\n")};
}

/// A drawing area, a fill, an upload, a copy, a shaded and textured quad, a polyline and a sprite.
constexpr std::array<std::uint32_t, 33> kSomeWords = {
    0xE3000000, 0xE400FC3F, 0x020000FF, 0,          0x00100010, 0xA0000000, 0x00010001, 0x00010002, 0x12345678,
    0x80000000, 0,          0x00080008, 0x00040004, 0x3E808080, 0x00000000, 0x00000000, 0x00FF0000, 0x00000020,
    0x00800020, 0x0000FF00, 0x00200000, 0x00002000, 0x000000FF, 0x00200020, 0x00002020, 0x48FFFFFF, 0x00000000,
    0x00100010, 0x55555555, 0x64808080, 0x00040004, 0x00000000, 0x00080008};

void fuzz_recording(Input input) {
    const std::filesystem::path path = scratch_folder() / "recording";
    files::write_file(path, input);
    golden::StepReader reader(path);
    // A few compressed bytes can hold any number of steps.
    for (int count = 0; count < 10'000; ++count) {
        const golden::Step* step = reader.next();
        if (step == nullptr) {
            break;
        }
        touch(std::as_bytes(step->words));
        touch(std::as_bytes(step->command));
    }
}

kit::Bytes recorded(const char* name, golden::DumpMagic magic = golden::DumpMagic::kStandard) {
    const auto writer = golden::create_recording(scratch_folder() / name, magic);
    writer->gp1(0x03000000);
    writer->start();
    writer->gp0(kSomeWords);
    writer->read(0);
    writer->vblank();
    writer->finish();
    return files::read_file(scratch_folder() / name, 1U << 20);
}

Seeds stream_seeds() {
    return {recorded("a.gpu"),
            kit::from_text(
                "# a seed\ncase one\ngp1 0\nexpect 1 2 0\nexpect-stat FF 0\nexpect-read 0\nignore 0 0 1 1\nframe\n")};
}

Seeds dump_seeds() {
    return {recorded("a.psxgpu"), recorded("a.psxgpu", golden::DumpMagic::kDuckStation), recorded("a.psxgpu.zst"),
            recorded("a.psxgpu.xz")};
}

/// Words for GP0, except that one whose top byte is FF makes the next a word for GP1, and FE reads GPUREAD.
void fuzz_gpu(Input input) {
    // A word or two can fill all of VRAM.
    constexpr std::size_t kMaxWords = 64;
    static std::array gpus = {gpu::Gpu({gpu::Rasterizer::kReference}), gpu::Gpu({gpu::Rasterizer::kSimd})};
    std::array<std::vector<std::uint32_t>, 2> replies;
    for (std::size_t i = 0; i < gpus.size(); ++i) {
        gpus[i].power_on();
        for (std::size_t at = 0; at + 4 <= std::min(input.size(), 4 * kMaxWords); at += 4) {
            const std::uint32_t word = world::read_u32(input, at);
            if (word >> 24 == 0xFF) {
                gpus[i].write_gp1(world::read_u32(input, at += 4));
            } else if (word >> 24 == 0xFE) {
                replies[i].push_back(gpus[i].read());
            } else {
                gpus[i].write_gp0(word);
            }
        }
        replies[i].push_back(gpus[i].status());
    }
    require(replies[0] == replies[1], "both rasterizers give the same replies");
    for (int y = 0; y < 512; ++y) {
        const auto row = gpus[0].vram().row(y);
        require(std::memcmp(row.data(), gpus[1].vram().row(y).data(), row.size_bytes()) == 0,
                "both rasterizers draw the same");
    }
}

Seeds gpu_seeds() {
    kit::Bytes bytes;
    for (const std::uint32_t word : kSomeWords) {
        kit::place_u32(bytes, bytes.size(), word);
    }
    return {bytes};
}

}  // namespace

std::vector<Target> tool_targets() {
    return {{"script", fuzz_script, script_seeds},
            {"bytecode", fuzz_bytecode, bytecode_seeds},
            {"scenario", fuzz_scenario, scenario_seeds},
            {"vectors", fuzz_vectors, vector_seeds},
            {"stream", fuzz_recording, stream_seeds},
            {"dump", fuzz_recording, dump_seeds},
            {"gpu", fuzz_gpu, gpu_seeds}};
}

}  // namespace psx::fuzz
