// The GTE with types. On the console each call is the few cop2 instructions that one would write by hand; anywhere
// else it drives the software model, with the same results.
//
//     gte::Gte gte;
//     gte.set_screen(160, 112, 320);
//     gte.set_rotation(gte::rot_matrix(angles));
//     gte.set_translation({0, 0, 1000});
//     gte.rtpt(a, b, c);
//     if (gte.nclip() > 0) {
//         gte.store_screen(triangle.point0, triangle.point1, triangle.point2);
//         pool.add(table, gte.avsz3(), triangle);
//     }
//
// The real chip runs beside the CPU and does not hold back a write to an input that it has yet to read. A call that
// returns a result waits for the chip. After a call that returns nothing, read or store a result before setting
// anything.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <psxworld/gte/registers.hpp>
#include <psxworld/gte/types.hpp>

#ifdef PSXWORLD_CONSOLE
#include <psxworld/gte/detail/cop2.hpp>
#else
#include <psxworld/gte/software_gte.hpp>
#endif

namespace psx::gte {

#ifdef PSXWORLD_CONSOLE
using Backend = detail::Cop2;
#else
using Backend = SoftwareGte;
#endif

/// What a register can be stored into: ScreenPoint, Color, std::uint32_t, or a point or color word of a GPU packet.
template <class T>
concept RegisterWord = sizeof(T) == 4 && std::alignment_of_v<T> == 4 && std::is_trivially_copyable_v<T>;

class Gte {
public:
    /// Starts as PsyQ's InitGeom leaves the chip.
    Gte() {
        set_screen(0, 0, 1000);
        set_depth_cue(-0x1062, 0x1400000);
        set_depth_scales(0x155, 0x100);
    }

    // Settings, which last until they are set again.

    void set_rotation(const Matrix& matrix) { set_matrix<Register::kRt11Rt12>(matrix); }
    void set_translation(const Vector& translation) { set_three<Register::kTrx>(translation); }
    /// Each row is the direction toward a light.
    void set_light_matrix(const Matrix& matrix) { set_matrix<Register::kL11L12>(matrix); }
    /// Each column is the color of a light.
    void set_color_matrix(const Matrix& matrix) { set_matrix<Register::kLr1Lr2>(matrix); }
    /// The ambient light.
    void set_back_color(Color color) { set_three<Register::kRbk>({color.r << 4, color.g << 4, color.b << 4}); }
    /// What depth cueing fades to.
    void set_far_color(Color color) { set_three<Register::kRfc>({color.r << 4, color.g << 4, color.b << 4}); }
    /// Sets the far color's three registers without scaling, for use as the target of intpl().
    void set_far_vector(const Vector& target) { set_three<Register::kRfc>(target); }
    /// The color that lighting multiplies, and the code byte of every resulting color.
    void set_color(Color color) { set<Register::kRgbc>(std::bit_cast<std::int32_t>(color)); }
    /// IR0, in 0..4096: the blend factor of depth cueing, intpl(), gpf() and gpl(). Projection overwrites it.
    void set_factor(std::int32_t factor) { set<Register::kIr0>(factor); }

    /// The screen's center in pixels, and the distance from the eye to the screen.
    void set_screen(std::int32_t center_x, std::int32_t center_y, std::int32_t distance) {
        set<Register::kOfx>(center_x << 16);
        set<Register::kOfy>(center_y << 16);
        set_projection_distance(distance);
    }
    void set_projection_distance(std::int32_t distance) { set<Register::kH>(distance); }

    /// Projection sets the factor to (dqa * 65536 * distance / depth + dqb) / 4096.
    void set_depth_cue(std::int32_t dqa, std::int32_t dqb) {
        set<Register::kDqa>(dqa);
        set<Register::kDqb>(dqb);
    }

    /// What avsz3() and avsz4() multiply the sum of depths by, in 4096ths. At first they give a quarter of the mean.
    void set_depth_scales(std::int32_t for_three, std::int32_t for_four) {
        set<Register::kZsf3>(for_three);
        set<Register::kZsf4>(for_four);
    }

    // Projection. Each point enters at the end of two queues: screen<0..2>() and depth<0..3>().

    /// Rotates, translates and projects a point. Its depth is then depth(), and its view position mac().
    ScreenPoint rtps(const ShortVector& v) {
        set_vector<0>(v);
        run<Opcode::kRtps>();
        return screen();
    }

    /// The same for three points, which become screen<0..2>() and depth<1..3>().
    void rtpt(const ShortVector& a, const ShortVector& b, const ShortVector& c) {
        set_vectors(a, b, c);
        run<Opcode::kRtpt>();
    }

    /// Twice the area of the last three points: positive if they run clockwise on the screen.
    std::int32_t nclip() {
        run<Opcode::kNclip>();
        return get<Register::kMac0>();
    }

    /// The same for points that were projected earlier.
    template <RegisterWord Point>
    std::int32_t nclip(Point a, Point b, Point c) {
        set<Register::kSxy0>(std::bit_cast<std::int32_t>(a));
        set<Register::kSxy1>(std::bit_cast<std::int32_t>(b));
        set<Register::kSxy2>(std::bit_cast<std::int32_t>(c));
        return nclip();
    }

    /// The ordering-table depth (OTZ, 0..65535) of the last three points.
    std::int32_t avsz3() {
        run<Opcode::kAvsz3>();
        return get<Register::kOtz>();
    }
    std::int32_t avsz3(std::int32_t a, std::int32_t b, std::int32_t c) {
        set_three<Register::kSz1>({a, b, c});
        return avsz3();
    }

    /// The same for the last four points.
    std::int32_t avsz4() {
        run<Opcode::kAvsz4>();
        return get<Register::kOtz>();
    }
    std::int32_t avsz4(std::int32_t a, std::int32_t b, std::int32_t c, std::int32_t d) {
        set<Register::kSz0>(a);
        set_three<Register::kSz1>({b, c, d});
        return avsz4();
    }

    // Vector arithmetic. Each returns mac(); ir() is the same, saturated to 16 bits.

    /// matrix * v + offset.
    template <MatrixOperand Mx, OffsetOperand Offset, Shift Sf = Shift::kFraction, Limit Lm = Limit::kSigned>
    Vector mvmva(const ShortVector& v) {
        set_vector<0>(v);
        backend_.command<mvmva_word(Mx, VectorOperand::kV0, Offset, Sf, Lm)>();
        return mac();
    }
    /// By the rotation matrix.
    Vector rotate(const ShortVector& v) { return mvmva<MatrixOperand::kRotation, OffsetOperand::kNone>(v); }
    /// By the rotation matrix and the translation (PsyQ's RotTrans).
    Vector transform(const ShortVector& v) { return mvmva<MatrixOperand::kRotation, OffsetOperand::kTranslation>(v); }

    /// The square of each component.
    template <Shift Sf = Shift::kFraction>
    Vector sqr(const ShortVector& v) {
        return run_on_ir<Opcode::kSqr, Sf>(v);
    }

    /// The cross product a x b. The chip takes `a` from the rotation's diagonal, so this overwrites the rotation.
    template <Shift Sf = Shift::kFraction>
    Vector op(const ShortVector& a, const ShortVector& b) {
        set<Register::kRt11Rt12>(a.x);
        set<Register::kRt22Rt23>(a.y);
        set<Register::kRt33>(a.z);
        return run_on_ir<Opcode::kOp, Sf>(b);
    }

    /// v * factor.
    template <Shift Sf = Shift::kFraction>
    Vector gpf(const ShortVector& v) {
        return run_on_ir<Opcode::kGpf, Sf>(v);
    }

    /// mac() + v * factor.
    template <Shift Sf = Shift::kFraction>
    Vector gpl(const ShortVector& v) {
        return run_on_ir<Opcode::kGpl, Sf>(v);
    }

    /// From v toward the far vector, by the factor.
    Vector intpl(const ShortVector& v) { return run_on_ir<Opcode::kIntpl, Shift::kFraction>(v); }

    // Lighting. The forms for three leave their results in color<0..2>().

    /// The light that falls on a surface with this normal.
    Color ncs(const ShortVector& normal) { return light<Opcode::kNcs>(normal); }
    void nct(const ShortVector& a, const ShortVector& b, const ShortVector& c) { light<Opcode::kNct>(a, b, c); }

    /// That light times the set color.
    Color nccs(const ShortVector& normal) { return light<Opcode::kNccs>(normal); }
    void ncct(const ShortVector& a, const ShortVector& b, const ShortVector& c) { light<Opcode::kNcct>(a, b, c); }

    /// That light times the set color, faded toward the far color by the factor.
    Color ncds(const ShortVector& normal) { return light<Opcode::kNcds>(normal); }
    void ncdt(const ShortVector& a, const ShortVector& b, const ShortVector& c) { light<Opcode::kNcdt>(a, b, c); }

    /// As nccs() and ncds(), from the three lights' intensities instead of a normal.
    Color cc(const ShortVector& intensities) { return shade<Opcode::kCc, Limit::kPositive>(intensities); }
    Color cdp(const ShortVector& intensities) { return shade<Opcode::kCdp, Limit::kPositive>(intensities); }

    /// As ncds(), from the red, green and blue of the light itself.
    Color dcpl(const ShortVector& rgb) { return shade<Opcode::kDcpl, Limit::kSigned>(rgb); }

    /// `from`, faded toward the far color by the factor. It becomes the set color.
    Color dpcs(Color from) {
        set_color(from);
        run<Opcode::kDpcs>();
        return color();
    }
    void dpct(Color a, Color b, Color c) {
        set_three<Register::kRgb0>(
            {std::bit_cast<std::int32_t>(a), std::bit_cast<std::int32_t>(b), std::bit_cast<std::int32_t>(c)});
        run<Opcode::kDpct>();
    }

    // Arrays. Each call gives what its command would give for each vector in turn, flags included, and on a PC it works
    // on several vectors at once. `results` needs room for all of them. The settings stay as they are, but the queues
    // and the other results of the chip are unspecified afterward.

    void rtps_all(std::span<const ShortVector> points, Projected* results) {
        run_on_all<Opcode::kRtps>(points, results, [this](const ShortVector& point) {
            return Projected{rtps(point), depth(), factor(), flags()};
        });
    }
    void ncs_all(std::span<const ShortVector> normals, Lit* results) { light_all<Opcode::kNcs>(normals, results); }
    void nccs_all(std::span<const ShortVector> normals, Lit* results) { light_all<Opcode::kNccs>(normals, results); }
    void ncds_all(std::span<const ShortVector> normals, Lit* results) { light_all<Opcode::kNcds>(normals, results); }

    // Results. The highest index, which is the default, is the newest.

    template <unsigned Index = 2, RegisterWord Point = ScreenPoint>
    Point screen() const {
        static_assert(Index < 3);
        return std::bit_cast<Point>(get<Register::kSxy0 + Index>());
    }
    /// In 0..65535.
    template <unsigned Index = 3>
    std::int32_t depth() const {
        static_assert(Index < 4);
        return get<Register::kSz0 + Index>();
    }
    template <unsigned Index = 2, RegisterWord Word = Color>
    Word color() const {
        static_assert(Index < 3);
        return std::bit_cast<Word>(get<Register::kRgb0 + Index>());
    }
    Vector mac() const { return {get<Register::kMac1>(), get<Register::kMac2>(), get<Register::kMac3>()}; }
    ShortVector ir() const { return narrow({get<Register::kIr1>(), get<Register::kIr2>(), get<Register::kIr3>()}); }
    std::int32_t factor() const { return get<Register::kIr0>(); }
    /// What the last command had to saturate: see gte::flag.
    std::uint32_t flags() const { return backend_.read<Register::kFlag>(); }

    // The same results, stored straight to memory.

    template <RegisterWord Point>
    void store_screen(Point& newest) const {
        backend_.store<Register::kSxy2>(&newest);
    }
    template <RegisterWord Point>
    void store_screen(Point& a, Point& b, Point& c) const {
        store_three<Register::kSxy0>(&a, &b, &c);
    }
    template <RegisterWord Word>
    void store_color(Word& newest) const {
        backend_.store<Register::kRgb2>(&newest);
    }
    template <RegisterWord First, RegisterWord Other>
    void store_colors(First& a, Other& b, Other& c) const {
        store_three<Register::kRgb0>(&a, &b, &c);
    }

    /// Direct access to the registers and command words. On a host this is the SoftwareGte, which can count clocks.
    Backend& backend() { return backend_; }
    const Backend& backend() const { return backend_; }

private:
    template <Register Reg>
    std::int32_t get() const {
        return static_cast<std::int32_t>(backend_.read<Reg>());
    }

    template <Register Reg>
    void set(std::int32_t value) {
        backend_.write<Reg>(static_cast<std::uint32_t>(value));
    }

    template <Register First>
    void set_three(const Vector& v) {
        set<First>(v.x);
        set<First + 1>(v.y);
        set<First + 2>(v.z);
    }

    template <Register First>
    void store_three(void* a, void* b, void* c) const {
        backend_.store<First>(a);
        backend_.store<First + 1>(b);
        backend_.store<First + 2>(c);
    }

    template <Register First>
    void set_matrix(const Matrix& matrix) {
        const auto words = std::bit_cast<std::array<std::int32_t, 5>>(matrix);
        set_three<First>({words[0], words[1], words[2]});
        set<First + 3>(words[3]);
        set<First + 4>(words[4]);
    }

    template <unsigned Index>
    void set_vector(const ShortVector& v) {
        const auto* bytes = reinterpret_cast<const std::byte*>(&v);
        backend_.load<Register::kVxy0 + 2 * Index>(bytes);
        backend_.load<Register::kVz0 + 2 * Index>(bytes + offsetof(ShortVector, z));
    }

    void set_vectors(const ShortVector& a, const ShortVector& b, const ShortVector& c) {
        set_vector<0>(a);
        set_vector<1>(b);
        set_vector<2>(c);
    }

    template <Opcode Op, Shift Sf = Shift::kFraction, Limit Lm = Limit::kSigned>
    void run() {
        backend_.command<command_word(Op, Sf, Lm)>();
    }

    template <Opcode Op, Shift Sf>
    Vector run_on_ir(const ShortVector& v) {
        set_three<Register::kIr1>(widen(v));
        run<Op, Sf>();
        return mac();
    }

    template <Opcode Op>
    Color light(const ShortVector& normal) {
        set_vector<0>(normal);
        run<Op, Shift::kFraction, Limit::kPositive>();
        return color();
    }

    template <Opcode Op>
    void light(const ShortVector& a, const ShortVector& b, const ShortVector& c) {
        set_vectors(a, b, c);
        run<Op, Shift::kFraction, Limit::kPositive>();
    }

    template <Opcode Op, Limit Lm>
    Color shade(const ShortVector& v) {
        set_three<Register::kIr1>(widen(v));
        run<Op, Shift::kFraction, Lm>();
        return color();
    }

    template <Opcode Op, class Result, class RunOne>
    void run_on_all(std::span<const ShortVector> vectors, Result* results, RunOne run_one) {
#ifndef PSXWORLD_CONSOLE
        if (backend_.try_array(Op, vectors, results)) {
            return;
        }
#endif
        for (const ShortVector& vector : vectors) {
            *results++ = run_one(vector);
        }
    }

    template <Opcode Op>
    void light_all(std::span<const ShortVector> normals, Lit* results) {
        run_on_all<Op>(normals, results, [this](const ShortVector& normal) { return Lit{light<Op>(normal), flags()}; });
    }

    [[no_unique_address]] Backend backend_;
};

}  // namespace psx::gte
