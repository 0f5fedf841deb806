#include "core/physics/bullet/bullet_physics.h"

#include "core/physics/bullet/group_stepper.h"

namespace backlot {

BulletPhysics::BulletPhysics(std::span<const LevelTriangle> level)
    : tiles_(std::make_unique<LevelTiles>(level)) {}

BulletPhysics::~BulletPhysics() = default;

std::vector<Contact> BulletPhysics::step(std::span<Body> bodies, std::span<const KinematicBox> boxes,
                                         const Workers& workers) {
    constexpr std::size_t kChunk = 16;
    const std::vector<Group> groups = movingGroups(bodies, boxes);
    std::vector<std::vector<Contact>> found((groups.size() + kChunk - 1) / kChunk);
    workers.forChunks(groups.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        GroupStepper stepper(*tiles_);
        for (std::size_t i = begin; i < end; ++i) {
            stepper.step(groups[i], found[begin / kChunk]);
        }
    });

    std::vector<Contact> contacts;
    for (const std::vector<Contact>& some : found) {
        contacts.insert(contacts.end(), some.begin(), some.end());
    }
    std::ranges::stable_sort(contacts, {},
                             [](const Contact& contact) { return std::pair(contact.first, contact.second); });
    return contacts;
}

}  // namespace backlot
