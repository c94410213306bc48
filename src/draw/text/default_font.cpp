#include "draw/text/face.hpp"

namespace osier::draw {

std::string_view default_font_bytes() {
    alignas(8) static const unsigned char bytes[] = {
#embed OSIER_DEFAULT_FONT
    };
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}

}  // namespace osier::draw
