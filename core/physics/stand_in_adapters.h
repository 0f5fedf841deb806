#pragma once

#include "core/physics/adapter.h"
#include "core/physics/physics_choices.h"

namespace backlot {

/// No physics: every body holds still.
class NullAdapter final : public PhysicsAdapter {
public:
    Judgement judge(const Request& request) const override;
    std::vector<Contact> step(const PhysicsBatch& batch) override;
};

/// Gives a preset result in place of another adapter's.
class ScriptedAdapter final : public PhysicsAdapter {
public:
    ScriptedAdapter(PhysicsAdapter& inner, SeamFault preset) : inner_(inner), preset_(preset) {}

    Judgement judge(const Request& request) const override;
    std::vector<Contact> step(const PhysicsBatch& batch) override;
    int period() const override { return inner_.period(); }

private:
    PhysicsAdapter& inner_;
    SeamFault preset_;
};

/// m/s by which a garbled copy is wrong.
inline constexpr float kGarble = 1;

}  // namespace backlot
