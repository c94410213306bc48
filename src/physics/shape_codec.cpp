#include "osier/physics/shape.hpp"

namespace osier {
namespace physics {

constexpr auto words_of(Shape::Triangle) {
    using enum Shape::Triangle;
    return std::to_array<Word<Shape::Triangle>>(
        {{"equilateral", equilateral}, {"right", right}, {"isosceles", isosceles}});
}

}  // namespace physics

namespace {

using physics::Shape;
using enum Shape::Kind;
using Words = std::span<const Word<Shape::Kind>>;

constexpr auto flat_words = std::to_array<Word<Shape::Kind>>({{"quad", box},
                                                              {"circle", sphere},
                                                              {"capsule", capsule},
                                                              {"triangle", triangle},
                                                              {"polygon", polygon},
                                                              {"rect", box},
                                                              {"rectangle", box},
                                                              {"tri", triangle}});
constexpr auto deep_words = std::to_array<Word<Shape::Kind>>({{"cube", box},
                                                              {"sphere", sphere},
                                                              {"capsule", capsule},
                                                              {"cylinder", cylinder},
                                                              {"cone", cone},
                                                              {"tri_prism", prism},
                                                              {"triangular_pyramid", tetrahedron},
                                                              {"square_pyramid", pyramid},
                                                              {"convex_hull", hull},
                                                              {"trimesh", mesh},
                                                              {"box", box},
                                                              {"tri_pyr", tetrahedron},
                                                              {"sq_pyr", pyramid},
                                                              {"hull", hull}});

bool read_kind(const Value& word, Decoder& decoder, Words words, Shape& shape) {
    if (!word.text()) return decoder.reject(word, "the name of a kind of shape");
    const auto found =
        std::ranges::find_if(words, [&](const auto& known) { return same_word(known.text, *word.text()); });
    if (found != words.end()) return shape.kind = found->value, true;
    decoder.complain(word.position, formatted("there is no shape '{}' here{}", *word.text(),
                                              did_you_mean(*word.text(), words, &Word<Shape::Kind>::text)));
    return false;
}

void read_flat_size(Record& record, Shape& shape) {
    Vec2 size{1, 1};
    record.read({"size"}, size);
    if (record.read({"width"}, size.x)) size.y = size.x;
    record.read({"height"}, size.y);
    shape.size = {size.x, size.y, 1};
}

bool read_shape(const Value& value, Decoder& decoder, bool is_2d, Shape& output) {
    Record record(value, decoder, "a shape");
    Shape shape;
    const Value* kind = record.find({"type", "kind"});
    if (!record || (kind && !read_kind(*kind, decoder, is_2d ? Words(flat_words) : Words(deep_words), shape)))
        return false;
    switch (shape.kind) {
        case capsule:
        case cylinder:
        case cone:
            if (record.read({"height"}, shape.half_height)) shape.half_height /= 2;
            record.read({"half_height"}, shape.half_height);
            [[fallthrough]];
        case sphere: record.read({"radius"}, shape.radius); break;
        case hull: record.read({"points"}, shape.points); [[fallthrough]];
        case mesh: record.read({"source", "mesh", "trimesh"}, shape.mesh); break;
        case polygon: {
            std::vector<Vec2> points;
            record.read({"points"}, points);
            for (const Vec2 point : points) shape.points.push_back({point.x, point.y, 0});
            break;
        }
        case triangle: record.read({"triangle", "variant"}, shape.triangle); [[fallthrough]];
        default:
            if (is_2d)
                read_flat_size(record, shape);
            else
                record.read({"size"}, shape.size);
    }
    output = std::move(shape);
    return true;
}

Value write_shape(const Shape& shape, bool is_2d) {
    const Words words = is_2d ? Words(flat_words) : Words(deep_words);
    const auto word = std::ranges::find(words, shape.kind, &Word<Shape::Kind>::value);
    Map map{{"type", (word == words.end() ? words.begin() : word)->text}};
    const auto add = [&](const char* key, const auto& part) { map.push_back({key, encode(part)}); };
    switch (shape.kind) {
        case capsule:
        case cylinder:
        case cone: add("half_height", shape.half_height); [[fallthrough]];
        case sphere: add("radius", shape.radius); break;
        case hull: add("points", shape.points); [[fallthrough]];
        case mesh: add("source", shape.mesh); break;
        case polygon:
            add("points", std::vector(std::from_range, std::views::transform(shape.points, [](Vec3 point) {
                                          return Vec2{point.x, point.y};
                                      })));
            break;
        case triangle: add("triangle", shape.triangle); [[fallthrough]];
        default:
            if (is_2d)
                add("width", shape.size.x), add("height", shape.size.y);
            else
                add("size", shape.size);
    }
    return map;
}

}  // namespace

bool Codec<physics::Shape2D>::decode(const Value& value, Decoder& decoder, physics::Shape2D& output) {
    return read_shape(value, decoder, true, output);
}
Value Codec<physics::Shape2D>::encode(const physics::Shape2D& input) { return write_shape(input, true); }

bool Codec<physics::Shape3D>::decode(const Value& value, Decoder& decoder, physics::Shape3D& output) {
    if (!value.text()) return read_shape(value, decoder, false, output);
    output = {{.kind = mesh}};
    return osier::decode(value, decoder, output.mesh);
}
Value Codec<physics::Shape3D>::encode(const physics::Shape3D& input) { return write_shape(input, false); }

}  // namespace osier
