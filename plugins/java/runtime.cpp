#include <dlfcn.h>
#include <jni.h>

#include <array>
#include <clocale>
#include <csignal>
#include <format>
#include <thread>

#include "managed.hpp"

namespace osier::host::java {
namespace {

namespace fs = std::filesystem;

template <class T>
using Outcome = std::expected<T, std::string>;

constexpr auto machine_options = std::to_array<const char*>({
    "--enable-native-access=ALL-UNNAMED",
    "-Xrs",    // Ctrl-C and the like stay the program's.
    "-Xss8m",  // The JVM would cut the main thread's stack down to 1 MiB.
    "-Xlog:disable",
    "-XX:+UseSerialGC",  // It has the fewest threads, and the cheapest writes.
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
});

/// The JVM hands a fault that is not its own to the handler before it. That of .NET must run on the signal stack.
void handle_faults_on_the_signal_stack() {
    struct sigaction action{};
    sigaction(SIGSEGV, nullptr, &action);
    action.sa_flags |= SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
}

/// A JVM that starts takes the encoding of file names from its thread's locale. It also sets the process's, which
/// belongs to the program.
jint in_utf8(const auto& start_machine) {
    const std::string of_process = std::setlocale(LC_ALL, nullptr);
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t of_thread = uselocale(utf8);
    const jint status = start_machine();
    uselocale(of_thread);
    if (utf8) freelocale(utf8);
    std::setlocale(LC_ALL, of_process.c_str());
    return status;
}

/// The process's one JVM, which is started if there is none.
Outcome<JavaVM*> machine_in(const fs::path& home) {
    void* library = dlopen((home / "lib/server/libjvm.so").c_str(), RTLD_LAZY | RTLD_GLOBAL);
    if (!library) return std::unexpected(std::format("{} has no JVM: {}", home.string(), dlerror()));
    const auto find = reinterpret_cast<decltype(&JNI_GetCreatedJavaVMs)>(dlsym(library, "JNI_GetCreatedJavaVMs"));
    const auto create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(dlsym(library, "JNI_CreateJavaVM"));
    if (!find || !create) return std::unexpected(std::format("the JVM in {} has no JNI", home.string()));
    JavaVM* machine = nullptr;
    if (jsize count = 0; find(&machine, 1, &count) == JNI_OK && count > 0) return machine;

    std::vector<JavaVMOption> options;
    options.reserve(machine_options.size());
    for (const char* option : machine_options) options.push_back({const_cast<char*>(option)});
    JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data(), JNI_FALSE};
    void* jni = nullptr;
    const jint status = in_utf8([&] { return create(&machine, &jni, &arguments); });
    if (status != JNI_OK) return std::unexpected(std::format("the JVM cannot be started (error {})", status));
    handle_faults_on_the_signal_stack();
    return machine;
}

/// A class loader for the classes in a folder. Null after an exception.
jobject loader_of(JNIEnv& jni, const fs::path& folder) {
    jclass file_class = jni.FindClass("java/io/File");
    jclass loader_class = jni.FindClass("java/net/URLClassLoader");
    jobject file = jni.NewObject(file_class, jni.GetMethodID(file_class, "<init>", "(Ljava/lang/String;)V"),
                                 jni.NewStringUTF(folder.c_str()));
    jobject uri = file ? jni.CallObjectMethod(file, jni.GetMethodID(file_class, "toURI", "()Ljava/net/URI;")) : nullptr;
    if (jni.ExceptionCheck()) return nullptr;
    jobject url = jni.CallObjectMethod(uri, jni.GetMethodID(jni.GetObjectClass(uri), "toURL", "()Ljava/net/URL;"));
    if (jni.ExceptionCheck()) return nullptr;
    return jni.NewObject(loader_class, jni.GetMethodID(loader_class, "<init>", "([Ljava/net/URL;)V"),
                         jni.NewObjectArray(1, jni.GetObjectClass(url), url));
}

std::string take_exception(JNIEnv& jni) {
    jthrowable thrown = jni.ExceptionOccurred();
    jni.ExceptionClear();
    jmethodID to_string = jni.GetMethodID(jni.GetObjectClass(thrown), "toString", "()Ljava/lang/String;");
    auto* text = static_cast<jstring>(jni.CallObjectMethod(thrown, to_string));
    if (jni.ExceptionCheck() || !text) return jni.ExceptionClear(), "an exception";
    std::string bytes(static_cast<std::size_t>(jni.GetStringUTFLength(text)), '\0');
    jni.GetStringUTFRegion(text, 0, jni.GetStringLength(text), bytes.data());
    return bytes;
}

Outcome<managed::Entries> load_entries(JNIEnv& jni, const fs::path& support) {
    managed::Entries entries{};
    if (jobject loader = loader_of(jni, support)) {
        jmethodID load =
            jni.GetMethodID(jni.GetObjectClass(loader), "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
        auto* type = static_cast<jclass>(jni.CallObjectMethod(loader, load, jni.NewStringUTF("OsierEntries")));
        if (jmethodID fill = jni.ExceptionCheck() ? nullptr : jni.GetStaticMethodID(type, "fill", "(J)V"))
            jni.CallStaticVoidMethod(type, fill, reinterpret_cast<jlong>(&entries));
    }
    if (jni.ExceptionCheck()) return std::unexpected("Osier's Java SDK cannot be loaded: " + take_exception(jni));
    return entries;
}

Outcome<managed::Entries> start_here(const fs::path& java, const fs::path& support) {
    return machine_in(java.parent_path().parent_path()).and_then([&](JavaVM* machine) -> Outcome<managed::Entries> {
        void* jni = nullptr;
        if (machine->AttachCurrentThread(&jni, nullptr) != JNI_OK)
            return std::unexpected("the JVM takes no more threads");
        Outcome<managed::Entries> entries = load_entries(*static_cast<JNIEnv*>(jni), support);
        machine->DetachCurrentThread();
        return entries;
    });
}

/// On a thread of its own, which leaves nothing attached. A world's thread is attached by its first call of an entry.
Outcome<managed::Entries> start(const fs::path& java, const fs::path& support) {
    Outcome<managed::Entries> entries;
    std::thread([&] { entries = start_here(java, support); }).join();
    return entries;
}

}  // namespace
}  // namespace osier::host::java

const OsierHost* osier_script_host() { return &osier::host::managed::table_of<osier::host::java::start>; }
