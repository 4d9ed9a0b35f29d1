// qsort, lsearch and bsearch. Each comparison is a call of the program, so each loop is cut at that point: a routine
// asks for one comparison, and another routine takes its result from V0.
#include "machine/kernel/routines.hpp"

namespace psx::machine::detail::kernel {
namespace {

/// The sort keeps a gap and two positions. The searches keep their key, and the range that is left.
enum SortLocal : std::uint32_t { kArray, kCount, kWidth, kComparator, kGap, kOuter, kInner };
enum SearchLocal : std::uint32_t { kKey = kGap, kFirst = kOuter };

std::uint32_t element(Call& call, std::uint32_t index) { return call.local(kArray) + index * call.local(kWidth); }
std::int32_t comparison(Call& call) { return static_cast<std::int32_t>(call.r(kV0)); }

std::uint32_t ask_to_compare(Call& call, std::uint32_t left, std::uint32_t right, Internal then) {
    call.r(kA0) = left;
    call.r(kA1) = right;
    call.call_program(call.local(kComparator), then);
    return 0;
}

/// The array, the count, the width and the comparator are arguments in a row.
void begin_with_array(Call& call, std::uint32_t first_argument) {
    std::array<std::uint32_t, 4> values{};
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        values[i] = call.argument(first_argument + i);
    }
    call.push_frame(call.r(kRa));
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        call.set_local(kArray + i, values[i]);
    }
}

std::uint32_t compare_across_gap(Call& call, std::uint32_t inner) {
    call.set_local(kInner, inner);
    return ask_to_compare(call, element(call, inner - call.local(kGap)), element(call, inner), kContinueSort);
}

/// Shell's sort, which needs neither recursion nor the heap. Equal elements may end in another order than Sony's.
std::uint32_t insert_next(Call& call) {
    std::uint32_t outer = call.local(kOuter) + 1;
    if (outer >= call.local(kCount)) {
        const std::uint32_t gap = call.local(kGap);
        if (gap <= 1) {
            call.pop_frame();
            return 0;
        }
        outer = gap / 3 + 1;
        call.set_local(kGap, outer);
    }
    call.set_local(kOuter, outer);
    return compare_across_gap(call, outer);
}

std::uint32_t begin_sort(Call& call) {
    begin_with_array(call, 0);
    const std::uint32_t count = call.local(kCount) >> 31 == 0 ? call.local(kCount) : 0;
    call.set_local(kCount, count);
    call.set_local(kGap, count);
    call.set_local(kOuter, count);
    return insert_next(call);
}

std::uint32_t continue_sort(Call& call) {
    if (comparison(call) <= 0) {
        return insert_next(call);
    }
    const std::uint32_t lower = call.local(kInner) - call.local(kGap);
    const std::uint32_t left = element(call, lower);
    const std::uint32_t right = element(call, call.local(kInner));
    for (std::uint32_t i = call.local(kWidth); i-- > 0;) {
        const std::uint8_t byte = call.byte(left + i);
        call.set_byte(left + i, call.byte(right + i));
        call.set_byte(right + i, byte);
    }
    return lower >= call.local(kGap) ? compare_across_gap(call, lower) : insert_next(call);
}

/// The range that is left runs from kFirst up to kCount.
template <Internal Search>
std::uint32_t candidate(Call& call) {
    const std::uint32_t first = call.local(kFirst);
    return Search == kContinueBinarySearch ? first + (call.local(kCount) - first) / 2 : first;
}

template <Internal Search>
std::uint32_t try_candidate(Call& call) {
    if (call.local(kFirst) >= call.local(kCount)) {
        call.pop_frame();
        return 0;
    }
    return ask_to_compare(call, call.local(kKey), element(call, candidate<Search>(call)), Search);
}

template <Internal Search>
std::uint32_t begin_search(Call& call) {
    begin_with_array(call, 1);
    call.set_local(kKey, call.r(kA0));
    call.set_local(kFirst, 0);
    return try_candidate<Search>(call);
}

template <Internal Search>
std::uint32_t continue_search(Call& call) {
    const std::uint32_t tried = candidate<Search>(call);
    if (comparison(call) == 0) {
        const std::uint32_t found = element(call, tried);
        call.pop_frame();
        return found;
    }
    if (Search == kContinueBinarySearch && comparison(call) < 0) {
        call.set_local(kCount, tried);
    } else {
        call.set_local(kFirst, tried + 1);
    }
    return try_candidate<Search>(call);
}

}  // namespace

Routines sorting_routines() {
    return {
        {kA + 0x31, "qsort", begin_sort},
        {kContinueSort, "qsort", continue_sort},
        {kA + 0x35, "lsearch", begin_search<kContinueLinearSearch>},
        {kContinueLinearSearch, "lsearch", continue_search<kContinueLinearSearch>},
        {kA + 0x36, "bsearch", begin_search<kContinueBinarySearch>},
        {kContinueBinarySearch, "bsearch", continue_search<kContinueBinarySearch>},
    };
}

}  // namespace psx::machine::detail::kernel
