#include "core/formats/mesh/saved_files.h"

#include <assimp/MemoryIOWrapper.h>

#include <array>
#include <charconv>
#include <memory>

namespace backlot {
namespace {

std::string percentDecoded(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char code = 0;
        const char* digits = text.data() + i + 1;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += escaped ? static_cast<char>(code) : text[i];
        i += escaped ? 2 : 0;
    }
    return plain;
}

}  // namespace

std::string SavedFiles::found(const char* file) const {
    return DefaultIOSystem::Exists(file) ? file : percentDecoded(file);
}

bool SavedFiles::Exists(const char* file) const {
    return DefaultIOSystem::Exists(found(file).c_str());
}

Assimp::IOStream* SavedFiles::Open(const char* file, const char* mode) {
    constexpr std::array<std::uint8_t, 3> kMark{0xEF, 0xBB, 0xBF};
    std::unique_ptr<Assimp::IOStream> stream(DefaultIOSystem::Open(found(file).c_str(), mode));
    std::array<std::uint8_t, 3> start{};
    if (!stream || std::string_view(file).ends_with(".bin")) {
        return stream.release();
    }
    if (stream->Read(start.data(), 1, start.size()) < start.size() || start != kMark) {
        stream->Seek(0, aiOrigin_SET);
        return stream.release();
    }
    auto rest = std::make_unique<std::uint8_t[]>(stream->FileSize());
    const std::size_t size = stream->Read(rest.get(), 1, stream->FileSize());
    return new Assimp::MemoryIOStream(rest.release(), size, true);
}

}  // namespace backlot
