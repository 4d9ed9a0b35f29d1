#include "tests/support/catch.hpp"

#include "tests/console/hazards.hpp"
#include "tests/console/needs.hpp"

namespace psx::console {
namespace {

/// What the scan says of some assembly, which the assembler is told to leave as it is.
std::string hazards_in(const std::string& assembly) {
    const test::TempDir folder;
    files::write_file(folder / "sample.s",
                      ".set noreorder\n.globl sample\n.type sample, @function\nsample:\n" + assembly + "\n.space 80\n");
    REQUIRE(test::run({"mipsel-linux-gnu-gcc", "-nostdlib", "-static", "-mno-abicalls", "-fno-pic", "-march=mips32r2",
                       "-Wl,-e0,--build-id=none,-Ttext=0x80010000", "-o", folder / "sample", folder / "sample.s"})
                .err.empty());
    std::string all;
    for (const std::string& hazard : find_hazards(disassemble(folder / "sample"))) {
        all += hazard;
    }
    return all;
}

}  // namespace

TEST_CASE("the hazard scan finds each broken rule", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    const auto [assembly, rule] = GENERATE(table<const char*, const char*>({
        {"mtc2 $2, $9; nop; cop2 0x28; mfc2 $2, $25", "80010000 in sample: a write to the GTE that is used too soon"},
        {"lwc2 $9, 0($4); nop; mfc2 $2, $9", "used too soon"},
        {"beq $4, $5, 1f; ctc2 $2, $9; nop; nop; nop; 1: nop; cop2 0x28; mfc2 $2, $25", "used too soon"},
        {"bne $4, $5, 1f; cop2 0x28; 1: mfc2 $2, $25", "80010004 in sample: a GTE command in a delay slot"},
        {"cop2 0x30; nop; nop; lwc2 $0, 0($4)", "overwritten"},
        {"cop2 0x30; bne $4, $5, 1f; nop; mfc2 $2, $14; 1: mtc2 $3, $0", "overwritten"},
        {"cop2 0x30; jr $31; nop", "overwritten"},
        {"mfc2 $2, $25; addu $3, $4, $2", "used in its delay slot"},
        {"b 1f; lw $2, 0($4); nop; 1: sw $2, 0($5)", "used in its delay slot"},
        {"clz $2, $4", "MIPS I"},
        {"mul $2, $4, $5", "MIPS I"},
        {"teq $2, $0", "MIPS I"},
        {"rotr $2, $4, 3", "MIPS I"},
        {"add.s $f0, $f2, $f4", "MIPS I"},
    }));
    CAPTURE(assembly);
    CHECK_THAT(hazards_in(assembly), Catch::Matchers::Predicate<std::string>([rule = rule](const std::string& found) {
                   return test::contains(found, rule);
               }));
}

TEST_CASE("the hazard scan passes code that keeps the rules", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    CHECK(hazards_in("lwc2 $0, 0($4); nop; nop; cop2 0x30; cop2 0x06; mfc2 $2, $24; nop; mtc2 $2, $0;"
                     "lwl $3, 3($4); lwr $3, 0($4); b 1f; lw $2, 0($4); addu $2, $2, $2; 1: jr $31; nop")
              .empty());
}

TEST_CASE("the console's programs have no hazard, and nothing beyond MIPS I's integers", "[unsanitized]") {
    if (!have_programs()) {
        return;
    }
    const std::string name = GENERATE("boot.elf", "chips.elf", "world.elf");
    const Listing listing = disassemble(program_path(name));
    REQUIRE(listing.instructions.size() > 500);
    CAPTURE(name);
    CHECK_THAT(find_hazards(listing), Catch::Matchers::Equals(std::vector<std::string>()));

    // One object from libgcc would make it mips32r2.
    CHECK(test::contains(test::run({"mipsel-linux-gnu-readelf", "-h", program_path(name)}).out, "o32, mips1\n"));
    for (const auto& [address, function] : listing.functions) {
        const bool soft_float =
            function.starts_with("__") && (test::contains(function, "sf") || test::contains(function, "df"));
        const bool heap =
            test::contains(function, "alloc(") || function.ends_with("alloc") || function.starts_with("operator new");
        if (soft_float || heap) {
            FAIL_CHECK(function);
        }
    }
}

}  // namespace psx::console
