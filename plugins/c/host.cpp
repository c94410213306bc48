#include <execinfo.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include "host.hpp"
#include "osier/core/os.hpp"
#include "osier/core/private_library.hpp"
#include "osier/core/strings.hpp"
#include "script/c/sdk/osier_link.h"
#include "source_lines.hpp"

namespace osier::host::c {
namespace {

struct Program {
    std::string path, image;  ///< Of its library.
};

struct Host {
    explicit Host(const OsierSetup& given) : setup(given), node_get(find("Node.get")), scene_self(find("Scene.self")) {}

    [[nodiscard]] static bool is_open() { return true; }
    [[nodiscard]] std::int32_t find(const char* name) const { return setup.api->find(setup.caller, name); }

    [[nodiscard]] std::unique_ptr<Program> compile(const OsierSource& source) const {
        Result<std::string> image = os::read_file(source.built);
        if (image) return std::make_unique<Program>(source.built, std::move(*image));
        const std::string message = image.error().text();
        const OsierFault fault{message.c_str()};
        setup.api->fail(setup.caller, &fault);
        return nullptr;
    }

    const OsierSetup& setup;
    std::int32_t node_get, scene_self;
};

OsierValue copy_of(const OsierValue& value, Arena& arena) {
    if (value.kind == OSIER_STRING) return arena.text(text_of(value));
    if (value.kind != OSIER_LIST && value.kind != OSIER_MAP) return value;
    std::vector<OsierValue> items;
    for (const OsierValue& item : items_of(value)) items.push_back(copy_of(item, arena));
    return arena.hold(static_cast<OsierKind>(value.kind), std::move(items));
}

class Script : OsierLink {
public:
    Script(const Host& host, const Program& program, OsierCaller* by)
        : OsierLink{.api = host.setup.api,
                    .caller = by,
                    .note_stack = [](OsierLink* link) { of(link).remember_stack(); },
                    .fail = [](OsierLink* link, const char* message) { of(link).report(message); },
                    .allocate = [](OsierLink* link, std::size_t bytes) -> void* {
                        return of(link).lent_.blocks.emplace_back(bytes).data();
                    },
                    .borrow = [](OsierLink* link, OsierValue* value) { of(link).lend(*value); },
                    .keep = [](OsierLink* link, const OsierValue* value) { return of(link).keep_copy(*value); },
                    .forget = [](OsierLink* link, const OsierValue* kept) { of(link).kept_.erase(kept); }},
          host_(host),
          program_(program) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() {
        if (exports_) exports_->stop();
    }

    std::uint32_t load() {
        Result<os::PrivateLibrary> library = os::PrivateLibrary::load(program_.image);
        if (!library) return report("it cannot be loaded: " + library.error().message), 0;
        library_ = std::move(*library);
        exports_ = static_cast<const OsierLibrary*>(library_.find("osier_library"));
        const auto entry = reinterpret_cast<int (*)(int, char**)>(library_.find("main"));
        if (!exports_) return report("a script must include rustic.h, or in C++ rustic.hpp"), 0;
        if (!entry) return report("a script needs a `main`, which returns `rustic_run` of its hooks"), 0;
        if (OsierValue self{}; api->call(caller, host_.scene_self, nullptr, 0, &self) && self.kind == OSIER_NODE) {
            if (const OsierValue id = id_of(self); id.kind == OSIER_STRING) own_id_ = text_of(id);
            own_id = own_id_.c_str();
            own_node = self.node;
        }
        const Entry entered(*this);
        return exports_->start(this, entry);
    }

    void run(std::uint32_t hook, double dt) {
        const Entry entered(*this);
        exports_->run(hook, dt);
    }

    bool call(const char* name, std::span<const OsierValue> arguments, OsierValue& result) {
        const Entry entered(*this);
        return exports_ && exports_->call(name, arguments.data(), arguments.size(), &result);
    }

    void invoke(std::uint64_t token, std::span<const OsierValue> arguments, OsierValue* result) {
        const Entry entered(*this);
        exports_->invoke(token, arguments.data(), arguments.size(), result);
    }

    void drop(std::uint64_t token) { exports_->drop(token); }

private:
    /// What the script may use until its next callback.
    struct Lent {
        Arena arena;
        std::vector<std::vector<std::byte>> blocks;
        std::vector<OsierValue> objects;
    };
    struct Kept {
        Arena arena;
        OsierValue value{};
    };

    /// The outermost one takes back what was lent.
    struct Entry {
        explicit Entry(Script& entered) : script(entered) {
            if (script.depth_++ > 0) return;
            for (const OsierValue& object : script.lent_.objects) script.api->release(script.caller, &object);
            script.lent_ = {};
        }
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry() { --script.depth_; }

        Script& script;
    };

    static Script& of(OsierLink* link) { return *static_cast<Script*>(link); }

    /// Nil for a node that was destroyed.
    [[nodiscard]] OsierValue id_of(const OsierValue& node) const {
        const std::array arguments{node, text_value("id")};
        OsierValue id{};
        return api->call(caller, host_.node_get, arguments.data(), arguments.size(), &id) ? id : OsierValue{};
    }

    /// The copy comes first, since asking for an id ends the life of the engine's last result.
    void lend(OsierValue& value) { adopt(value = copy_of(value, lent_.arena)); }

    void adopt(OsierValue& copy) {
        if (copy.kind == OSIER_NODE) copy = copy_of(id_of(copy), lent_.arena);
        if (copy.kind == OSIER_STRING && text_of(copy) == own_id_) copy.string = own_id_.c_str();
        if (copy.kind == OSIER_OBJECT || copy.kind == OSIER_FUNCTION) lent_.objects.push_back(copy);
        if (copy.kind == OSIER_LIST || copy.kind == OSIER_MAP)
            for (const OsierValue& item : items_of(copy)) adopt(const_cast<OsierValue&>(item));
    }

    const OsierValue* keep_copy(const OsierValue& value) {
        auto kept = std::make_unique<Kept>();
        kept->value = copy_of(value, kept->arena);
        const OsierValue* copy = &kept->value;
        kept_.emplace(copy, std::move(kept));
        return copy;
    }

    void remember_stack() {
        stack_.resize(64);
        stack_.resize(static_cast<std::size_t>(backtrace(stack_.data(), static_cast<int>(stack_.size()))));
    }

    void report(const std::string& message) {
        std::vector<std::uintptr_t> offsets;
        // A return address is just past its call.
        for (const void* address : std::exchange(stack_, {}))
            if (const auto offset = library_.offset_of(address)) offsets.push_back(*offset - 1);
        const std::vector<SourceLine> lines = source_lines(host_.setup.toolchain, program_.path, offsets);
        std::string stack;
        for (std::size_t outer = 1; outer < lines.size(); ++outer)
            stack += formatted("{}:{}: called from here\n", lines[outer].path, lines[outer].line);
        const SourceLine where = lines.empty() ? SourceLine() : lines[0];
        const OsierFault fault{message.c_str(), where.path.c_str(), where.line, 0, stack.c_str()};
        api->fail(caller, &fault);
    }

    const Host& host_;
    const Program& program_;
    std::string own_id_;
    Lent lent_;
    std::map<const OsierValue*, std::unique_ptr<Kept>> kept_;
    std::vector<void*> stack_;
    int depth_ = 0;
    const OsierLibrary* exports_ = nullptr;
    os::PrivateLibrary library_;  ///< Last, since its statics may point into the rest.
};

}  // namespace
}  // namespace osier::host::c

const OsierHost* osier_script_host() {
    using namespace osier::host;
    return &table_of<c::Host, c::Program, c::Script>;
}
