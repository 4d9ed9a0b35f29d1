// From the game's bytecode to the script language. Whatever the bytes are, assemble() gives them back.
#pragma once

#include <string>

#include "tools/script/vocabulary.hpp"

namespace psx::script {

/// What the comments beside actions quote.
struct Glossary {
    world::OffsetList texts, place_names;
};

/// The lines that a source starts with.
std::string source_header(RuleSet rules);

/// From the `section` line on. What has the shape of a script, with ifs, is written so; the rest is written an
/// instruction to a line.
std::string disassemble(world::Bytes bytes, Section section, RuleSet rules, const Glossary& glossary = {});

}  // namespace psx::script
