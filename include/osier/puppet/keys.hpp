#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "osier/core/math.hpp"

namespace osier::puppet {

namespace format {
struct Json;
}

/// The JSON object that something was loaded from, or null. Saving takes from it all that has not been changed,
/// unknown keys included.
using AsRead = std::shared_ptr<const format::Json>;

/// The keys of a JSON object that is being loaded or saved. One declaration serves both.
class Keys {
public:
    /// A `std::vector<Vec2>` is written flat: x, y, x, y.
    using Field = std::variant<bool*, int*, std::uint32_t*, float*, std::string*, Vec2*, Vec3*, std::vector<float>*,
                               std::vector<Vec2>*, std::vector<std::uint16_t>*, std::vector<std::uint32_t>*>;

    virtual ~Keys() = default;

    /// Loading leaves `value` as it is if the key is absent or null, and fails if the key holds another type.
    template <class T>
    void key(std::string_view name, T& value) {
        field(name, &value);
    }
    /// An object inside this one.
    virtual void group(std::string_view name, const std::function<void(Keys&)>& describe) = 0;

private:
    virtual void field(std::string_view name, Field value) = 0;
};

}  // namespace osier::puppet
