#include "osier/core/type_name.hpp"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace osier {

std::string short_name_of(const std::type_info& type) {
    std::string name = type.name();
#if __has_include(<cxxabi.h>)
    const std::unique_ptr<char, decltype(&std::free)> plain(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                            &std::free);
    if (plain) name = plain.get();
#endif
    name.resize(std::min(name.size(), name.find('<')));
    return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace osier
