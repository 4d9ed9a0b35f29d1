// The demo world's characters, vehicles and landmarks.
#pragma once

#include "tools/demo/models/model_texture.hpp"
#include "tools/writers/chara.hpp"
#include "tools/writers/wmset.hpp"

namespace psx::demo {

/// chara.one.
writers::Bytes write_cast();
/// Sections 15 and 41.
void write_rigid_models(writers::Wmset& wmset);

/// A person's colors. The characters are the color letters of ModelTexture.
struct Outfit {
    int coat;  ///< 0xRRGGBB
    char hair, trousers, scarf;
    /// A space for none.
    char hat = ' ';
};

// These face -z.
writers::CharacterModel person(const Outfit& outfit);
writers::CharacterModel riding_bird();
writers::CharacterModel chick();
writers::CharacterModel airship();

// These face +x. A train's car runs from its origin along -x.
enum class CarBody : std::uint8_t { kSaloon, kVan, kPickup };
Model car(CarBody body, int paint);
Model locomotive(int length, int paint);
Model carriage(int paint);
Model steamer();
Model sailing_boat(Real size);

/// The Academy, which moves as the Garden does. It faces -x.
Model flying_school();
/// The Academy's propeller, which turns about the vertical.
Model propeller();
Model mill_tower();
/// The sails turn about z.
Model mill_sails();
Model gate();
Model light_beam();
Model giant_cactus();
Model hay_cart();

}  // namespace psx::demo
