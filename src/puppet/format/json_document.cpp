#include "puppet/format/json_document.hpp"

#include <simdjson.h>

#include "assets/json_errors.hpp"
#include "osier/core/strings.hpp"
#include "osier/puppet/limits.hpp"

namespace osier::puppet::format {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::string_view json_spaces = " \t\r\n";
/// A node takes two levels: its object, and its list of children.
constexpr std::size_t deepest_json = 2 * limits::puppet_depth + 16;
constexpr std::size_t deepest_numbers = 4;

std::string_view without_spaces_after(std::string_view text) {
    return text.substr(0, text.find_last_not_of(json_spaces) + 1);
}

/// Any part of a document has its padding somewhere after it.
simdjson::padded_string_view as_padded(std::string_view text) {
    return simdjson::padded_string_view(text, text.size() + simdjson::SIMDJSON_PADDING);
}

void check_leaves(const Json& json, simdjson::dom::parser& parser) {
    for (const Json& child : json.children) check_leaves(child, parser);
    if (json.fingerprint || json.is_blank() || json.is_object() || !json.children.empty()) return;
    const simdjson::error_code error = parser.parse(json.text.data(), json.text.size(), false).error();
    if (error != simdjson::SUCCESS && error != simdjson::BIGINT_ERROR)
        throw Refusal{
            {ErrorCode::bad_file, formatted("the JSON is damaged in '{}': {}", json.key, json_problem(error))}};
}

void gather_numbers(ondemand::array list, std::size_t depth, Numbers& numbers) {
    const auto note_list = [&](std::size_t at, std::uint32_t length) {
        if (numbers.lengths.size() <= at) numbers.lengths.resize(at + 1);
        numbers.lengths[at].push_back(length);
    };
    if (depth == deepest_numbers) throw simdjson::simdjson_error(simdjson::DEPTH_ERROR);
    std::uint32_t length = 0;
    for (ondemand::value item : list) {
        ++length;
        switch (ondemand::json_type(item.type())) {
            case ondemand::json_type::number: {
                const double number = item.get_double();
                if (std::abs(number) > std::numeric_limits<float>::max())
                    throw simdjson::simdjson_error(simdjson::NUMBER_OUT_OF_RANGE);
                numbers.values.push_back(static_cast<float>(number));
                break;
            }
            case ondemand::json_type::array: gather_numbers(item.get_array(), depth + 1, numbers); break;
            case ondemand::json_type::boolean: numbers.values.push_back(item.get_bool().value() ? 1 : 0); break;
            case ondemand::json_type::string:
                if (!spells_nan(item.get_string())) throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
                numbers.values.push_back(std::numeric_limits<float>::quiet_NaN());
                break;
            default:
                if (!item.is_null().value()) throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
                note_list(depth + 1, 0);
        }
    }
    note_list(depth, length);
}

}  // namespace

bool spells_nan(std::string_view text) { return lower_ascii(text).contains("nan"); }

const Json* Json::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Json::key);
    return found == children.end() ? nullptr : &*found;
}

bool Json::has(std::string_view name) const {
    const Json* member = find(name);
    return member && !member->is_blank();
}

std::optional<std::vector<std::size_t>> Numbers::shape() const {
    std::vector<std::size_t> sizes;
    std::size_t items = 1;
    for (const std::vector<std::uint32_t>& level : lengths) {
        if (level.size() != items || std::ranges::adjacent_find(level, std::not_equal_to()) != level.end())
            return std::nullopt;
        sizes.push_back(level.front());
        items *= level.front();
    }
    return items == values.size() ? std::optional(sizes) : std::nullopt;
}

/// Passes over the text once, skipping the lists of numbers that are nearly all of it.
class JsonDocument::Splitter {
public:
    explicit Splitter(JsonDocument& document) : document_(document) {}

    void split_root() {
        Json& whole = document_.root;
        try {
            cursor_ = parser_.iterate(as_padded(whole.text));
            split_object(cursor_.get_object(), whole, 1);
            if (!cursor_.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
        } catch (const simdjson::simdjson_error& error) {
            throw Refusal{{ErrorCode::bad_file,
                           formatted("the JSON is cut short or damaged after byte {}: {}",
                                     reached_ ? reached_ - whole.text.data() : 0, json_problem(error.error()))}};
        }
    }

private:
    void split_object(ondemand::object object, Json& json, std::size_t depth) {
        for (ondemand::field field : object) {
            Json& member = document_.add_child(json);
            member.key = field.unescaped_key(true).value();
            split(field.value(), member, depth + 1);
        }
    }

    void split(ondemand::value value, Json& json, std::size_t depth) {
        if (depth > deepest_json)
            throw Refusal{{ErrorCode::over_limit,
                           formatted("the JSON nests deeper than the limit of {} nodes", limits::puppet_depth)}};
        const std::string_view token = value.raw_json_token();  // With the spaces after it.
        reached_ = token.data();
        if (token.starts_with('{')) {
            split_object(value.get_object(), json, depth);
        } else if (token.starts_with('[') && *std::to_address(token.end()) == '{') {
            for (ondemand::value item : value.get_array()) split(item, document_.add_child(json), depth + 1);
        } else {
            json.text = without_spaces_after(value.raw_json());
            return;
        }
        json.text = without_spaces_after({std::to_address(token.begin()), cursor_.current_location().value()});
    }

    JsonDocument& document_;
    ondemand::parser parser_;
    ondemand::document cursor_;
    const char* reached_ = nullptr;
};

JsonDocument::JsonDocument(std::string_view text) {
    if (text.size() > limits::text_file_bytes)
        throw Refusal{{ErrorCode::over_limit, "the JSON is over the limit of 256 MiB"}};
    padded_text_.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    padded_text_.append(text).append(simdjson::SIMDJSON_PADDING, ' ');
    root.text = std::string_view(padded_text_).substr(0, text.size());
    Splitter(*this).split_root();
}

Json& JsonDocument::add_child(Json& parent) {
    if (++values_ > limits::puppet_keys)
        throw Refusal{{ErrorCode::over_limit,
                       formatted("the JSON is over the limit of {} keys", with_thousands(limits::puppet_keys))}};
    return parent.children.emplace_back();
}

Json& JsonDocument::add_absent(Json& object, std::string_view key) {
    Json& member = add_child(object);
    member.key = key;
    return member;
}

void JsonDocument::check_unread() const {
    simdjson::dom::parser parser;
    check_leaves(root, parser);
}

struct NumberReader::Parser {
    ondemand::parser parser;
};

NumberReader::NumberReader() : parser_(std::make_unique<Parser>()) {}
NumberReader::~NumberReader() = default;

Result<Numbers> NumberReader::read(const Json& list) {
    Numbers numbers;
    if (list.is_blank()) return Numbers{.lengths = {{0}}};
    if (!list.is_list()) return fail(ErrorCode::bad_file, "must be a list");
    try {
        ondemand::document document = parser_->parser.iterate(as_padded(list.text));
        gather_numbers(document.get_array(), 0, numbers);
    } catch (const simdjson::simdjson_error&) {
        return fail(ErrorCode::bad_file, "must hold only finite numbers");
    }
    numbers.values.shrink_to_fit();
    return numbers;
}

}  // namespace osier::puppet::format
