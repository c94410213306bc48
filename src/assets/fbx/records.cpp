#include "assets/fbx/records.hpp"

#include "assets/importing.hpp"
#include "osier/core/strings.hpp"

namespace osier::fbx {

const Record& Record::operator[](std::string_view child) const {
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

void check_version(std::int64_t version) {
    if (version < 7000)
        refuse(formatted("this is FBX {}.{}, and only 7.0 and later are read; export it as FBX 2011 or later",
                         version / 1000, version / 100 % 10),
               ErrorCode::unsupported);
}

}  // namespace osier::fbx
