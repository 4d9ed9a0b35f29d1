#include <psxworld/gte/software_gte.hpp>

#include <psxworld/gte/commands.hpp>

namespace psx::gte::detail {

constexpr std::array<CommandHandler, 64> kCommandHandlers = [] {
    std::array<CommandHandler, 64> handlers{};
    handlers.fill(execute_plainly);
    return handlers;
}();

}  // namespace psx::gte::detail
