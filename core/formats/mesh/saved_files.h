#pragma once

#include <assimp/DefaultIOSystem.h>

namespace backlot {

/// Gives Assimp files as tools save them. It would take a byte-order mark for part of the first line, and it
/// does not decode the names by which glTF refers to its buffers.
class SavedFiles : public Assimp::DefaultIOSystem {
public:
    bool Exists(const char* file) const override;
    Assimp::IOStream* Open(const char* file, const char* mode) override;

private:
    std::string found(const char* file) const;
};

}  // namespace backlot
