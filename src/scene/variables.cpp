#include "scene/variables.hpp"

#include "osier/core/limits.hpp"

namespace osier {

void Variables::define(const std::string& name, const Value& value, Position where) {
    Measured measured = measure(value);
    measured.offset = where.offset;
    definitions_[name].push_back(std::move(measured));
}

Value Variables::expand(const Value& value) const { return measure(value).value; }

const Value* Variables::last(std::string_view name) const {
    const auto found = definitions_.find(name);
    return found == definitions_.end() ? nullptr : &found->second.back().value;
}

Variables::Measured Variables::measure(const Value& value) const {
    if (const auto* symbol = value.as<Symbol>(); symbol && symbol->kind == Symbol::Kind::variable) {
        const auto found = definitions_.find(symbol->text);
        if (found == definitions_.end()) {
            parser_.error(value.position,
                          formatted("the variable '${}' is not defined{}", symbol->text,
                                    hints_.spend() ? did_you_mean(symbol->text, std::views::keys(definitions_)) : ""));
            return {};
        }
        const auto after = std::ranges::upper_bound(found->second, value.position.offset, {}, &Measured::offset);
        return after == found->second.begin() ? *after : after[-1];
    }

    Measured result{value};
    const auto expand_in_place = [&](Value& item) {
        Measured inner = measure(item);
        result.depth = std::max(result.depth, inner.depth + 1);
        result.parts += inner.parts;
        item = std::move(inner.value);
    };
    if (const List* items = value.as<List>()) {
        List list = *items;
        std::ranges::for_each(list, expand_in_place);
        result.value = Value(std::move(list)).at(value.position);
    } else if (const Map* entries = value.as<Map>()) {
        Map map = *entries;
        std::ranges::for_each(map, expand_in_place, &Entry::value);
        result.value = Value(std::move(map)).at(value.position);
    }
    if (result.depth <= limits::value_depth && result.parts <= limits::value_parts) return result;
    parser_.error(value.position, formatted("with its variables, this value is over the limit of {} deep or {} parts",
                                            limits::value_depth, with_thousands(limits::value_parts)));
    return {};
}

}  // namespace osier
