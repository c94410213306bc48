#include <plutosvg.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <csetjmp>
#include <cstring>

#include "assets/blank_image.hpp"
#include "assets/svg_limits.hpp"
#include "osier/assets/image.hpp"
#include "osier/assets/tga.hpp"
#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier {
namespace {

template <class T, auto destroy>
using Owned = std::unique_ptr<T, decltype([](T* object) { destroy(object); })>;

const unsigned char* data_of(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }
unsigned char* data_of(Image& image) { return image.pixels.front().data(); }

std::unexpected<Error> damaged(std::string_view format, std::string_view why) {
    return fail(ErrorCode::bad_file, formatted("the {} image is damaged: {}", format, why));
}

/// Reads samples as they are stored. libpng's simplified reader would apply gamma, which spoils normal maps.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, on_read);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Result<Image> read() {
        if (!guarded([&] { png_read_info(png_, info_); })) return damaged("PNG", problem_);
        constexpr double best_deflation = 1032;
        const double most_bits = 8 * best_deflation * static_cast<double>(rest_.size());
        auto image = blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                                 most_bits / (png_get_bit_depth(png_, info_) * png_get_channels(png_, info_)));
        if (image && !guarded([&] { read_rows(*image); })) return damaged("PNG", problem_);
        return image;
    }

private:
    /// libpng leaves `step` by longjmp, so it must own nothing.
    bool guarded(const auto& step) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(modernize-avoid-setjmp-longjmp)
        step();
        return true;
    }

    void read_rows(Image& image) {
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass)
            for (std::size_t y = 0; y < image.size.height; ++y)
                png_read_row(png_, image.pixels[y * image.size.width].data(), nullptr);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep output, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "it is cut short");
        std::memcpy(output, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    std::string problem_;
    png_structp png_;
    png_infop info_;
};

Result<Image> decode_jpeg(std::string_view bytes) {
    const Owned<void, tj3Destroy> jpeg(tj3Init(TJINIT_DECOMPRESS));
    tj3Set(jpeg.get(), TJPARAM_SCANLIMIT, 500);
    // Cameras and editors leave harmless oddities, which libjpeg warns of. It also only warns of missing data.
    const auto failed = [&](int status) {
        const auto is_about = [&](const char* words) {
            return std::string_view(tj3GetErrorStr(jpeg.get())).contains(words);
        };
        return status != 0 &&
               std::ranges::none_of(std::array{"extraneous bytes", "unknown JFIF", "Invalid SOS"}, is_about);
    };
    if (failed(tj3DecompressHeader(jpeg.get(), data_of(bytes), bytes.size())))
        return damaged("JPEG", tj3GetErrorStr(jpeg.get()));
    // Huffman codes take at least a bit for each block of 64 pixels. Arithmetic coding has no such floor.
    const double most_pixels = tj3Get(jpeg.get(), TJPARAM_ARITHMETIC) == 1 ? std::numeric_limits<double>::infinity()
                                                                           : 8 * 64 * static_cast<double>(bytes.size());
    auto image =
        blank_image(tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT), most_pixels);
    if (image && failed(tj3Decompress8(jpeg.get(), data_of(bytes), bytes.size(), data_of(*image), 0, TJPF_RGBA)))
        return damaged("JPEG", tj3GetErrorStr(jpeg.get()));
    return image;
}

Result<Image> decode_webp(std::string_view bytes) {
    int width = 0, height = 0;
    if (WebPGetInfo(data_of(bytes), bytes.size(), &width, &height) == 0)
        return damaged("WebP", "its header is unreadable");
    auto image = blank_image(width, height);
    if (image &&
        !WebPDecodeRGBAInto(data_of(bytes), bytes.size(), data_of(*image), image->pixels.size() * 4, width * 4))
        return damaged("WebP", "it is cut short, corrupt or animated");
    return image;
}

Result<Image> decode_svg(std::string_view text) {
    if (const auto within = check_svg_limits(text); !within) return fail(within);
    const Owned<plutosvg_document_t, plutosvg_document_destroy> document(
        plutosvg_document_load_from_data(text.data(), static_cast<int>(text.size()), -1, -1, nullptr, nullptr));
    if (!document) return damaged("SVG", "it is not well-formed");
    auto image = blank_image(std::ceil(plutosvg_document_get_width(document.get())),
                             std::ceil(plutosvg_document_get_height(document.get())));
    if (!image) return image;

    const auto width = static_cast<int>(image->size.width), height = static_cast<int>(image->size.height);
    const Owned<plutovg_surface_t, plutovg_surface_destroy> surface(
        plutovg_surface_create_for_data(data_of(*image), width, height, width * 4));
    const Owned<plutovg_canvas_t, plutovg_canvas_destroy> canvas(plutovg_canvas_create(surface.get()));
    if (!plutosvg_document_render(document.get(), nullptr, canvas.get(), nullptr, nullptr, nullptr))
        return damaged("SVG", "it cannot be drawn");
    plutovg_convert_argb_to_rgba(data_of(*image), data_of(*image), width, height, width * 4);
    return image;
}

}  // namespace

Result<Image> blank_image(double width, double height, double most_pixels) {
    if (!(width >= 1 && height >= 1)) return fail(ErrorCode::bad_file, "the image has no size");
    if (width > limits::texture_side || height > limits::texture_side)
        return fail(ErrorCode::over_limit, formatted("the image is {}x{}, over the limit of {} pixels a side", width,
                                                     height, with_thousands(limits::texture_side)));
    if (width * height > most_pixels)
        return fail(ErrorCode::bad_file, formatted("the image is cut short: it claims {}x{} pixels", width, height));
    Image image{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
    try {
        image.pixels.resize(std::size_t{image.size.width} * image.size.height);
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::over_limit, formatted("there is not enough memory for {}x{} pixels", width, height));
    }
    return image;
}

Result<Image> decode_image(std::string_view bytes) {
    if (bytes.empty()) return fail(ErrorCode::bad_file, "the file is empty");
    if (bytes.starts_with("\x89PNG")) return PngReader(bytes).read();
    if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (tga_size(bytes)) return decode_tga(bytes);
    if (bytes.contains("<svg")) return decode_svg(bytes.substr(bytes.find('<')));
    return fail(ErrorCode::unsupported, "this is not a PNG, JPEG, WebP, TGA or SVG image");
}

Result<std::string> encode_png(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.size.width,
                  .height = image.size.height,
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0)
        return fail(ErrorCode::system, formatted("the picture cannot be encoded: {}", +png.message));
    bytes.resize(size);
    return bytes;
}

}  // namespace osier
