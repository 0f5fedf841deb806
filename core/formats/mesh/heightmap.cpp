#include "core/formats/mesh/readers.h"

#include <fmt/core.h>
#include <png.h>

#include <csetjmp>
#include <fstream>

namespace backlot {
namespace {

constexpr png_uint_32 kLargest = 8193;      // pixels each way
constexpr std::size_t kMostSamples = 1025;  // each way; more would pass the limit on triangles
constexpr double kWhite = 100;              // m

/// libpng's simplified interface would apply gamma, and heights are not colours.
class GreyReader {
public:
    explicit GreyReader(const std::filesystem::path& file) : in_(file, std::ios::binary) {
        png_ =
            png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
        png_set_read_fn(png_, this, onRead);
    }
    ~GreyReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// A failure jumps back here, so nothing with a destructor may live between this and libpng.
    bool read() {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_read_info(png_, info_);
        width = png_get_image_width(png_, info_);
        height = png_get_image_height(png_, info_);
        bits = png_get_bit_depth(png_, info_);
        if (std::min(width, height) < 2 || std::max(width, height) > kLargest) {
            png_error(png_, "it must be 2 to 8,193 pixels each way");
        }
        png_set_expand_16(png_);
        png_set_strip_alpha(png_);
        png_set_rgb_to_gray_fixed(png_, PNG_ERROR_ACTION_NONE, -1, -1);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        rowBytes_ = png_get_rowbytes(png_, info_);
        bytes_.resize(rowBytes_ * height);
        for (std::size_t row = 0; row < passes * height; ++row) {
            png_read_row(png_, &bytes_[row % height * rowBytes_], nullptr);
        }
        return true;
    }

    /// From 0 to 1.
    double at(std::size_t x, std::size_t y) const {
        const png_byte* sample = &bytes_[y * rowBytes_ + 2 * x];
        return (sample[0] * 256 + sample[1]) / 65535.0;
    }

    std::size_t width = 0;
    std::size_t height = 0;
    int bits = 0;
    std::string error;

private:
    static void onError(png_structp png, png_const_charp message) {
        static_cast<GreyReader*>(png_get_error_ptr(png))->error = message;
        png_longjmp(png, 1);
    }

    static void onRead(png_structp png, png_bytep into, std::size_t count) {
        auto* self = static_cast<GreyReader*>(png_get_io_ptr(png));
        if (!self->in_.read(reinterpret_cast<char*>(into), static_cast<std::streamsize>(count))) {
            png_error(png, "the file is cut short");
        }
    }

    std::ifstream in_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::size_t rowBytes_ = 0;
    std::vector<png_byte> bytes_;
};

}  // namespace

Result<MeshGeometry> readHeightmap(const std::filesystem::path& file, std::vector<Error>& warnings) {
    GreyReader picture(file);
    if (!picture.read()) {
        return failure("", "cannot be read as a heightmap: " + picture.error);
    }
    if (picture.bits < 16) {
        warnings.push_back(
            {.cause = fmt::format("it has {} bits a pixel, not 16, so its slopes have steps", picture.bits)});
    }
    const std::size_t columns = std::min(picture.width, kMostSamples);
    const std::size_t rows = std::min(picture.height, kMostSamples);
    if (columns < picture.width || rows < picture.height) {
        warnings.push_back({.cause = fmt::format("its {} × {} pixels are thinned to {} × {} samples",
                                                 picture.width, picture.height, columns, rows)});
    }
    MeshGeometry geometry{.up = UpAxis::Z};
    const Vec2 middle = Vec2(picture.width - 1, picture.height - 1) / 2.0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t x = column * (picture.width - 1) / (columns - 1);
            const std::size_t y = row * (picture.height - 1) / (rows - 1);
            geometry.vertices.emplace_back((Vec2(x, y) - middle) * Vec2(1, -1), picture.at(x, y) * kWhite);
            if (row > 0 && column > 0) {
                const auto here = static_cast<std::uint32_t>(row * columns + column);
                const auto north = static_cast<std::uint32_t>(here - columns);
                geometry.faces.push_back({{here - 1, here, north}});
                geometry.faces.push_back({{here - 1, north, north - 1}});
            }
        }
    }
    return geometry;
}

}  // namespace backlot
