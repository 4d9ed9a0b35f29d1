// What the headers of release 0.1.0 declared: each function with its arguments and result, each struct with its members
// in order, each constant, and each enumerator with its value. Templates are used in program.cpp.
// This file compiles with that release, and must compile unchanged with every later one.
#include <initializer_list>
#include <type_traits>

#include <psxworld/c/golden/golden.h>
#include <psxworld/c/gpu.h>
#include <psxworld/c/gte.h>
#include <psxworld/c/result.h>
#include <psxworld/golden/pictures/compare.hpp>
#include <psxworld/golden/pictures/golden_file.hpp>
#include <psxworld/golden/pictures/picture.hpp>
#include <psxworld/golden/pictures/png.hpp>
#include <psxworld/golden/recordings/player.hpp>
#include <psxworld/golden/recordings/reader.hpp>
#include <psxworld/golden/recordings/recorder.hpp>
#include <psxworld/golden/recordings/steps.hpp>
#include <psxworld/golden/recordings/writer.hpp>
#include <psxworld/gpu/commands.hpp>
#include <psxworld/gpu/gpu.hpp>
#include <psxworld/gpu/observer.hpp>
#include <psxworld/gpu/packets/environments.hpp>
#include <psxworld/gpu/packets/fields.hpp>
#include <psxworld/gpu/packets/ordering_table.hpp>
#include <psxworld/gpu/packets/primitives.hpp>
#include <psxworld/gpu/packets/settings.hpp>
#include <psxworld/gpu/packets/transfers.hpp>
#include <psxworld/gpu/registers.hpp>
#include <psxworld/gpu/scan_out.hpp>
#include <psxworld/gpu/state.hpp>
#include <psxworld/gpu/vram.hpp>
#include <psxworld/gte/fixed.hpp>
#include <psxworld/gte/gte.hpp>
#include <psxworld/gte/matrix.hpp>
#include <psxworld/gte/registers.hpp>
#include <psxworld/gte/software_gte.hpp>
#include <psxworld/gte/trig.hpp>
#include <psxworld/gte/types.hpp>
#include <psxworld/platform/files/input_error.hpp>

template <class Type>
Type any();

template <class Expected, class Actual>
constexpr bool kGives = std::is_same_v<Expected, Actual> || std::is_convertible_v<Actual, Expected>;

/// True of any type. The check is that its argument compiles.
template <class>
constexpr bool kBuilds = true;

template <class Enum>
constexpr bool counts_from(long long value, std::initializer_list<Enum> enumerators) {
    for (const Enum enumerator : enumerators) {
        if (static_cast<long long>(enumerator) != value++) {
            return false;
        }
    }
    return true;
}

static_assert(counts_from(0,
                          {PSX_OK, PSX_ERROR_ARGUMENT, PSX_ERROR_TOO_SMALL, PSX_ERROR_SNAPSHOT, PSX_ERROR_CYCLE,
                           PSX_ERROR_BAD_LINK, PSX_ERROR_MEMORY, PSX_ERROR_FILE, PSX_ERROR_STATE, PSX_ERROR_GOLDEN}));
static_assert(kBuilds<psx_result>);
static_assert(kGives<const char*, decltype(psx_result_text(any<psx_result>()))>);
static_assert(kBuilds<psx_gpu>);
static_assert(counts_from(0, {PSX_RASTERIZER_SIMD, PSX_RASTERIZER_REFERENCE}));
static_assert(kBuilds<psx_rasterizer>);
static_assert(kGives<psx_result, decltype(psx_gpu_create(any<int>(), any<psx_gpu**>()))>);
static_assert(kGives<void, decltype(psx_gpu_destroy(any<psx_gpu*>()))>);
static_assert(kGives<void, decltype(psx_gpu_write_gp0(any<psx_gpu*>(), any<const uint32_t*>(), any<size_t>()))>);
static_assert(kGives<void, decltype(psx_gpu_write_gp1(any<psx_gpu*>(), any<uint32_t>()))>);
static_assert(kGives<void, decltype(psx_gpu_read(any<psx_gpu*>(), any<uint32_t*>(), any<size_t>()))>);
static_assert(kGives<uint32_t, decltype(psx_gpu_status(any<const psx_gpu*>()))>);
static_assert(kGives<void, decltype(psx_gpu_vblank(any<psx_gpu*>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_submit(any<psx_gpu*>(), any<const uint32_t*>(), any<size_t>(),
                                                         any<uint32_t>(), any<uint32_t*>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_copy_vram(any<const psx_gpu*>(), any<int>(), any<int>(), any<int>(),
                                                            any<int>(), any<uint16_t*>(), any<size_t>()))>);
static_assert(kBuilds<decltype(psx_display{.x = any<int>(),
                                           .y = any<int>(),
                                           .width = any<int>(),
                                           .height = any<int>(),
                                           .true_color = any<int>(),
                                           .enabled = any<int>()})>);
static_assert(kBuilds<decltype(psx_display{any<int>(), any<int>(), any<int>(), any<int>(), any<int>(), any<int>()})>);
static_assert(kBuilds<psx_display>);
static_assert(kGives<psx_display, decltype(psx_gpu_display(any<const psx_gpu*>()))>);
static_assert(counts_from(0, {PSX_RGB555, PSX_RGB565, PSX_XRGB8888, PSX_XBGR8888}));
static_assert(kBuilds<psx_pixel_format>);
static_assert(kBuilds<decltype(psx_framebuffer{.memory = any<void*>(),
                                               .size = any<size_t>(),
                                               .width = any<int>(),
                                               .height = any<int>(),
                                               .pitch = any<size_t>(),
                                               .format = any<int>()})>);
static_assert(
    kBuilds<decltype(psx_framebuffer{any<void*>(), any<size_t>(), any<int>(), any<int>(), any<size_t>(), any<int>()})>);
static_assert(kBuilds<psx_framebuffer>);
static_assert(
    kGives<psx_result, decltype(psx_gpu_scan_out(any<const psx_gpu*>(), any<const psx_framebuffer*>(), any<int>()))>);
static_assert(kGives<size_t, decltype(psx_gpu_snapshot_size())>);
static_assert(kGives<psx_result, decltype(psx_gpu_save(any<const psx_gpu*>(), any<void*>(), any<size_t>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_restore(any<psx_gpu*>(), any<const void*>(), any<size_t>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_start_recording(any<psx_gpu*>(), any<const char*>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_finish_recording(any<psx_gpu*>()))>);
static_assert(kGives<psx_result, decltype(psx_gpu_check_golden(any<psx_gpu*>(), any<const char*>()))>);
static_assert(kGives<const char*, decltype(psx_gpu_message(any<const psx_gpu*>()))>);
static_assert(kBuilds<psx_gte>);
static_assert(kGives<psx_gte*, decltype(psx_gte_create())>);
static_assert(kGives<void, decltype(psx_gte_destroy(any<psx_gte*>()))>);
static_assert(kGives<void, decltype(psx_gte_write(any<psx_gte*>(), any<unsigned int>(), any<uint32_t>()))>);
static_assert(kGives<uint32_t, decltype(psx_gte_read(any<const psx_gte*>(), any<unsigned int>()))>);
static_assert(kGives<void, decltype(psx_gte_execute(any<psx_gte*>(), any<uint32_t>()))>);
static_assert(kGives<size_t, decltype(psx_gte_snapshot_size())>);
static_assert(kGives<psx_result, decltype(psx_gte_save(any<const psx_gte*>(), any<void*>(), any<size_t>()))>);
static_assert(kGives<psx_result, decltype(psx_gte_restore(any<psx_gte*>(), any<const void*>(), any<size_t>()))>);

namespace psx::golden {
static_assert(kGives<std::uint32_t, decltype(any<const Rgba&>().word())>);
static_assert(
    kBuilds<decltype(Rgba{
        .r = any<std::uint8_t>(), .g = any<std::uint8_t>(), .b = any<std::uint8_t>(), .a = any<std::uint8_t>()})>);
static_assert(
    kBuilds<decltype(Rgba{any<std::uint8_t>(), any<std::uint8_t>(), any<std::uint8_t>(), any<std::uint8_t>()})>);
static_assert(counts_from(0, {PixelFormat::kHalfword, PixelFormat::kRgba}));
static_assert(
    kGives<Picture, decltype(Picture::from_halfwords(any<std::span<const std::uint16_t>>(), any<int>(), any<int>()))>);
static_assert(kGives<Picture, decltype(Picture::from_halfwords(any<std::span<const std::uint16_t>>(), any<int>(),
                                                               any<int>(), any<int>()))>);
static_assert(
    kGives<Picture, decltype(Picture::from_rgba(any<std::span<const std::uint8_t>>(), any<int>(), any<int>()))>);
static_assert(kGives<Picture, decltype(Picture::filled(any<int>(), any<int>()))>);
static_assert(kGives<Picture, decltype(Picture::filled(any<int>(), any<int>(), any<Rgba>()))>);
static_assert(kGives<std::uint32_t, decltype(any<const Picture&>().at(any<int>(), any<int>()))>);
static_assert(kGives<std::uint32_t&, decltype(any<Picture&>().at(any<int>(), any<int>()))>);
static_assert(kGives<Rgba, decltype(any<const Picture&>().color(any<int>(), any<int>()))>);
static_assert(kGives<std::uint64_t, decltype(any<const Picture&>().hash())>);
static_assert(kBuilds<decltype(Picture{.width = any<int>(),
                                       .height = any<int>(),
                                       .format = any<PixelFormat>(),
                                       .pixels = any<std::vector<std::uint32_t>>()})>);
static_assert(
    kBuilds<decltype(Picture{any<int>(), any<int>(), any<PixelFormat>(), any<std::vector<std::uint32_t>>()})>);
static_assert(kGives<bool, decltype(any<const Comparison&>().matches())>);
static_assert(kBuilds<decltype(Comparison{.same_size = any<bool>(),
                                          .count = any<std::int64_t>(),
                                          .left = any<int>(),
                                          .top = any<int>(),
                                          .right = any<int>(),
                                          .bottom = any<int>(),
                                          .first_x = any<int>(),
                                          .first_y = any<int>(),
                                          .summary = any<std::string>()})>);
static_assert(kBuilds<decltype(Comparison{any<bool>(), any<std::int64_t>(), any<int>(), any<int>(), any<int>(),
                                          any<int>(), any<int>(), any<int>(), any<std::string>()})>);
static_assert(kBuilds<decltype(PictureNames{.expected = any<std::string_view>(), .actual = any<std::string_view>()})>);
static_assert(kBuilds<decltype(PictureNames{any<std::string_view>(), any<std::string_view>()})>);
static_assert(kGives<Comparison, decltype(compare(any<const Picture&>(), any<const Picture&>()))>);
static_assert(
    kGives<Comparison, decltype(compare(any<const Picture&>(), any<const Picture&>(), any<const PictureNames&>()))>);
static_assert(kGives<Picture, decltype(difference_picture(any<const Picture&>(), any<const Picture&>()))>);
static_assert(kGives<std::string, decltype(describe_pixel(any<const Picture&>(), any<int>(), any<int>()))>);
static_assert(kBuilds<decltype(GoldenResult{.passed = any<bool>(), .message = any<std::string>()})>);
static_assert(kBuilds<decltype(GoldenResult{any<bool>(), any<std::string>()})>);
static_assert(
    kGives<GoldenResult, decltype(check_golden_file(any<const Picture&>(), any<const std::filesystem::path&>()))>);
static_assert(kGives<void, decltype(write_evidence(any<const std::filesystem::path&>(),
                                                   any<const std::optional<Picture>&>(), any<const Picture&>()))>);
static_assert(kGives<bool, decltype(is_evidence(any<const std::filesystem::path&>()))>);
static_assert(kGives<int, decltype(kMaxPngSide)>);
static_assert(kGives<Picture, decltype(read_png(any<const std::filesystem::path&>()))>);
static_assert(kGives<Picture, decltype(decode_png(any<std::span<const std::uint8_t>>(), any<const std::string&>()))>);
static_assert(kGives<void, decltype(write_png(any<const std::filesystem::path&>(), any<const Picture&>()))>);
static_assert(kGives<std::vector<std::uint8_t>, decltype(encode_png(any<const Picture&>()))>);
static_assert(counts_from(0, {Place::Unit::kLine, Place::Unit::kOffset}));
static_assert(kGives<Place, decltype(any<const Place&>().after(any<std::size_t>()))>);
static_assert(kGives<std::string, decltype(any<const Place&>().text())>);
static_assert(kBuilds<decltype(Place{.unit = any<Place::Unit>(), .number = any<std::uint64_t>()})>);
static_assert(kBuilds<decltype(Place{any<Place::Unit>(), any<std::uint64_t>()})>);
static_assert(counts_from(0, {Event::Kind::kGp0, Event::Kind::kGp1, Event::Kind::kRead, Event::Kind::kFrame,
                              Event::Kind::kSetUpBlank, Event::Kind::kStart, Event::Kind::kModel, Event::Kind::kNote,
                              Event::Kind::kCase, Event::Kind::kExpectPixel, Event::Kind::kExpectStatus,
                              Event::Kind::kExpectRead, Event::Kind::kIgnore}));
static_assert(kBuilds<decltype(Event{.kind = any<Event::Kind>(),
                                     .place = any<Place>(),
                                     .words = any<std::span<const std::uint32_t>>(),
                                     .text = any<std::string_view>()})>);
static_assert(kBuilds<decltype(Event{any<Event::Kind>(), any<Place>(), any<std::span<const std::uint32_t>>(),
                                     any<std::string_view>()})>);
static_assert(kGives<std::optional<Event>, decltype(any<Reader&>().next())>);
static_assert(kGives<bool, decltype(any<const Reader&>().from_duckstation())>);
static_assert(kGives<std::unique_ptr<Reader>, decltype(open_recording(any<const std::filesystem::path&>()))>);
static_assert(kGives<bool, decltype(named_as_recording(any<const std::filesystem::path&>()))>);
static_assert(kGives<bool, decltype(any<const Step&>().is_command())>);
static_assert(kGives<bool, decltype(any<const Step&>().is_expectation())>);
static_assert(kGives<std::string, decltype(any<const Step&>().where())>);
static_assert(kGives<std::int64_t, decltype(Step::frame)>);
static_assert(kGives<std::int64_t, decltype(Step::number)>);
static_assert(kGives<std::span<const std::uint32_t>, decltype(Step::command)>);
static_assert(kGives<std::size_t, decltype(StepReader::kMaxCommandWords)>);
static_assert(std::is_constructible_v<StepReader, const std::filesystem::path&>);
static_assert(kGives<const Step*, decltype(any<StepReader&>().next())>);
static_assert(kGives<std::int64_t, decltype(any<const StepReader&>().frames())>);
static_assert(kGives<const std::string&, decltype(any<const StepReader&>().warning())>);
static_assert(std::is_constructible_v<Player, const std::filesystem::path&>);
static_assert(std::is_constructible_v<Player, const std::filesystem::path&, const gpu::Options&>);
static_assert(kGives<bool, decltype(any<Player&>().run_frame())>);
static_assert(kGives<bool, decltype(any<Player&>().run_frames_until(any<std::int64_t>()))>);
static_assert(kGives<const Step*, decltype(any<Player&>().next())>);
static_assert(kGives<void, decltype(any<Player&>().run(any<const Step&>()))>);
static_assert(kGives<gpu::Gpu&, decltype(any<Player&>().gpu())>);
static_assert(kGives<const StepReader&, decltype(any<const Player&>().steps())>);
static_assert(kGives<Picture, decltype(vram_picture(any<const gpu::Vram&>()))>);
static_assert(kGives<Picture, decltype(display_picture(any<const gpu::Gpu&>()))>);
static_assert(counts_from(0, {DumpMagic::kStandard, DumpMagic::kDuckStation}));
static_assert(kGives<void, decltype(any<Writer&>().gp0(any<std::span<const std::uint32_t>>()))>);
static_assert(kGives<void, decltype(any<Writer&>().gp1(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<Writer&>().read(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<Writer&>().vblank())>);
static_assert(kGives<void, decltype(any<Writer&>().start())>);
static_assert(kGives<void, decltype(any<Writer&>().finish())>);
static_assert(kGives<std::unique_ptr<Writer>, decltype(create_recording(any<const std::filesystem::path&>()))>);
static_assert(
    kGives<std::unique_ptr<Writer>, decltype(create_recording(any<const std::filesystem::path&>(), any<DumpMagic>()))>);
static_assert(std::is_constructible_v<Recorder, gpu::Gpu&, const std::filesystem::path&>);
static_assert(std::is_constructible_v<Recorder, gpu::Gpu&, const std::filesystem::path&, DumpMagic>);
static_assert(kGives<void, decltype(any<Recorder&>().record_state())>);
static_assert(kGives<void, decltype(any<Recorder&>().finish())>);
}  // namespace psx::golden

namespace psx::gpu::packets {
static_assert(std::is_constructible_v<Point, std::int32_t, std::int32_t>);
static_assert(kGives<std::int16_t, decltype(Point::x)>);
static_assert(kGives<std::int16_t, decltype(Point::y)>);
static_assert(std::is_constructible_v<Size, std::int32_t, std::int32_t>);
static_assert(kGives<std::uint16_t, decltype(Size::width)>);
static_assert(kGives<std::uint16_t, decltype(Size::height)>);
static_assert(kBuilds<decltype(Area{.corner = any<Point>(), .size = any<Size>()})>);
static_assert(kBuilds<decltype(Area{any<Point>(), any<Size>()})>);
static_assert(std::is_constructible_v<Uv, std::int32_t, std::int32_t>);
static_assert(kGives<std::uint8_t, decltype(Uv::u)>);
static_assert(kGives<std::uint8_t, decltype(Uv::v)>);
static_assert(std::is_constructible_v<Color, std::int32_t, std::int32_t, std::int32_t>);
static_assert(kGives<std::uint8_t, decltype(Color::r)>);
static_assert(kGives<std::uint8_t, decltype(Color::g)>);
static_assert(kGives<std::uint8_t, decltype(Color::b)>);
static_assert(kGives<std::uint8_t, decltype(Color::ignored)>);
static_assert(kGives<Color, decltype(kNeutral)>);
static_assert(counts_from(0, {Style::kOpaque, Style::kRaw, Style::kSemiTransparent, Style::kRawSemiTransparent}));
static_assert(counts_from(0, {TextureDepth::k4Bit, TextureDepth::k8Bit, TextureDepth::k15Bit}));
static_assert(counts_from(0, {Blend::kAverage, Blend::kAdd, Blend::kSubtract, Blend::kAddQuarter}));
static_assert(kGives<TexturePage, decltype(TexturePage::at(any<Point>(), any<TextureDepth>()))>);
static_assert(kGives<TexturePage, decltype(TexturePage::at(any<Point>(), any<TextureDepth>(), any<Blend>()))>);
static_assert(kGives<TexturePage, decltype(any<const TexturePage&>().with(any<Blend>()))>);
static_assert(kBuilds<decltype(TexturePage{.bits = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(TexturePage{any<std::uint16_t>()})>);
static_assert(kGives<Clut, decltype(Clut::at(any<Point>()))>);
static_assert(kBuilds<decltype(Clut{.bits = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(Clut{any<std::uint16_t>()})>);
static_assert(kGives<std::uint32_t, decltype(kEndOfList)>);
static_assert(
    kBuilds<decltype(DrawList{.memory = any<std::span<const std::uint32_t>>(), .first_link = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(DrawList{any<std::span<const std::uint32_t>>(), any<std::uint32_t>()})>);
static_assert(
    kBuilds<decltype(DrawOptions{
        .dither = any<bool>(), .draw_to_display = any<bool>(), .flip_x = any<bool>(), .flip_y = any<bool>()})>);
static_assert(kBuilds<decltype(DrawOptions{any<bool>(), any<bool>(), any<bool>(), any<bool>()})>);
static_assert(std::is_constructible_v<DrawMode>);
static_assert(std::is_constructible_v<DrawMode, TexturePage, DrawOptions>);
static_assert(std::is_constructible_v<DrawMode, Blend>);
static_assert(std::is_constructible_v<DrawMode, Blend, DrawOptions>);
static_assert(kGives<std::uint32_t, decltype(DrawMode::word)>);
static_assert(std::is_constructible_v<TextureWindow, Uv, Size>);
static_assert(kGives<std::uint32_t, decltype(TextureWindow::word)>);
static_assert(std::is_constructible_v<DrawArea>);
static_assert(std::is_constructible_v<DrawArea, Area>);
static_assert(kGives<std::uint32_t, decltype(DrawArea::top_left)>);
static_assert(kGives<std::uint32_t, decltype(DrawArea::bottom_right)>);
static_assert(std::is_constructible_v<DrawOffset>);
static_assert(std::is_constructible_v<DrawOffset, Point>);
static_assert(kGives<std::uint32_t, decltype(DrawOffset::word)>);
static_assert(std::is_constructible_v<MaskSetting, bool, bool>);
static_assert(kGives<std::uint32_t, decltype(MaskSetting::word)>);
static_assert(std::is_constructible_v<DrawEnvironment, Area>);
static_assert(kGives<DrawArea, decltype(DrawEnvironment::area)>);
static_assert(kGives<DrawOffset, decltype(DrawEnvironment::offset)>);
static_assert(kGives<DrawMode, decltype(DrawEnvironment::mode)>);
static_assert(kGives<TextureWindow, decltype(DrawEnvironment::window)>);
static_assert(kGives<MaskSetting, decltype(DrawEnvironment::mask)>);
static_assert(counts_from(0, {VideoStandard::kNtsc, VideoStandard::kPal}));
static_assert(kGives<std::array<std::uint32_t, 5>, decltype(any<const DisplayEnvironment&>().words())>);
static_assert(kBuilds<decltype(DisplayEnvironment{
                  .area = any<Area>(), .standard = any<VideoStandard>(), .true_color = any<bool>()})>);
static_assert(kBuilds<decltype(DisplayEnvironment{any<Area>(), any<VideoStandard>(), any<bool>()})>);
static_assert(
    kBuilds<decltype(FlatTriangle{
        .color = any<CommandColor<32>>(), .point0 = any<Point>(), .point1 = any<Point>(), .point2 = any<Point>()})>);
static_assert(kBuilds<decltype(FlatTriangle{any<CommandColor<32>>(), any<Point>(), any<Point>(), any<Point>()})>);
static_assert(kBuilds<decltype(FlatQuad{.color = any<CommandColor<40>>(),
                                        .point0 = any<Point>(),
                                        .point1 = any<Point>(),
                                        .point2 = any<Point>(),
                                        .point3 = any<Point>()})>);
static_assert(
    kBuilds<decltype(FlatQuad{any<CommandColor<40>>(), any<Point>(), any<Point>(), any<Point>(), any<Point>()})>);
static_assert(kBuilds<decltype(TexturedTriangle{.color = any<CommandColor<36>>(),
                                                .point0 = any<Point>(),
                                                .uv0 = any<Uv>(),
                                                .clut = any<Clut>(),
                                                .point1 = any<Point>(),
                                                .uv1 = any<Uv>(),
                                                .page = any<TexturePage>(),
                                                .point2 = any<Point>(),
                                                .uv2 = any<Uv>(),
                                                .padding2 = any<std::uint16_t>()})>);
static_assert(
    kBuilds<decltype(TexturedTriangle{any<CommandColor<36>>(), any<Point>(), any<Uv>(), any<Clut>(), any<Point>(),
                                      any<Uv>(), any<TexturePage>(), any<Point>(), any<Uv>(), any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(TexturedQuad{.color = any<CommandColor<44>>(),
                                            .point0 = any<Point>(),
                                            .uv0 = any<Uv>(),
                                            .clut = any<Clut>(),
                                            .point1 = any<Point>(),
                                            .uv1 = any<Uv>(),
                                            .page = any<TexturePage>(),
                                            .point2 = any<Point>(),
                                            .uv2 = any<Uv>(),
                                            .padding2 = any<std::uint16_t>(),
                                            .point3 = any<Point>(),
                                            .uv3 = any<Uv>(),
                                            .padding3 = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(TexturedQuad{any<CommandColor<44>>(), any<Point>(), any<Uv>(), any<Clut>(), any<Point>(),
                                            any<Uv>(), any<TexturePage>(), any<Point>(), any<Uv>(),
                                            any<std::uint16_t>(), any<Point>(), any<Uv>(), any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(GouraudTriangle{.color0 = any<CommandColor<48>>(),
                                               .point0 = any<Point>(),
                                               .color1 = any<Color>(),
                                               .point1 = any<Point>(),
                                               .color2 = any<Color>(),
                                               .point2 = any<Point>()})>);
static_assert(kBuilds<decltype(GouraudTriangle{any<CommandColor<48>>(), any<Point>(), any<Color>(), any<Point>(),
                                               any<Color>(), any<Point>()})>);
static_assert(kBuilds<decltype(GouraudQuad{.color0 = any<CommandColor<56>>(),
                                           .point0 = any<Point>(),
                                           .color1 = any<Color>(),
                                           .point1 = any<Point>(),
                                           .color2 = any<Color>(),
                                           .point2 = any<Point>(),
                                           .color3 = any<Color>(),
                                           .point3 = any<Point>()})>);
static_assert(kBuilds<decltype(GouraudQuad{any<CommandColor<56>>(), any<Point>(), any<Color>(), any<Point>(),
                                           any<Color>(), any<Point>(), any<Color>(), any<Point>()})>);
static_assert(kBuilds<decltype(GouraudTexturedTriangle{.color0 = any<CommandColor<52>>(),
                                                       .point0 = any<Point>(),
                                                       .uv0 = any<Uv>(),
                                                       .clut = any<Clut>(),
                                                       .color1 = any<Color>(),
                                                       .point1 = any<Point>(),
                                                       .uv1 = any<Uv>(),
                                                       .page = any<TexturePage>(),
                                                       .color2 = any<Color>(),
                                                       .point2 = any<Point>(),
                                                       .uv2 = any<Uv>(),
                                                       .padding2 = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(GouraudTexturedTriangle{any<CommandColor<52>>(), any<Point>(), any<Uv>(), any<Clut>(),
                                                       any<Color>(), any<Point>(), any<Uv>(), any<TexturePage>(),
                                                       any<Color>(), any<Point>(), any<Uv>(), any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(GouraudTexturedQuad{.color0 = any<CommandColor<60>>(),
                                                   .point0 = any<Point>(),
                                                   .uv0 = any<Uv>(),
                                                   .clut = any<Clut>(),
                                                   .color1 = any<Color>(),
                                                   .point1 = any<Point>(),
                                                   .uv1 = any<Uv>(),
                                                   .page = any<TexturePage>(),
                                                   .color2 = any<Color>(),
                                                   .point2 = any<Point>(),
                                                   .uv2 = any<Uv>(),
                                                   .padding2 = any<std::uint16_t>(),
                                                   .color3 = any<Color>(),
                                                   .point3 = any<Point>(),
                                                   .uv3 = any<Uv>(),
                                                   .padding3 = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(GouraudTexturedQuad{any<CommandColor<60>>(), any<Point>(), any<Uv>(), any<Clut>(),
                                                   any<Color>(), any<Point>(), any<Uv>(), any<TexturePage>(),
                                                   any<Color>(), any<Point>(), any<Uv>(), any<std::uint16_t>(),
                                                   any<Color>(), any<Point>(), any<Uv>(), any<std::uint16_t>()})>);
static_assert(
    kBuilds<decltype(FlatLine{.color = any<CommandColor<64>>(), .point0 = any<Point>(), .point1 = any<Point>()})>);
static_assert(kBuilds<decltype(FlatLine{any<CommandColor<64>>(), any<Point>(), any<Point>()})>);
static_assert(
    kBuilds<decltype(GouraudLine{
        .color0 = any<CommandColor<80>>(), .point0 = any<Point>(), .color1 = any<Color>(), .point1 = any<Point>()})>);
static_assert(kBuilds<decltype(GouraudLine{any<CommandColor<80>>(), any<Point>(), any<Color>(), any<Point>()})>);
static_assert(kGives<std::uint32_t, decltype(kEndOfPolyline)>);
static_assert(kBuilds<decltype(ColoredPoint{.color = any<Color>(), .point = any<Point>()})>);
static_assert(kBuilds<decltype(ColoredPoint{any<Color>(), any<Point>()})>);
static_assert(kBuilds<decltype(Tile{.color = any<CommandColor<96>>(), .corner = any<Point>(), .size = any<Size>()})>);
static_assert(kBuilds<decltype(Tile{any<CommandColor<96>>(), any<Point>(), any<Size>()})>);
static_assert(kBuilds<decltype(Sprite{.color = any<CommandColor<100>>(),
                                      .corner = any<Point>(),
                                      .uv = any<Uv>(),
                                      .clut = any<Clut>(),
                                      .size = any<Size>()})>);
static_assert(kBuilds<decltype(Sprite{any<CommandColor<100>>(), any<Point>(), any<Uv>(), any<Clut>(), any<Size>()})>);
static_assert(kBuilds<Dot>);
static_assert(kBuilds<Tile8>);
static_assert(kBuilds<Tile16>);
static_assert(kBuilds<Sprite1>);
static_assert(kBuilds<Sprite8>);
static_assert(kBuilds<Sprite16>);
static_assert(kBuilds<decltype(Fill{.color = any<CommandColor<2>>(), .area = any<Area>()})>);
static_assert(kBuilds<decltype(Fill{any<CommandColor<2>>(), any<Area>()})>);
static_assert(kBuilds<decltype(Copy{
                  .command = any<std::uint32_t>(), .from = any<Point>(), .to = any<Point>(), .size = any<Size>()})>);
static_assert(kBuilds<decltype(Copy{any<std::uint32_t>(), any<Point>(), any<Point>(), any<Size>()})>);
static_assert(kBuilds<decltype(UploadHeader{.command = any<std::uint32_t>(), .area = any<Area>()})>);
static_assert(kBuilds<decltype(UploadHeader{any<std::uint32_t>(), any<Area>()})>);
static_assert(kBuilds<decltype(ReadBack{.command = any<std::uint32_t>(), .area = any<Area>()})>);
static_assert(kBuilds<decltype(ReadBack{any<std::uint32_t>(), any<Area>()})>);
static_assert(kBuilds<decltype(ClearCache{.command = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(ClearCache{any<std::uint32_t>()})>);
}  // namespace psx::gpu::packets

namespace psx::gpu {
static_assert(kGives<int, decltype(signed_11(any<std::uint32_t>()))>);
static_assert(kGives<int, decltype(any<const DrawMode&>().page_x())>);
static_assert(kGives<int, decltype(any<const DrawMode&>().page_y())>);
static_assert(kGives<packets::Blend, decltype(any<const DrawMode&>().blend())>);
static_assert(kGives<packets::TextureDepth, decltype(any<const DrawMode&>().depth())>);
static_assert(kGives<bool, decltype(any<const DrawMode&>().dither())>);
static_assert(kGives<bool, decltype(any<const DrawMode&>().draw_to_display())>);
static_assert(kGives<bool, decltype(any<const DrawMode&>().flip_x())>);
static_assert(kGives<bool, decltype(any<const DrawMode&>().flip_y())>);
static_assert(kBuilds<decltype(DrawMode{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(DrawMode{any<std::uint32_t>()})>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().mask_u())>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().mask_v())>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().offset_u())>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().offset_v())>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().u(any<int>()))>);
static_assert(kGives<int, decltype(any<const TextureWindow&>().v(any<int>()))>);
static_assert(kBuilds<decltype(TextureWindow{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(TextureWindow{any<std::uint32_t>()})>);
static_assert(kGives<int, decltype(any<const AreaCorner&>().x())>);
static_assert(kGives<int, decltype(any<const AreaCorner&>().y())>);
static_assert(kBuilds<decltype(AreaCorner{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(AreaCorner{any<std::uint32_t>()})>);
static_assert(kGives<int, decltype(any<const DrawOffset&>().x())>);
static_assert(kGives<int, decltype(any<const DrawOffset&>().y())>);
static_assert(kBuilds<decltype(DrawOffset{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(DrawOffset{any<std::uint32_t>()})>);
static_assert(kGives<bool, decltype(any<const MaskSetting&>().set())>);
static_assert(kGives<bool, decltype(any<const MaskSetting&>().check())>);
static_assert(kBuilds<decltype(MaskSetting{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(MaskSetting{any<std::uint32_t>()})>);
static_assert(kGives<std::array<std::uint32_t, 6>, decltype(any<const DrawRegisters&>().words())>);
static_assert(kBuilds<decltype(DrawRegisters{.mode = any<DrawMode>(),
                                             .window = any<TextureWindow>(),
                                             .top_left = any<AreaCorner>(),
                                             .bottom_right = any<AreaCorner>(),
                                             .offset = any<DrawOffset>(),
                                             .mask = any<MaskSetting>()})>);
static_assert(kBuilds<decltype(DrawRegisters{any<DrawMode>(), any<TextureWindow>(), any<AreaCorner>(),
                                             any<AreaCorner>(), any<DrawOffset>(), any<MaskSetting>()})>);
static_assert(kGives<int, decltype(any<const DisplayMode&>().clocks_per_pixel())>);
static_assert(kGives<bool, decltype(any<const DisplayMode&>().pal())>);
static_assert(kGives<bool, decltype(any<const DisplayMode&>().true_color())>);
static_assert(kGives<bool, decltype(any<const DisplayMode&>().interlaced())>);
static_assert(kGives<bool, decltype(any<const DisplayMode&>().double_height())>);
static_assert(kBuilds<decltype(DisplayMode{.bits = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(DisplayMode{any<std::uint32_t>()})>);
static_assert(kGives<int, decltype(any<const DisplayRegisters&>().start_x())>);
static_assert(kGives<int, decltype(any<const DisplayRegisters&>().start_y())>);
static_assert(kGives<std::array<std::uint32_t, 7>, decltype(any<const DisplayRegisters&>().words())>);
static_assert(kBuilds<decltype(DisplayRegisters{.enabled = any<bool>(),
                                                .dma_direction = any<std::uint32_t>(),
                                                .start = any<std::uint32_t>(),
                                                .horizontal_range = any<std::uint32_t>(),
                                                .vertical_range = any<std::uint32_t>(),
                                                .mode = any<DisplayMode>(),
                                                .allow_mode_bit_11 = any<bool>()})>);
static_assert(
    kBuilds<decltype(DisplayRegisters{any<bool>(), any<std::uint32_t>(), any<std::uint32_t>(), any<std::uint32_t>(),
                                      any<std::uint32_t>(), any<DisplayMode>(), any<bool>()})>);
static_assert(kBuilds<decltype(ObservedCommand{.words = any<std::span<const std::uint32_t>>(),
                                               .registers = any<const DrawRegisters&>(),
                                               .link = any<std::optional<std::uint32_t>>(),
                                               .continues_polyline = any<bool>()})>);
static_assert(kBuilds<decltype(ObservedCommand{any<std::span<const std::uint32_t>>(), any<const DrawRegisters&>(),
                                               any<std::optional<std::uint32_t>>(), any<bool>()})>);
static_assert(kGives<void, decltype(any<Observer&>().on_gp0(any<std::span<const std::uint32_t>>()))>);
static_assert(kGives<void, decltype(any<Observer&>().on_gp1(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<Observer&>().on_read(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<Observer&>().on_vblank())>);
static_assert(kGives<void, decltype(any<Observer&>().on_command(any<const ObservedCommand&>()))>);
static_assert(kGives<bool, decltype(any<const Observer&>().watches_pixels())>);
static_assert(kGives<void, decltype(any<Observer&>().on_pixel(any<int>(), any<int>(), any<std::uint16_t>(),
                                                              any<std::uint16_t>()))>);
static_assert(counts_from(0,
                          {CommandKind::kNothing, CommandKind::kClearCache, CommandKind::kFill, CommandKind::kInterrupt,
                           CommandKind::kPolygon, CommandKind::kLine, CommandKind::kRectangle, CommandKind::kCopy,
                           CommandKind::kUpload, CommandKind::kDownload, CommandKind::kSetting}));
static_assert(kGives<Opcode, decltype(Opcode::of(any<std::uint32_t>()))>);
static_assert(kGives<CommandKind, decltype(any<const Opcode&>().kind())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().semi_transparent())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().textured())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().raw_texture())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().gouraud())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().quad())>);
static_assert(kGives<bool, decltype(any<const Opcode&>().polyline())>);
static_assert(kGives<std::size_t, decltype(any<const Opcode&>().length())>);
static_assert(kBuilds<decltype(Opcode{.bits = any<std::uint8_t>()})>);
static_assert(kBuilds<decltype(Opcode{any<std::uint8_t>()})>);
static_assert(kGives<std::size_t, decltype(kLongestCommand)>);
static_assert(kGives<bool, decltype(ends_polyline(any<std::uint32_t>()))>);
static_assert(kGives<Vertex, decltype(Vertex::of(any<std::uint32_t>(), any<std::uint32_t>()))>);
static_assert(kGives<Vertex, decltype(Vertex::of(any<std::uint32_t>(), any<std::uint32_t>(), any<std::uint32_t>()))>);
static_assert(kBuilds<decltype(Vertex{.x = any<int>(),
                                      .y = any<int>(),
                                      .r = any<int>(),
                                      .g = any<int>(),
                                      .b = any<int>(),
                                      .u = any<int>(),
                                      .v = any<int>()})>);
static_assert(
    kBuilds<decltype(Vertex{any<int>(), any<int>(), any<int>(), any<int>(), any<int>(), any<int>(), any<int>()})>);
static_assert(kGives<PaletteAddress, decltype(PaletteAddress::of(any<std::uint32_t>()))>);
static_assert(kGives<int, decltype(any<const PaletteAddress&>().x())>);
static_assert(kGives<int, decltype(any<const PaletteAddress&>().y())>);
static_assert(kBuilds<decltype(PaletteAddress{.bits = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(PaletteAddress{any<std::uint16_t>()})>);
static_assert(kGives<Polygon, decltype(Polygon::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kBuilds<decltype(Polygon{.opcode = any<Opcode>(),
                                       .count = any<int>(),
                                       .vertices = any<std::array<Vertex, 4>>(),
                                       .palette = any<PaletteAddress>(),
                                       .page = any<DrawMode>()})>);
static_assert(kBuilds<decltype(Polygon{any<Opcode>(), any<int>(), any<std::array<Vertex, 4>>(), any<PaletteAddress>(),
                                       any<DrawMode>()})>);
static_assert(kGives<Line, decltype(Line::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kBuilds<decltype(Line{.opcode = any<Opcode>(), .from = any<Vertex>(), .to = any<Vertex>()})>);
static_assert(kBuilds<decltype(Line{any<Opcode>(), any<Vertex>(), any<Vertex>()})>);
static_assert(kGives<Rectangle, decltype(Rectangle::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kBuilds<decltype(Rectangle{.opcode = any<Opcode>(),
                                         .corner = any<Vertex>(),
                                         .width = any<int>(),
                                         .height = any<int>(),
                                         .palette = any<PaletteAddress>()})>);
static_assert(
    kBuilds<decltype(Rectangle{any<Opcode>(), any<Vertex>(), any<int>(), any<int>(), any<PaletteAddress>()})>);
static_assert(kGives<Transfer, decltype(Transfer::of(any<std::uint32_t>(), any<std::uint32_t>()))>);
static_assert(kGives<Transfer, decltype(Transfer::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kGives<std::size_t, decltype(any<const Transfer&>().words())>);
static_assert(kBuilds<decltype(Transfer{.x = any<int>(), .y = any<int>(), .width = any<int>(), .height = any<int>()})>);
static_assert(kBuilds<decltype(Transfer{any<int>(), any<int>(), any<int>(), any<int>()})>);
static_assert(kGives<Copy, decltype(Copy::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kBuilds<decltype(Copy{.from = any<Transfer>(), .to = any<Transfer>()})>);
static_assert(kBuilds<decltype(Copy{any<Transfer>(), any<Transfer>()})>);
static_assert(kGives<std::uint16_t, decltype(pixel_of(any<std::uint32_t>()))>);
static_assert(kGives<Fill, decltype(Fill::decode(any<std::span<const std::uint32_t>>()))>);
static_assert(kBuilds<decltype(Fill{.area = any<Transfer>(), .pixel = any<std::uint16_t>()})>);
static_assert(kBuilds<decltype(Fill{any<Transfer>(), any<std::uint16_t>()})>);
static_assert(kGives<int, decltype(kVramWidth)>);
static_assert(kGives<int, decltype(kVramHeight)>);
static_assert(kGives<std::uint16_t, decltype(kMaskBit)>);
static_assert(kGives<int, decltype(Vram::kPitch)>);
static_assert(kGives<std::uint16_t, decltype(any<const Vram&>().at(any<int>(), any<int>()))>);
static_assert(kGives<std::uint16_t&, decltype(any<Vram&>().at(any<int>(), any<int>()))>);
static_assert(kGives<std::span<const std::uint16_t, kVramWidth>, decltype(any<const Vram&>().row(any<int>()))>);
static_assert(kGives<std::span<std::uint16_t, kVramWidth>, decltype(any<Vram&>().row(any<int>()))>);
static_assert(kGives<bool, decltype(any<const PaletteCache&>().holds(any<PaletteAddress>(), any<int>()))>);
static_assert(
    kBuilds<decltype(PaletteCache{
        .address = any<PaletteAddress>(), .count = any<int>(), .colors = any<std::array<std::uint16_t, 256>>()})>);
static_assert(
    kBuilds<decltype(PaletteCache{any<PaletteAddress>(), any<int>(), any<std::array<std::uint16_t, 256>>()})>);
static_assert(kGives<int, decltype(any<const TransferProgress&>().remaining())>);
static_assert(kBuilds<decltype(TransferProgress{.area = any<Transfer>(), .done = any<int>()})>);
static_assert(kBuilds<decltype(TransferProgress{any<Transfer>(), any<int>()})>);
static_assert(kBuilds<decltype(PartialCommand{.words = any<std::array<std::uint32_t, kLongestCommand>>(),
                                              .count = any<std::size_t>(),
                                              .in_polyline = any<bool>()})>);
static_assert(kBuilds<decltype(PartialCommand{any<std::array<std::uint32_t, kLongestCommand>>(), any<std::size_t>(),
                                              any<bool>()})>);
static_assert(kBuilds<decltype(State{.vram = any<Vram>(),
                                     .draw = any<DrawRegisters>(),
                                     .display = any<DisplayRegisters>(),
                                     .palette = any<PaletteCache>(),
                                     .partial = any<PartialCommand>(),
                                     .upload = any<TransferProgress>(),
                                     .download = any<TransferProgress>(),
                                     .read_latch = any<std::uint32_t>(),
                                     .interrupt = any<bool>(),
                                     .odd_field = any<bool>()})>);
static_assert(kBuilds<decltype(State{any<Vram>(), any<DrawRegisters>(), any<DisplayRegisters>(), any<PaletteCache>(),
                                     any<PartialCommand>(), any<TransferProgress>(), any<TransferProgress>(),
                                     any<std::uint32_t>(), any<bool>(), any<bool>()})>);
static_assert(counts_from(0, {Rasterizer::kSimd, Rasterizer::kReference}));
static_assert(kGives<std::vector<std::string>, decltype(instruction_sets())>);
static_assert(counts_from(0, {TexelFetch::kMeasured, TexelFetch::kLoads, TexelFetch::kGathers}));
static_assert(
    kBuilds<decltype(Options{
        .rasterizer = any<Rasterizer>(), .instruction_set = any<std::string>(), .texel_fetch = any<TexelFetch>()})>);
static_assert(kBuilds<decltype(Options{any<Rasterizer>(), any<std::string>(), any<TexelFetch>()})>);
static_assert(counts_from(0, {ListResult::End::kFinished, ListResult::End::kCycle, ListResult::End::kBadLink}));
static_assert(kGives<bool, decltype(any<const ListResult&>().ok())>);
static_assert(kBuilds<decltype(ListResult{.end = any<ListResult::End>(), .link = any<std::uint32_t>()})>);
static_assert(kBuilds<decltype(ListResult{any<ListResult::End>(), any<std::uint32_t>()})>);
static_assert(std::is_constructible_v<Gpu>);
static_assert(std::is_constructible_v<Gpu, const Options&>);
static_assert(std::is_constructible_v<Gpu, const Gpu&>);
static_assert(std::is_constructible_v<Gpu, Gpu&&>);
static_assert(kGives<void, decltype(any<Gpu&>().write_gp0(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<Gpu&>().write_gp0(any<std::span<const std::uint32_t>>()))>);
static_assert(kGives<void, decltype(any<Gpu&>().write_gp1(any<std::uint32_t>()))>);
static_assert(kGives<std::uint32_t, decltype(any<Gpu&>().read())>);
static_assert(kGives<void, decltype(any<Gpu&>().read(any<std::span<std::uint32_t>>()))>);
static_assert(kGives<std::uint32_t, decltype(any<const Gpu&>().status())>);
static_assert(kGives<ListResult, decltype(any<Gpu&>().submit(any<const packets::DrawList&>()))>);
static_assert(kGives<void, decltype(any<Gpu&>().vblank())>);
static_assert(kGives<const Vram&, decltype(any<const Gpu&>().vram())>);
static_assert(kGives<const State&, decltype(any<const Gpu&>().state())>);
static_assert(kGives<const DrawRegisters&, decltype(any<const Gpu&>().draw_registers())>);
static_assert(kGives<const DisplayRegisters&, decltype(any<const Gpu&>().display_registers())>);
static_assert(kGives<void, decltype(any<Gpu&>().restore(any<const State&>()))>);
static_assert(kGives<void, decltype(any<Gpu&>().power_on())>);
static_assert(kGives<void, decltype(any<Gpu&>().observe(any<Observer*>()))>);
static_assert(kGives<std::string_view, decltype(any<const Gpu&>().instruction_set())>);
static_assert(kBuilds<decltype(DisplayArea{.x = any<int>(),
                                           .y = any<int>(),
                                           .width = any<int>(),
                                           .height = any<int>(),
                                           .true_color = any<bool>(),
                                           .enabled = any<bool>()})>);
static_assert(kBuilds<decltype(DisplayArea{any<int>(), any<int>(), any<int>(), any<int>(), any<bool>(), any<bool>()})>);
static_assert(kGives<DisplayArea, decltype(display_area(any<const DisplayRegisters&>()))>);
static_assert(kGives<DisplayArea, decltype(display_area(any<const Gpu&>()))>);
static_assert(counts_from(0, {PixelFormat::kRgb555, PixelFormat::kRgb565, PixelFormat::kXrgb8888,
                              PixelFormat::kXbgr8888}));
static_assert(kGives<std::size_t, decltype(bytes_per_pixel(any<PixelFormat>()))>);
static_assert(kBuilds<decltype(Framebuffer{.memory = any<std::span<std::byte>>(),
                                           .width = any<int>(),
                                           .height = any<int>(),
                                           .pitch = any<std::size_t>(),
                                           .format = any<PixelFormat>()})>);
static_assert(kBuilds<decltype(Framebuffer{any<std::span<std::byte>>(), any<int>(), any<int>(), any<std::size_t>(),
                                           any<PixelFormat>()})>);
static_assert(kGives<int, decltype(kScaleToFit)>);
static_assert(
    kGives<bool, decltype(scan_out(any<const Vram&>(), any<const DisplayArea&>(), any<const Framebuffer&>()))>);
static_assert(kGives<bool, decltype(scan_out(any<const Vram&>(), any<const DisplayArea&>(), any<const Framebuffer&>(),
                                             any<int>()))>);
static_assert(kGives<bool, decltype(scan_out(any<const Gpu&>(), any<const Framebuffer&>()))>);
static_assert(kGives<bool, decltype(scan_out(any<const Gpu&>(), any<const Framebuffer&>(), any<int>()))>);
}  // namespace psx::gpu

namespace psx::gte {
static_assert(kGives<std::int32_t, decltype(kOne)>);
static_assert(kGives<std::int32_t, decltype(Angle::kTurn)>);
static_assert(kGives<std::int32_t, decltype(Angle::kHalfTurn)>);
static_assert(kGives<std::int32_t, decltype(Angle::kQuarterTurn)>);
static_assert(std::is_constructible_v<Angle, std::int32_t>);
static_assert(kGives<std::int32_t, decltype(any<const Angle&>().units())>);
static_assert(kGives<std::int32_t, decltype(any<const Angle&>().signed_units())>);
static_assert(kGives<std::int32_t, decltype(turn(any<Angle>(), any<Angle>()))>);
static_assert(kBuilds<decltype(Angles{.x = any<Angle>(), .y = any<Angle>(), .z = any<Angle>()})>);
static_assert(kBuilds<decltype(Angles{any<Angle>(), any<Angle>(), any<Angle>()})>);
static_assert(kBuilds<decltype(ShortVector{.x = any<std::int16_t>(),
                                           .y = any<std::int16_t>(),
                                           .z = any<std::int16_t>(),
                                           .padding = any<std::int16_t>()})>);
static_assert(
    kBuilds<decltype(ShortVector{any<std::int16_t>(), any<std::int16_t>(), any<std::int16_t>(), any<std::int16_t>()})>);
static_assert(kBuilds<decltype(Vector{.x = any<std::int32_t>(), .y = any<std::int32_t>(), .z = any<std::int32_t>()})>);
static_assert(kBuilds<decltype(Vector{any<std::int32_t>(), any<std::int32_t>(), any<std::int32_t>()})>);
static_assert(kGives<Vector, decltype(widen(any<const ShortVector&>()))>);
static_assert(kGives<ShortVector, decltype(narrow(any<const Vector&>()))>);
static_assert(kBuilds<decltype(Matrix{.rows = any<std::array<std::array<std::int16_t, 3>, 3>>(),
                                      .padding = any<std::int16_t>()})>);
static_assert(kBuilds<decltype(Matrix{any<std::array<std::array<std::int16_t, 3>, 3>>(), any<std::int16_t>()})>);
static_assert(kGives<Matrix, decltype(kIdentity)>);
static_assert(kBuilds<decltype(ScreenPoint{.x = any<std::int16_t>(), .y = any<std::int16_t>()})>);
static_assert(kBuilds<decltype(ScreenPoint{any<std::int16_t>(), any<std::int16_t>()})>);
static_assert(
    kBuilds<decltype(Color{
        .r = any<std::uint8_t>(), .g = any<std::uint8_t>(), .b = any<std::uint8_t>(), .code = any<std::uint8_t>()})>);
static_assert(
    kBuilds<decltype(Color{any<std::uint8_t>(), any<std::uint8_t>(), any<std::uint8_t>(), any<std::uint8_t>()})>);
static_assert(kBuilds<Fixed>);
static_assert(kBuilds<ShortFixed>);
static_assert(kGives<unsigned int, decltype(kRegisterCount)>);
static_assert(counts_from(
    0, {Register::kVxy0,     Register::kVz0,    Register::kVxy1,     Register::kVz1,      Register::kVxy2,
        Register::kVz2,      Register::kRgbc,   Register::kOtz,      Register::kIr0,      Register::kIr1,
        Register::kIr2,      Register::kIr3,    Register::kSxy0,     Register::kSxy1,     Register::kSxy2,
        Register::kSxyp,     Register::kSz0,    Register::kSz1,      Register::kSz2,      Register::kSz3,
        Register::kRgb0,     Register::kRgb1,   Register::kRgb2,     Register::kRes1,     Register::kMac0,
        Register::kMac1,     Register::kMac2,   Register::kMac3,     Register::kIrgb,     Register::kOrgb,
        Register::kLzcs,     Register::kLzcr,   Register::kRt11Rt12, Register::kRt13Rt21, Register::kRt22Rt23,
        Register::kRt31Rt32, Register::kRt33,   Register::kTrx,      Register::kTry,      Register::kTrz,
        Register::kL11L12,   Register::kL13L21, Register::kL22L23,   Register::kL31L32,   Register::kL33,
        Register::kRbk,      Register::kGbk,    Register::kBbk,      Register::kLr1Lr2,   Register::kLr3Lg1,
        Register::kLg2Lg3,   Register::kLb1Lb2, Register::kLb3,      Register::kRfc,      Register::kGfc,
        Register::kBfc,      Register::kOfx,    Register::kOfy,      Register::kH,        Register::kDqa,
        Register::kDqb,      Register::kZsf3,   Register::kZsf4,     Register::kFlag}));
static_assert(kGives<unsigned int, decltype(number(any<Register>()))>);
static_assert(counts_from(1, {Opcode::kRtps}));
static_assert(counts_from(6, {Opcode::kNclip}));
static_assert(counts_from(12, {Opcode::kOp}));
static_assert(counts_from(16, {Opcode::kDpcs, Opcode::kIntpl, Opcode::kMvmva, Opcode::kNcds, Opcode::kCdp}));
static_assert(counts_from(22, {Opcode::kNcdt}));
static_assert(counts_from(27, {Opcode::kNccs, Opcode::kCc}));
static_assert(counts_from(30, {Opcode::kNcs}));
static_assert(counts_from(32, {Opcode::kNct}));
static_assert(counts_from(40, {Opcode::kSqr, Opcode::kDcpl, Opcode::kDpct}));
static_assert(counts_from(45, {Opcode::kAvsz3, Opcode::kAvsz4}));
static_assert(counts_from(48, {Opcode::kRtpt}));
static_assert(counts_from(61, {Opcode::kGpf, Opcode::kGpl, Opcode::kNcct}));
static_assert(counts_from(0, {Shift::kNone}));
static_assert(counts_from(524288, {Shift::kFraction}));
static_assert(counts_from(0, {Limit::kSigned}));
static_assert(counts_from(1024, {Limit::kPositive}));
static_assert(counts_from(0, {MatrixOperand::kRotation, MatrixOperand::kLight, MatrixOperand::kColor,
                              MatrixOperand::kGarbage}));
static_assert(counts_from(0, {VectorOperand::kV0, VectorOperand::kV1, VectorOperand::kV2, VectorOperand::kIr}));
static_assert(counts_from(0, {OffsetOperand::kTranslation, OffsetOperand::kBackColor, OffsetOperand::kFarColor,
                              OffsetOperand::kNone}));
static_assert(kGives<std::uint32_t, decltype(command_word(any<Opcode>()))>);
static_assert(kGives<std::uint32_t, decltype(command_word(any<Opcode>(), any<Shift>(), any<Limit>()))>);
static_assert(
    kGives<std::uint32_t, decltype(mvmva_word(any<MatrixOperand>(), any<VectorOperand>(), any<OffsetOperand>()))>);
static_assert(kGives<std::uint32_t, decltype(mvmva_word(any<MatrixOperand>(), any<VectorOperand>(),
                                                        any<OffsetOperand>(), any<Shift>(), any<Limit>()))>);
static_assert(kGives<std::uint32_t, decltype(any<const SoftwareGte&>().read(any<Register>()))>);
static_assert(kGives<void, decltype(any<SoftwareGte&>().write(any<Register>(), any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<SoftwareGte&>().execute(any<std::uint32_t>()))>);
static_assert(kGives<void, decltype(any<SoftwareGte&>().execute_reference(any<std::uint32_t>()))>);
static_assert(kBuilds<Backend>);
static_assert(std::is_constructible_v<Gte>);
static_assert(kGives<void, decltype(any<Gte&>().set_rotation(any<const Matrix&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_translation(any<const Vector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_light_matrix(any<const Matrix&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_color_matrix(any<const Matrix&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_back_color(any<Color>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_far_color(any<Color>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_far_vector(any<const Vector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_color(any<Color>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_factor(any<std::int32_t>()))>);
static_assert(
    kGives<void, decltype(any<Gte&>().set_screen(any<std::int32_t>(), any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_projection_distance(any<std::int32_t>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_depth_cue(any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<void, decltype(any<Gte&>().set_depth_scales(any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<ScreenPoint, decltype(any<Gte&>().rtps(any<const ShortVector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().rtpt(any<const ShortVector&>(), any<const ShortVector&>(),
                                                     any<const ShortVector&>()))>);
static_assert(kGives<std::int32_t, decltype(any<Gte&>().nclip())>);
static_assert(kGives<std::int32_t, decltype(any<Gte&>().avsz3())>);
static_assert(
    kGives<std::int32_t, decltype(any<Gte&>().avsz3(any<std::int32_t>(), any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<std::int32_t, decltype(any<Gte&>().avsz4())>);
static_assert(kGives<std::int32_t, decltype(any<Gte&>().avsz4(any<std::int32_t>(), any<std::int32_t>(),
                                                              any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<Vector, decltype(any<Gte&>().rotate(any<const ShortVector&>()))>);
static_assert(kGives<Vector, decltype(any<Gte&>().transform(any<const ShortVector&>()))>);
static_assert(kGives<Vector, decltype(any<Gte&>().intpl(any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().ncs(any<const ShortVector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().nct(any<const ShortVector&>(), any<const ShortVector&>(),
                                                    any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().nccs(any<const ShortVector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().ncct(any<const ShortVector&>(), any<const ShortVector&>(),
                                                     any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().ncds(any<const ShortVector&>()))>);
static_assert(kGives<void, decltype(any<Gte&>().ncdt(any<const ShortVector&>(), any<const ShortVector&>(),
                                                     any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().cc(any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().cdp(any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().dcpl(any<const ShortVector&>()))>);
static_assert(kGives<Color, decltype(any<Gte&>().dpcs(any<Color>()))>);
static_assert(kGives<void, decltype(any<Gte&>().dpct(any<Color>(), any<Color>(), any<Color>()))>);
static_assert(kGives<Vector, decltype(any<const Gte&>().mac())>);
static_assert(kGives<ShortVector, decltype(any<const Gte&>().ir())>);
static_assert(kGives<std::int32_t, decltype(any<const Gte&>().factor())>);
static_assert(kGives<std::uint32_t, decltype(any<const Gte&>().flags())>);
static_assert(kGives<Backend&, decltype(any<Gte&>().backend())>);
static_assert(kGives<const Backend&, decltype(any<const Gte&>().backend())>);
static_assert(kGives<std::int32_t, decltype(rsin(any<Angle>()))>);
static_assert(kGives<std::int32_t, decltype(rcos(any<Angle>()))>);
static_assert(kGives<std::int32_t, decltype(signed_ratan2(any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<Angle, decltype(ratan2(any<std::int32_t>(), any<std::int32_t>()))>);
static_assert(kGives<std::int32_t, decltype(square_root0(any<std::int32_t>()))>);
static_assert(kGives<Matrix, decltype(rot_matrix(any<const Angles&>()))>);
static_assert(kGives<Matrix, decltype(rot_matrix_yxz(any<const Angles&>()))>);
static_assert(kGives<Matrix, decltype(transpose(any<const Matrix&>()))>);
static_assert(kGives<Matrix, decltype(multiply(any<const Matrix&>(), any<const Matrix&>()))>);
static_assert(kGives<Vector, decltype(apply_matrix(any<const Matrix&>(), any<const ShortVector&>()))>);
static_assert(kGives<Vector, decltype(apply_matrix_lv(any<const Matrix&>(), any<const Vector&>()))>);
}  // namespace psx::gte

namespace psx::gte::flag {
static_assert(kGives<std::uint32_t, decltype(kIr0Saturated)>);
static_assert(kGives<std::uint32_t, decltype(kScreenYSaturated)>);
static_assert(kGives<std::uint32_t, decltype(kScreenXSaturated)>);
static_assert(kGives<std::uint32_t, decltype(kMac0Underflow)>);
static_assert(kGives<std::uint32_t, decltype(kMac0Overflow)>);
static_assert(kGives<std::uint32_t, decltype(kDivideOverflow)>);
static_assert(kGives<std::uint32_t, decltype(kDepthSaturated)>);
static_assert(kGives<std::uint32_t, decltype(kRedSaturated)>);
static_assert(kGives<std::uint32_t, decltype(kIr1Saturated)>);
static_assert(kGives<std::uint32_t, decltype(kMac1Underflow)>);
static_assert(kGives<std::uint32_t, decltype(kMac1Overflow)>);
static_assert(kGives<std::uint32_t, decltype(kError)>);
static_assert(kGives<std::uint32_t, decltype(kErrorSources)>);
}  // namespace psx::gte::flag

namespace psx::files {
static_assert(std::is_constructible_v<InputError, const std::string&, const std::string&, const std::string&>);
static_assert(std::is_constructible_v<InputError, const std::string&, const std::string&>);
static_assert(kGives<std::string, decltype(any<const InputError&>().file())>);
static_assert(kGives<std::string, decltype(any<const InputError&>().place())>);
static_assert(kGives<std::string, decltype(any<const InputError&>().cause())>);
}  // namespace psx::files
