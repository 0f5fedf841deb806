#include "core/formats/mesh/model_writer.h"

#include "core/base/hash.h"

#include <assimp/Exporter.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <unordered_map>

// Assimp's objects delete what they point to.

namespace backlot {
namespace {

aiMesh* meshOf(const ModelPart& part, unsigned int material) {
    const auto hashOf = [](Vec3f point) { return hashBytes(std::as_bytes(std::span(&point, 1))); };
    std::unordered_map<Vec3f, unsigned int, decltype(hashOf)> indexOf(part.triangles.size());
    auto mesh = std::make_unique<aiMesh>();
    mesh->mName = part.name;
    mesh->mMaterialIndex = material;
    mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
    mesh->mFaces = new aiFace[part.triangles.size()];
    for (const std::array<Vec3f, 3>& triangle : part.triangles) {
        aiFace& face = mesh->mFaces[mesh->mNumFaces++];
        face.mIndices = new unsigned int[3];
        for (const Vec3f corner : triangle) {
            face.mIndices[face.mNumIndices++] =
                indexOf.try_emplace(corner + 0.0F, indexOf.size()).first->second;
        }
    }
    mesh->mNumVertices = static_cast<unsigned int>(indexOf.size());
    mesh->mVertices = new aiVector3D[indexOf.size()];
    for (const auto& [corner, index] : indexOf) {
        mesh->mVertices[index] = {corner.x, corner.y, corner.z};
    }
    return mesh.release();
}

aiMaterial* materialOf(const ModelPart& part) {
    auto material = std::make_unique<aiMaterial>();
    const aiString name(part.name);
    const aiColor4D colour(part.colour.r, part.colour.g, part.colour.b, 1);
    const float metallic = 0;
    material->AddProperty(&name, AI_MATKEY_NAME);
    material->AddProperty(&colour, 1, AI_MATKEY_BASE_COLOR);
    material->AddProperty(&metallic, 1, AI_MATKEY_METALLIC_FACTOR);
    return material.release();
}

Result<std::string> bytesOfModel(std::span<const ModelPart> parts, const std::string& credit,
                                 const char* format) {
    aiScene scene;
    scene.mRootNode = new aiNode("Level");
    scene.mMeshes = new aiMesh*[parts.size()];
    scene.mMaterials = new aiMaterial*[parts.size()];
    for (const ModelPart& part : parts) {
        if (part.triangles.empty()) {
            continue;
        }
        auto* node = new aiNode(part.name);
        scene.mRootNode->addChildren(1, &node);
        node->mNumMeshes = 1;
        node->mMeshes = new unsigned int[1]{scene.mNumMeshes};
        scene.mMeshes[scene.mNumMeshes++] = meshOf(part, scene.mNumMaterials);
        scene.mMaterials[scene.mNumMaterials++] = materialOf(part);
    }
    if (scene.mNumMeshes == 0) {
        return failure({}, "there are no triangles to write");
    }
    scene.mFlags = AI_SCENE_FLAGS_NON_VERBOSE_FORMAT;
    scene.mMetaData = new aiMetadata;
    scene.mMetaData->Add(AI_METADATA_SOURCE_COPYRIGHT, aiString(credit));
    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, format);
    if (blob == nullptr) {
        return failure({}, std::string("cannot be written: ") + exporter.GetErrorString());
    }
    return std::string(static_cast<const char*>(blob->data), blob->size);
}

}  // namespace

Result<std::string> glbOf(std::span<const ModelPart> parts, const std::string& credit) {
    return bytesOfModel(parts, credit, "glb2");
}

Result<std::string> objOf(std::span<const ModelPart> parts, const std::string& credit) {
    const std::string firstLine = credit.substr(0, credit.find_first_of("\r\n\\"));
    return bytesOfModel(parts, credit, "objnomtl").map([&](const std::string& text) {
        return firstLine.empty() ? text : "# " + firstLine + "\n" + text;
    });
}

}  // namespace backlot
