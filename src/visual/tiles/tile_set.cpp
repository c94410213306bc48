#include "osier/text/parser.hpp"
#include "visual/module.hpp"
#include "visual/tiles/tiles.hpp"

namespace osier {
namespace {

class Reader {
public:
    explicit Reader(Assets& assets) : decoder_(assets) {}

    std::optional<TileSet> run(const Value& file) {
        Record record(file, decoder_, "a tile set");
        required(record, file, {"texture"}, set_.texture);
        if (required(record, file, {"tile_size"}, set_.tile_size) && !(set_.tile_size.x > 0 && set_.tile_size.y > 0))
            error(file.find("tile_size") ? file.find("tile_size")->position : file.position,
                  "'tile_size' takes a width and a height above 0");
        record.read({"columns"}, counts_.x);
        record.read({"rows"}, counts_.y);
        record.read({"margin"}, margin_);
        record.read({"spacing"}, spacing_);
        std::vector<Value> tiles;
        record.read({"tiles"}, tiles);
        for (const Value& tile : tiles) read_tile(tile);
        return failed_ ? std::nullopt : std::optional(std::move(set_));
    }

private:
    void error(Position where, std::string message) {
        failed_ = true;
        decoder_.assets().diagnostics().error(where, std::move(message));
    }

    bool required(Record& record, const Value& object, Record::Spellings key, auto& output) {
        if (record.read(key, output)) return true;
        error(object.position, formatted("this needs a good '{}'", *key.begin()));
        return false;
    }

    Vec4 region_at(Vec2 place, Position where) {
        const Vec2 corner = Vec2{margin_, margin_} + place * (set_.tile_size + Vec2{spacing_, spacing_});
        const Vec4 region{corner.x, corner.y, set_.tile_size.x, set_.tile_size.y};
        if ((counts_.x > 0 && place.x >= counts_.x) || (counts_.y > 0 && place.y >= counts_.y))
            decoder_.complain(where, "this tile is beyond the set's columns or rows");
        else if (set_.texture && !failed_ && !is_placeholder(*set_.texture) &&
                 draw::region_in(*set_.texture, region) != region)
            decoder_.complain(where, formatted("this tile is outside the texture, which is {}x{}",
                                               set_.texture->size.width, set_.texture->size.height));
        return region;
    }

    /// `{ circle = { radius = 9 offset = (0, 2) } }`, or the same as a CollisionShape2D has it.
    void read_shape(const Value& written, TileSet::Tile& tile) {
        const Map* outer = written.as<Map>();
        if (!outer) return void(decoder_.reject(written, "\"auto\", or a shape"));
        const Map* inner = outer->size() == 1 ? outer->front().value.as<Map>() : nullptr;
        Map keys;
        if (inner) keys.push_back({"type", outer->front().key});
        if (inner) keys.back().value.position = written.position;
        if (inner && outer->front().key == "triangle") keys.push_back({"triangle", "isosceles"});
        for (const Entry& entry : inner ? *inner : *outer) {
            if (entry.key == "offset")
                decode(entry.value, decoder_, tile.shape_offset);
            else
                keys.push_back(entry);
        }
        if (physics::Shape2D shape; decode(Value(std::move(keys)), decoder_, shape)) tile.shape = shape;
    }

    void read_tile(const Value& written) {
        Record record(written, decoder_, "a tile");
        int id = 0;
        Vec2 first;
        std::vector<Vec2> later;
        TileSet::Tile tile;
        record.read({"frames"}, later);
        record.read({"fps"}, tile.fps);
        record.read({"data"}, tile.data);
        record.read({"collision"}, tile.collides);
        record.read({"one_way"}, tile.is_one_way);
        if (const Value* shape = record.find({"collision_shape"}); shape && !shape->is_word("auto"))
            read_shape(*shape, tile);
        const bool has_id = required(record, written, {"id"}, id);
        if (!required(record, written, {"atlas"}, first) || !has_id) return;
        tile.frames.push_back(region_at(first, written.position));
        for (const Vec2 place : later) tile.frames.push_back(region_at(place, written.position));
        if (id < 0 || id > Tile::highest_id)
            error(written.position, formatted("a tile's id is from 0 to {}", with_thousands(Tile::highest_id)));
        else if (!set_.tiles.try_emplace(id, std::move(tile)).second)
            error(written.position, formatted("there is already a tile {}", id));
    }

    Decoder decoder_;
    TileSet set_;
    Vec2 counts_;
    float margin_ = 0, spacing_ = 0;
    bool failed_ = false;
};

}  // namespace

Result<std::shared_ptr<const TileSet>> load_tile_set(Assets& assets, const std::string& path) {
    const auto source = assets.read_text(path);
    if (!source) return fail(source);
    std::optional<TileSet> set = text::Parser(*source, assets.diagnostics(), text::Dialect::loose)
                                     .object_file()
                                     .and_then([&](const Value& file) { return Reader(assets).run(file); });
    if (!set) return assets.unusable(path);
    return std::make_shared<const TileSet>(std::move(*set));
}

}  // namespace osier
