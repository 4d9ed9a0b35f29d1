#include "platform/runtime/budget.hpp"

#include <stdexcept>

#include "platform/files/text.hpp"
#include "platform/files/words.hpp"

namespace psx::runtime {

Budget parse_budget(std::string_view text) {
    constexpr std::int64_t kLargest = 1'000'000'000'000;
    std::string_view number = text.substr(0, text.find_last_not_of(' ') + 1);
    const bool in_percent = number.ends_with('%');
    number.remove_suffix(in_percent ? 1 : 0);
    const std::optional<std::int64_t> amount = files::parse_integer(number);
    if (!amount || *amount < 1 || *amount > kLargest) {
        throw std::invalid_argument(
            files::in_quotes(text) +
            " is not a budget: give CPU clocks, as in 450000, or a share of a field, as in 80%");
    }
    return {*amount, in_percent};
}

}  // namespace psx::runtime
