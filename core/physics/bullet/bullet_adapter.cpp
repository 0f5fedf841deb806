#include "core/physics/bullet/bullet_adapter.h"

#include "core/physics/bullet/bullet_physics.h"

namespace backlot {
namespace {

class BulletAdapter final : public PhysicsAdapter {
public:
    BulletAdapter(const LevelNavMesh& level, const Workers& workers) : level_(level), workers_(workers) {}

    Judgement judge(const Request& request) const override {
        return request.isReady() ? accept(request, AdapterTag::Bullet) : skipIncomplete(AdapterTag::Bullet);
    }

    std::vector<Contact> step(const PhysicsBatch& batch) override {
        batch.applyIntents();
        if (!physics_) {
            physics_.emplace(level_.level(workers_).triangles);
        }
        return physics_->step(batch.bodies, batch.obstacles, workers_);
    }

private:
    const LevelNavMesh& level_;
    const Workers& workers_;
    std::optional<BulletPhysics> physics_;
};

}  // namespace

std::unique_ptr<PhysicsAdapter> makeBulletAdapter(const LevelNavMesh& level, const Workers& workers) {
    return std::make_unique<BulletAdapter>(level, workers);
}

}  // namespace backlot
