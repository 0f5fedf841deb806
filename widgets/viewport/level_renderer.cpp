#include "widgets/viewport/level_renderer.h"

#include <QFile>
#include <QOffscreenSurface>
#include <QOpenGLBuffer>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

namespace backlot::ui {
namespace {

enum class Shader : std::uint8_t { Plain, Facade, Shadow };
enum class DepthUse : std::uint8_t { None, Test, TestAndWrite };

struct Pass {
    Layer layer;
    Shader shader;
    DepthUse depth;
    bool blends;
    /// The pixels per metre between which a chunk is drawn.
    double leastScale = 0;
    double mostScale = kInfinity;
};

// The ground writes no depth: roads lie in its plane, and tunnels stay visible beneath it.
constexpr Pass kPasses[] = {
    {Layer::Ground, Shader::Plain, DepthUse::None, false},
    {Layer::Grid, Shader::Plain, DepthUse::None, true},
    {Layer::Meshes, Shader::Plain, DepthUse::TestAndWrite, false},
    {Layer::Paving, Shader::Plain, DepthUse::TestAndWrite, false, 0.08},
    {Layer::RoadLines, Shader::Plain, DepthUse::None, true, 0, 0.3},
    {Layer::Markings, Shader::Plain, DepthUse::Test, true, 0.9},
    {Layer::Walls, Shader::Shadow, DepthUse::Test, true, 0.3},
    {Layer::Walls, Shader::Facade, DepthUse::TestAndWrite, false},
    {Layer::Roofs, Shader::Plain, DepthUse::TestAndWrite, false},
    {Layer::Props, Shader::Plain, DepthUse::TestAndWrite, false},
    {Layer::Parapets, Shader::Plain, DepthUse::Test, true, 2.5},
    {Layer::RoofEdges, Shader::Plain, DepthUse::Test, true, 0.7, 2.5},
    {Layer::Overlay, Shader::Plain, DepthUse::Test, true},
    {Layer::OverlayEdges, Shader::Plain, DepthUse::Test, true, 0.8},
};

/// How far a shadow can fall from its building, for each metre of height.
constexpr double kShadowReach = 0.6;

QVector3D channelsOf(Colour colour) {
    return QVector3D(colour >> 16 & 0xFF, colour >> 8 & 0xFF, colour & 0xFF) / 255;
}

struct UploadedMesh {
    QOpenGLBuffer buffer;
    std::vector<std::array<int, kLayers>> firstVertex;  ///< By chunk and layer.
};

class GlRenderer final : public LevelRenderer, private QOpenGLFunctions {
public:
    ~GlRenderer() override {
        if (context_.isValid()) {
            context_.makeCurrent(&surface_);
        }
    }

    Result<> start(Multisampling mode) {
        QSurfaceFormat format;
        format.setVersion(3, 3);
        format.setProfile(QSurfaceFormat::CoreProfile);
        context_.setFormat(format);
        if (!context_.create()) {
            return failure("", "The system gave no OpenGL context.");
        }
        surface_.setFormat(context_.format());
        surface_.create();
        if (context_.format().version() < qMakePair(3, 3) || !context_.makeCurrent(&surface_)) {
            return failure("", "The graphics driver offers only an older version.");
        }
        initializeOpenGLFunctions();
        const QByteArray name = QByteArray(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).toLower();
        const bool software = name.contains("llvmpipe") || name.contains("soft") || name.contains("swift");
        samples_ = software && mode == Multisampling::OnHardware ? 0 : 4;
        vertexArray_.create();
        return compileShaders();
    }

    void render(std::span<const std::shared_ptr<const Mesh>> meshes, const Projector& view, Vec2 jitter,
                Picture& picture, LayerSet hidden, std::span<const std::int32_t> absentBuildings) override {
        context_.makeCurrent(&surface_);
        vertexArray_.bind();
        std::erase_if(uploaded_,
                      [&](const auto& kept) { return std::ranges::count(meshes, kept.first) == 0; });
        begin(QSize(static_cast<int>(view.size.x), static_cast<int>(view.size.y)));
        for (const Pass& pass : kPasses) {
            if (!hidden[static_cast<std::size_t>(pass.layer)] &&
                (pass.shader != Shader::Facade || view.perspective)) {
                QOpenGLShaderProgram& program = setUp(pass, view);
                for (const auto& mesh : meshes) {
                    draw(pass, program, mesh, view, jitter, absentBuildings);
                }
            }
        }
        readBack(picture, jitter == Vec2(0));
    }

private:
    Result<> compileShaders() {
        const auto source = [](const char* path, const char* variant) {
            QFile file(path);
            file.open(QIODevice::ReadOnly);
            return QByteArray("#version 330 core\n#define ") + variant + "\n" + file.readAll();
        };
        constexpr const char* kVariants[] = {"PLAIN", "FACADE", "SHADOW"};
        for (std::size_t i = 0; i < programs_.size(); ++i) {
            QOpenGLShaderProgram& program = programs_[i];
            program.addShaderFromSourceCode(QOpenGLShader::Vertex,
                                            source(":/shaders/level.vert", kVariants[i]));
            program.addShaderFromSourceCode(QOpenGLShader::Fragment,
                                            source(":/shaders/level.frag", kVariants[i]));
            if (!program.link()) {
                return failure("", "The graphics driver refused a shader: " + program.log().toStdString());
            }
        }
        return {};
    }

    void begin(QSize size) {
        if (!target_ || target_->size() != size) {
            QOpenGLFramebufferObjectFormat format;
            format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
            resolved_ = samples_ > 0 ? std::make_unique<QOpenGLFramebufferObject>(size, format) : nullptr;
            format.setSamples(samples_);
            target_ = std::make_unique<QOpenGLFramebufferObject>(size, format);
        }
        target_->bind();
        glViewport(0, 0, size.width(), size.height());
        const QVector3D background = channelsOf(colours::kVoid);
        glClearColor(background.z(), background.y(), background.x(), 1);
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glDepthFunc(GL_LEQUAL);
        glFrontFace(GL_CW);  // The picture is upside down.
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        // Surfaces are pushed back, so that the paint and lines on them always win.
        glPolygonOffset(1.5F, 4);
        // A pixel is shaded by one shadow only.
        glStencilFunc(GL_EQUAL, 0, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    }

    QOpenGLShaderProgram& setUp(const Pass& pass, const Projector& view) {
        const auto enable = [&](GLenum feature, bool on) { on ? glEnable(feature) : glDisable(feature); };
        enable(GL_DEPTH_TEST, pass.depth != DepthUse::None);
        enable(GL_POLYGON_OFFSET_FILL, pass.depth == DepthUse::TestAndWrite);
        enable(GL_BLEND, pass.blends);
        enable(GL_CULL_FACE, pass.layer != Layer::Markings && pass.layer != Layer::Parapets);
        enable(GL_STENCIL_TEST, pass.shader == Shader::Shadow);
        glCullFace(pass.shader == Shader::Shadow ? GL_FRONT : GL_BACK);
        glDepthMask(pass.depth == DepthUse::TestAndWrite ? GL_TRUE : GL_FALSE);

        QOpenGLShaderProgram& program = programs_[static_cast<std::size_t>(pass.shader)];
        program.bind();
        program.setUniformValue("fogColour", channelsOf(colours::kVoid));
        program.setUniformValue("fogEnd", static_cast<float>(view.farPlane));
        program.setUniformValue("sun", QVector3D(kSun.x, kSun.y, kSun.z));
        return program;
    }

    UploadedMesh& bind(const std::shared_ptr<const Mesh>& mesh, QOpenGLShaderProgram& program) {
        UploadedMesh& uploaded = uploaded_[mesh];
        if (!uploaded.buffer.isCreated()) {
            std::vector<Vertex> all;
            for (const auto& [cell, chunk] : mesh->chunks()) {
                auto& firsts = uploaded.firstVertex.emplace_back();
                for (std::size_t layer = 0; layer < kLayers; ++layer) {
                    firsts[layer] = static_cast<int>(all.size());
                    all.insert(all.end(), chunk.layers[layer].begin(), chunk.layers[layer].end());
                }
            }
            uploaded.buffer.create();
            uploaded.buffer.bind();
            glBufferData(GL_ARRAY_BUFFER, all.size() * sizeof(Vertex), all.data(), GL_STATIC_DRAW);
        }
        uploaded.buffer.bind();
        program.setAttributeBuffer(0, GL_FLOAT, offsetof(Vertex, offset), 3, sizeof(Vertex));
        program.setAttributeBuffer(1, GL_UNSIGNED_BYTE, offsetof(Vertex, colour), 4, sizeof(Vertex));
        program.setAttributeBuffer(2, GL_FLOAT, offsetof(Vertex, facade), 2, sizeof(Vertex));
        for (const int attribute : {0, 1, 2}) {
            program.enableAttributeArray(attribute);
        }
        return uploaded;
    }

    void draw(const Pass& pass, QOpenGLShaderProgram& program, const std::shared_ptr<const Mesh>& mesh,
              const Projector& view, Vec2 jitter, std::span<const std::int32_t> absentBuildings) {
        const UploadedMesh& uploaded = bind(mesh, program);
        const auto layer = static_cast<std::size_t>(pass.layer);
        const int matrix = program.uniformLocation("toClip");
        auto firsts = uploaded.firstVertex.begin();
        for (const auto& [cell, chunk] : mesh->chunks()) {
            const int first = (*firsts++)[layer];
            const double scale = view.largestScaleIn(chunk.bounds);
            const double margin = pass.shader == Shader::Shadow ? chunk.high * kShadowReach : 0;
            if (!chunk.layers[layer].empty() && scale >= pass.leastScale && scale < pass.mostScale &&
                view.sees(chunk.bounds.grown(margin), std::min(chunk.low, 0.0), chunk.high)) {
                glUniformMatrix4fv(matrix, 1, GL_FALSE, view.matrix(chunk.origin, jitter).data());
                drawLayer(chunk, pass.layer, first, absentBuildings);
            }
        }
    }

    /// `first` is where the layer's vertices begin in the buffer.
    void drawLayer(const Chunk& chunk, Layer layer, int first,
                   std::span<const std::int32_t> absentBuildings) {
        const auto index = static_cast<std::size_t>(layer);
        const GLenum mode = layer >= Layer::Grid ? GL_LINES : GL_TRIANGLES;
        int next = 0;
        for (const BuildingPart& part : chunk.parts[index]) {
            if (std::ranges::binary_search(absentBuildings, part.building)) {
                glDrawArrays(mode, first + next, part.begin - next);
                next = part.end;
            }
        }
        glDrawArrays(mode, first + next, static_cast<int>(chunk.layers[index].size()) - next);
    }

    // The shaders write blue first, so that the cheapest read gives Colour's order of bytes.
    void readBack(Picture& picture, bool withDepths) {
        if (resolved_) {
            QOpenGLFramebufferObject::blitFramebuffer(resolved_.get(), target_.get(),
                                                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT |
                                                          GL_STENCIL_BUFFER_BIT);
            resolved_->bind();
        }
        const auto read = [&](std::vector<std::uint32_t>& into, GLenum format, GLenum type) {
            into.resize(static_cast<std::size_t>(target_->width()) * target_->height());
            glReadPixels(0, 0, target_->width(), target_->height(), format, type, into.data());
        };
        read(picture.colours, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV);
        if (withDepths) {
            read(picture.depths, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
        }
    }

    QOffscreenSurface surface_;
    QOpenGLContext context_;
    QOpenGLVertexArrayObject vertexArray_;
    std::array<QOpenGLShaderProgram, 3> programs_;  ///< By Shader.
    std::unique_ptr<QOpenGLFramebufferObject> target_;
    std::unique_ptr<QOpenGLFramebufferObject> resolved_;  ///< Only when multisampling.
    std::map<std::shared_ptr<const Mesh>, UploadedMesh> uploaded_;
    int samples_ = 0;
};

}  // namespace

Result<std::unique_ptr<LevelRenderer>> LevelRenderer::create(Multisampling mode) {
    auto renderer = std::make_unique<GlRenderer>();
    if (auto started = renderer->start(mode); !started) {
        return failure(started.error());
    }
    return renderer;
}

}  // namespace backlot::ui
