#include "tests/world/routines/checker/picture/picture_inputs.hpp"

namespace psx::routines {

gte::ShortVector next_short_vector(Inputs& in) { return gte::narrow(next_vector(in)); }

gte::Angles next_angles(Inputs& in) { return {gte::Angle(in.next()), gte::Angle(in.next()), gte::Angle(in.next())}; }

gte::Matrix next_matrix(Inputs& in) {
    gte::Matrix matrix;
    for (auto& row : matrix.rows) {
        row = {in.next<std::int16_t>(), in.next<std::int16_t>(), in.next<std::int16_t>()};
    }
    return matrix;
}

world::PaddedColor next_color(Inputs& in) {
    return {in.next<std::uint8_t>(), in.next<std::uint8_t>(), in.next<std::uint8_t>()};
}

world::Camera next_camera(Inputs& in) {
    world::Camera camera;
    camera.view.rotation = next_matrix(in);
    camera.view.translation = next_vector(in);
    camera.params.projection = in.next();
    return camera;
}

void append(Numbers& to, const Numbers& more) { to.insert(to.end(), more.begin(), more.end()); }

Numbers numbers_of(const gte::Vector& vector) { return results(vector.x, vector.y, vector.z); }

Numbers numbers_of(const gte::Matrix& matrix) {
    Numbers numbers;
    for (const auto& row : matrix.rows) {
        append(numbers, results(row[0], row[1], row[2]));
    }
    return numbers;
}

SceneUnderTest::SceneUnderTest() { builder_->begin(*scene_); }

std::vector<Numbers> SceneUnderTest::packets_in(std::int32_t otz) const {
    const std::span<const std::uint32_t> memory = gpu::packets::draw_list(*scene_).memory;
    const auto is_packet = [](std::uint32_t link) {
        return link >= sizeof(world::Scene::table) && link != gpu::packets::kEndOfList;
    };
    std::vector<Numbers> packets;
    for (std::uint32_t link = memory[otz]; is_packet(link); link = memory[link / 4] & gpu::packets::kEndOfList) {
        const auto words = memory.subspan(link / 4 + 1, memory[link / 4] >> 24);
        packets.emplace_back(words.begin(), words.end());
    }
    return packets;
}

Numbers SceneUnderTest::counted(const std::vector<Numbers>& packets) {
    Numbers numbers = results(packets.size());
    for (const Numbers& packet : packets) {
        append(numbers, packet);
    }
    return numbers;
}

}  // namespace psx::routines
