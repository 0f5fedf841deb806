#include "core/base/platform.h"
#include "core/formats/mesh/mesh_import.h"
#include "core/formats/mesh/readers.h"
#include "core/formats/mesh/saved_files.h"
#include "core/replay/recording/mesh_bytes.h"
#include "core/replay/recording/plain_data.h"
#include "core/scene/files.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

namespace backlot {
namespace {

using Transform = aiMatrix4x4t<double>;

/// Whole words count, so that "Road_01" and "mainRoad" are roads and "broadleaf" is not.
std::optional<AreaKind> areaNamed(const aiString& name) {
    static const std::map<std::string, AreaKind, std::less<>> kAreas{
        {"grass", AreaKind::Grass},       {"road", AreaKind::Road},          {"street", AreaKind::Road},
        {"asphalt", AreaKind::Road},      {"pavement", AreaKind::Pavement},  {"sidewalk", AreaKind::Pavement},
        {"crossing", AreaKind::Crossing}, {"crosswalk", AreaKind::Crossing}, {"blocked", AreaKind::Blocked},
        {"water", AreaKind::Blocked}};
    std::optional<AreaKind> area;
    std::string word;
    char before = ' ';
    for (const char c : std::string(name.C_Str()) + ' ') {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool letter = upper || (c >= 'a' && c <= 'z');
        if (!letter || (upper && before >= 'a' && before <= 'z')) {
            const auto found = kAreas.find(std::exchange(word, {}));
            area = found == kAreas.end() ? area : found->second;
        }
        word.append(letter ? 1 : 0, static_cast<char>(upper ? c - 'A' + 'a' : c));
        before = c;
    }
    return area;
}

/// Flattens the tree of nodes into one list of triangles.
class Flattener {
public:
    explicit Flattener(const aiScene& scene) : scene_(scene) {}

    Result<MeshGeometry> run(std::string& warning) {
        struct Visit {
            const aiNode* node;
            Transform above;
            AreaKind area;
        };
        std::vector<Visit> waiting{{scene_.mRootNode, Transform(), AreaKind::Grass}};
        while (!waiting.empty()) {
            const auto [node, above, inherited] = waiting.back();
            waiting.pop_back();
            const Transform transform = above * Transform(node->mTransformation);
            // The root is named after the file.
            const AreaKind area = node->mParent ? areaNamed(node->mName).value_or(inherited) : inherited;
            for (const unsigned int mesh : std::span(node->mMeshes, node->mNumMeshes)) {
                add(*scene_.mMeshes[mesh], transform, area);
                if (geometry_.faces.size() > kMaxMeshTriangles) {
                    return failure(
                        "", fmt::format("it holds over {} triangles, which is the limit", kMaxMeshTriangles));
                }
            }
            for (unsigned int i = node->mNumChildren; i > 0; --i) {
                waiting.push_back({node->mChildren[i - 1], transform, area});
            }
        }
        if (others_ > 0) {
            warning = fmt::format("left out {} lines and points", others_);
        }
        return std::move(geometry_);
    }

private:
    void add(const aiMesh& mesh, const Transform& transform, AreaKind ofNode) {
        const aiString material = mesh.mMaterialIndex < scene_.mNumMaterials
                                      ? scene_.mMaterials[mesh.mMaterialIndex]->GetName()
                                      : aiString();
        const AreaKind area = areaNamed(material).value_or(areaNamed(mesh.mName).value_or(ofNode));
        const auto first = static_cast<std::uint32_t>(geometry_.vertices.size());
        for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
            const aiVector3t<double> point = transform * aiVector3t<double>(vertex.x, vertex.y, vertex.z);
            geometry_.vertices.emplace_back(point.x, point.y, point.z);
        }
        // A mirrored node turns its faces inside out.
        const bool mirrored = transform.Determinant() < 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices != 3) {
                ++others_;
                continue;
            }
            geometry_.faces.push_back({{first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                        first + face.mIndices[mirrored ? 1 : 2]},
                                       area});
        }
    }

    const aiScene& scene_;
    MeshGeometry geometry_;
    std::size_t others_ = 0;
};

/// FBX states its unit, in centimetres, and its up axis. Assimp reports both and applies neither.
void applyFbxSettings(const aiScene& scene, MeshGeometry& geometry) {
    float centimetres = 1;
    std::int32_t upAxis = 1;
    if (scene.mMetaData) {
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
        scene.mMetaData->Get("UpAxis", upAxis);
    }
    geometry.up = upAxis == 2 ? UpAxis::Z : UpAxis::Y;
    for (Vec3& vertex : geometry.vertices) {
        vertex *= centimetres / 100.0;
    }
}

Result<MeshGeometry> readWithAssimp(const std::filesystem::path& file, std::string& warning) {
    Assimp::Importer importer;
    importer.SetIOHandler(new SavedFiles);
    const aiScene* scene =
        importer.ReadFile(file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene || !scene->mRootNode) {
        std::string cause = importer.GetErrorString();
        std::ranges::replace_if(
            cause, [](unsigned char c) { return c < ' '; }, ' ');
        return failure("", "cannot be read as a mesh: " + cause);
    }
    Result<MeshGeometry> geometry = Flattener(*scene).run(warning);
    if (geometry && hasEnding(file, ".fbx")) {
        applyFbxSettings(*scene, *geometry);
    }
    return geometry;
}

/// A warning and the mesh, or only the cause of an error.
recording::Bytes answerFor(const std::filesystem::path& file) {
    std::string text;
    const Result<MeshGeometry> geometry = readWithAssimp(file, text);
    text = geometry ? text : geometry.error().cause;
    recording::Bytes answer;
    recording::putList(answer, std::vector(text.begin(), text.end()));
    const recording::Bytes mesh = geometry ? recording::bytesOfMesh(*geometry) : recording::Bytes();
    answer.insert(answer.end(), mesh.begin(), mesh.end());
    return answer;
}

}  // namespace

// Assimp crashes and hangs on some damaged files, and that must not cost a designer their unsaved work.
Result<MeshGeometry> readModel(const std::filesystem::path& file, const Progress& progress,
                               std::vector<Error>& warnings) {
    constexpr std::uintmax_t kMostMebibytes = 512;
    std::error_code ignored;
    const std::uintmax_t mebibytes = std::filesystem::file_size(file, ignored) >> 20;
    if (mebibytes >= kMostMebibytes) {
        return failure("", fmt::format("is larger than the limit of {} MiB", kMostMebibytes));
    }
    // A .gltf file is small, and its buffers lie beside it.
    const std::size_t expected = hasEnding(file, ".gltf") ? std::max<std::size_t>(mebibytes, 64) : mebibytes;
    const Allowance allowance{static_cast<unsigned>(10 + expected / 2), (1024 + 20 * expected) << 20};
    const Result<recording::Bytes> answer = runApart([&] { return answerFor(file); }, allowance, progress);
    if (!answer) {
        return failure("", (progress.cancelled() ? "" : "cannot be read as a mesh: ") + answer.error().cause);
    }
    std::span<const std::byte> rest = *answer;
    const std::vector<char> text = recording::takeList<char>(rest);
    std::optional<MeshGeometry> geometry = recording::takeMesh(rest);
    if (!geometry) {
        return failure("", text.empty() ? "its faces name corners that it lacks"
                                        : std::string(text.begin(), text.end()));
    }
    if (!text.empty()) {
        warnings.push_back({.cause = {text.begin(), text.end()}});
    }
    return std::move(*geometry);
}

}  // namespace backlot
