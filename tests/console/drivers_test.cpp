#include "tests/support/catch.hpp"

#include <bit>
#include <random>

#include "platform/ps1/arithmetic.hpp"
#include "platform/ps1/protocol/reports.hpp"
#include "platform/ps1/protocol/sector_address.hpp"
#include "platform/ps1/read_queue.hpp"

namespace psx::ps1 {

TEST_CASE("the console's run-time arithmetic agrees with the host's") {
    std::mt19937_64 random(1);
    const auto any = [&random] {
        const std::uint64_t unused = random() % 64;
        return random() >> unused | 1;
    };
    for (int i = 0; i < 5000; ++i) {
        const std::uint64_t a = any() - i % 2;
        const std::uint64_t b = any();
        const auto signed_a = static_cast<std::int64_t>(i % 3 == 0 ? -a : a);
        const auto signed_b = static_cast<std::int64_t>(i % 5 == 0 ? -b : b);
        REQUIRE(divide(a, b) == a / b);
        REQUIRE(divide(signed_a, signed_b) == signed_a / signed_b);
        REQUIRE(leading_zeros(b) == std::countl_zero(b));
        REQUIRE(count_ones(static_cast<std::uint32_t>(a)) == std::popcount(static_cast<std::uint32_t>(a)));
    }
}

TEST_CASE("a sector's address is in BCD, two seconds on") {
    CHECK(address_of(0) == SectorAddress{0x00, 0x02, 0x00});
    CHECK(address_of((12 * 60 + 34) * 75 + 56 - 150) == SectorAddress{0x12, 0x34, 0x56});
    CHECK(sector_at({0x73, 0x59, 0x74}) == 74 * 60 * 75 - 151);
}

TEST_CASE("a digest changes with any one bit, and with any two mask bits") {
    const std::vector<std::uint32_t> words(64);
    const Digest original = Digest::of(words);
    for (std::size_t first = 0; first < 32 * words.size(); ++first) {
        std::vector<std::uint32_t> changed = words;
        changed[first / 32] ^= 1U << first % 32;
        REQUIRE(Digest::of(changed) != original);
        for (std::size_t second = first + 16; first % 16 == 15 && second < 32 * words.size(); second += 16) {
            changed[second / 32] ^= 1U << second % 32;
            REQUIRE(Digest::of(changed) != original);
            changed[second / 32] ^= 1U << second % 32;
        }
    }
}

TEST_CASE("the read queue fills every read from a drive that misses sectors") {
    std::mt19937 random(GENERATE(1, 2, 3));
    std::vector<std::uint8_t> disc(40 * kSectorBytes);
    std::ranges::generate(disc, [&random] { return static_cast<std::uint8_t>(random()); });

    ReadQueue queue;
    std::vector<std::vector<std::uint8_t>> buffers(ReadQueue::kCapacity);
    std::vector<std::uint32_t> positions;
    for (std::vector<std::uint8_t>& buffer : buffers) {
        buffer.resize(1 + random() % (5 * kSectorBytes));
        positions.push_back(static_cast<std::uint32_t>(random() % (disc.size() - buffer.size())));
        REQUIRE(queue.add(positions.back(), buffer));
    }
    CHECK_FALSE(queue.add(0, disc));

    std::uint32_t head = 0;
    while (const std::optional<std::uint32_t> wanted = queue.choose(head, nullptr)) {
        const std::uint32_t sector = *wanted + (random() % 4 == 0 ? 1 : 0);
        for (std::size_t left = queue.demand(sector); left != 0; --left) {
            const ReadQueue::Piece piece = queue.take(sector).value_or(ReadQueue::Piece());
            std::copy_n(&disc[sector * kSectorBytes + piece.skip], piece.into.size(), piece.into.data());
        }
        head = sector + 1;
    }
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        CHECK_FALSE(queue.is_open(buffers[i].data()));
        CHECK(std::equal(buffers[i].begin(), buffers[i].end(), &disc[positions[i]]));
    }
}

TEST_CASE("the read queue takes the nearest read, unless another is awaited or under way") {
    std::vector<std::uint8_t> far(2 * kSectorBytes);
    std::vector<std::uint8_t> near(2 * kSectorBytes);
    ReadQueue queue;
    queue.add(900 * kSectorBytes, far);
    queue.add(20 * kSectorBytes, near);
    CHECK(queue.choose(10, nullptr) == 20U);
    queue.take(20);
    CHECK(queue.choose(899, nullptr) == 21U);
    queue.hurry(far.data());
    CHECK(queue.choose(21, far.data()) == 900U);
}

}  // namespace psx::ps1
