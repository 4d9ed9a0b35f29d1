// psxworld gte check.
#include "tests/support/catch.hpp"
#include "tests/support/harness.hpp"

#include <psxworld/gte/software_gte.hpp>
#include "platform/files/file_io.hpp"
#include "tools/gte/vectors.hpp"

namespace psx::test {
namespace {

Outcome check_vectors(std::string_view text) {
    const TempDir folder;
    files::write_file(folder / "cases.txt", text);
    return psxworld({"gte", "check", folder / "cases.txt"});
}

}  // namespace

TEST_CASE("gte check passes every vector from the console") {
    if (!have_shared()) {
        return;
    }
    const std::filesystem::path folder = shared_dir() / "hardware/gte";
    const Outcome outcome = psxworld({"gte", "check", folder / "vectors.txt", folder / "probes.txt"});
    CHECK(outcome.out == "1298 passed, 0 failed\n");
    CHECK(outcome.status == 0);
}

TEST_CASE("gte check passes the commands of real programs, as Mednafen ran them") {
    if (have_shared()) {
        CHECK(psxworld({"gte", "check", shared_dir() / "emulated/programs/gte.txt"}).out == "300 passed, 0 failed\n");
    }
}

TEST_CASE("the plain datapath alone passes every vector from the console") {
    if (!have_shared()) {
        return;
    }
    std::size_t cases = 0;
    for (const char* name : {"vectors.txt", "probes.txt"}) {
        for (const gte::VectorCase& vector_case : gte::read_vectors(shared_dir() / "hardware/gte" / name)) {
            gte::SoftwareGte chip;
            for (const gte::VectorStep& step : vector_case.steps) {
                if (step.kind == gte::VectorStep::Kind::kWrite) {
                    chip.write(step.reg, step.value);
                } else if (step.kind == gte::VectorStep::Kind::kCommand) {
                    chip.execute_reference(step.value);
                } else if ((chip.read(step.reg) & step.mask) != (step.value & step.mask)) {
                    FAIL(name << ", line " << step.line);
                }
            }
            ++cases;
        }
    }
    CHECK(cases == 1298);
}

TEST_CASE("gte check names the case, line and register that differ") {
    const Outcome outcome = check_vectors(
        "case right\nwrite 9 3\nop 28\nexpect 25 9\nexpect-bits 25 1 FF\n"
        "case wrong\nwrite 10 3\nop 28\nexpect 25 0 26 8\n"
        "case masked\nexpect-bits 9 10 10\n");
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, "line 9: wrong: register 26 (MAC2) is 00000009, expected 00000008\n"));
    CHECK(
        contains(outcome.out, "line 11: masked: register 9 (IR1) is 00000000, expected 00000010 in the bits 00000010"));
    CHECK(outcome.out.ends_with("1 passed, 2 failed\n"));
}

TEST_CASE("vector files read the same however they were typed or saved") {
    const std::string text = GENERATE(
        "\xEF\xBB\xBF"
        "case a\r\nwrite 9 b\r\nop 28\r\nexpect 25 79\r\n",
        "\n# A square\n\n  CASE a\n\tWrite  9   B \nOP 0x28 # SQR\nExpect 25 0X00000079",
        "case a\rwrite 9 b\rop 28\rexpect 25 79\r");
    CHECK(check_vectors(text).out == "1 passed, 0 failed\n");
}

TEST_CASE("a bad vector file gives status 2 with the file, the place and the cause") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, message] =
        GENERATE(Case{"", "there is no case in it"}, Case{"op 28\n", "line 1: \"op\" comes before the first"},
                 Case{"case\n", "line 1: the line ends where the case's name should be"},
                 Case{"case a\r\n\r\nwrite 9", "line 3: the line ends where a hex value"},
                 Case{"case a\nwrite 64 0\n", "line 2: \"64\" is not a register"},
                 Case{"case a\nwrite -1 0\n", "line 2: \"-1\" is not a register"},
                 Case{"case a\nexpect 9 100000000\n", "line 2: \"100000000\" is not a hex value"},
                 Case{"case a\nop 2000000\n", "line 2: \"2000000\" is not a hex command word"},
                 Case{"case a\nop 28 28\n", "line 2: \"28\" is one word too many"},
                 Case{"case a\n\x1B[2J\n", "line 2: \"?[2j\" is not case, write"},
                 Case{"case a\nwrite 9 3\nop 28\n", "case \"a\": it expects nothing"});
    const Outcome outcome = check_vectors(text);
    CAPTURE(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "cases.txt: " + message));
}

TEST_CASE("a missing or oversized vector file is refused") {
    const TempDir folder;
    CHECK(psxworld({"gte", "check", folder / "absent.txt"}).status == 2);
    files::write_file(folder / "huge.txt", "case a\nexpect 0 0\n#");
    std::filesystem::resize_file(folder / "huge.txt", (64 << 20) + 1);
    const Outcome outcome = psxworld({"gte", "check", folder / "huge.txt"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "huge.txt"));

    std::string lines = "case a\n";
    for (int mebibytes = 0; mebibytes < 64; ++mebibytes) {
        lines.append("expect 0 0 #").append(1 << 20, '-') += '\n';
    }
    CHECK(contains(check_vectors(lines).err, "line 65: the file is longer than the limit of 64 MiB"));
}

}  // namespace psx::test
