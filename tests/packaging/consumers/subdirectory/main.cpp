// Lights a surface, and checks the color after a trip through a PNG.
#include <cstdio>

#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/gte/gte.hpp>

// A project that embeds psxworld sees none of its private headers.
#if __has_include("platform/files/file_io.hpp") || __has_include(<psxworld/platform/files/file_io.hpp>)
#error "a private header is visible"
#endif

int main() {
    psx::gte::Gte gte;
    gte.set_back_color({10, 20, 30});
    const psx::gte::Color light = gte.ncs({});
    const auto png = psx::golden::encode_png(psx::golden::Picture::filled(1, 1, {light.r, light.g, light.b}));
    const bool right = psx::golden::decode_png(png, "swatch").color(0, 0) == psx::golden::Rgba{10, 20, 30};
    std::printf("%d pixels wrong\n", right ? 0 : 1);
    return right ? 0 : 1;
}
