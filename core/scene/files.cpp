#include "core/scene/files.h"

#include "core/base/platform.h"
#include "core/scene/text_encoding.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>

namespace backlot {

namespace fs = std::filesystem;

namespace {

tl::unexpected<Error> refuse(const fs::path& file, std::string cause) {
    return failure(Error{file.string(), {}, std::move(cause)});
}

Result<> checkPlain(const fs::path& file, fs::file_status status) {
    if (fs::is_regular_file(status)) {
        return {};
    }
    return refuse(file, fs::is_directory(status) ? "is a directory, not a file" : "is not a plain file");
}

}  // namespace

bool hasEnding(const fs::path& file, std::string_view ending) {
    return lowerCase(file.filename().string()).ends_with(ending);
}

Error streamError(const fs::path& file, std::string_view participle) {
    const std::string why = std::generic_category().message(errno);
    return {file.string(), {}, fmt::format("cannot be {}: {}", participle, why)};
}

Result<> checkReadable(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        return refuse(file, "no such file");
    }
    if (error) {
        return refuse(file, "cannot be read: " + error.message());
    }
    if (fs::is_regular_file(status) && fs::file_size(file, error) == 0) {
        return refuse(file, "the file is empty");
    }
    return checkPlain(file, status);
}

Result<std::string> readWholeFile(const fs::path& file, std::uintmax_t maxBytes) {
    if (const Result<> readable = checkReadable(file); !readable) {
        return failure(readable.error());
    }
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        return refuse(file, "cannot be read: " + error.message());
    }
    if (size > maxBytes) {
        return refuse(file, fmt::format("is larger than the limit of {} MiB", maxBytes >> 20));
    }
    std::string bytes(size, '\0');
    std::ifstream in(file, std::ios::binary);
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return failure(streamError(file, "read"));
    }
    return bytes;
}

Result<> replaceFile(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    const fs::file_status old = fs::status(file, error);
    fs::path target = file;
    if (fs::exists(old)) {
        if (Result<> plain = checkPlain(file, old); !plain) {
            return plain;
        }
        // A rename would succeed, but version control marks files that are not checked out this way.
        if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) {
            return refuse(file, "cannot be written: the file is read-only");
        }
        target = fs::canonical(file, error);  // A link stays a link.
    }

    const fs::path draft = target.parent_path() / fmt::format(".backlot-{:08x}.tmp", std::random_device()());
    std::ofstream out(draft, std::ios::binary);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (out) {
        out.close();
    }
    Result<> outcome;
    // Otherwise the rename can reach the disk before the bytes, and a power cut leaves an empty file.
    if (out && flushToDisk(draft)) {
        if (fs::exists(old)) {
            fs::permissions(draft, old.permissions(), error);
        }
        fs::rename(draft, target, error);
        if (error) {
            outcome = refuse(file, "cannot be written: " + error.message());
        } else {
            flushToDisk(target.parent_path() / ".");  // If this fails, either file is still whole.
        }
    } else {
        outcome = failure(streamError(file, "written"));
    }
    if (!outcome) {
        out.close();
        fs::remove(draft, error);
    }
    return outcome;
}

}  // namespace backlot
