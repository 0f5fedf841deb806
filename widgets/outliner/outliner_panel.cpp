#include "widgets/outliner/outliner_panel.h"

#include "core/peds/occupants.h"
#include "widgets/session/search.h"
#include "widgets/theme/cell_painter.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/list_model.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace backlot::ui {
namespace {

struct Item {
    EntityId entity;
    std::uint8_t vehicleType = 0;
};

constexpr std::pair<const char*, EntityKind> kKinds[] = {{"Everything", EntityKind::None},
                                                         {"Vehicles", EntityKind::Vehicle},
                                                         {"Peds", EntityKind::Ped},
                                                         {"Crowds", EntityKind::Crowd},
                                                         {"Bases and plots", EntityKind::Building},
                                                         {"Junctions", EntityKind::Junction}};

QString detailOfCrowd(const Crowd& crowd) {
    return crowd.wavesLeft == 0 ? counted(crowd.units, "unit")
                                : grouped(crowd.units) + " + " + counted(crowd.wavesLeft, "wave");
}

QString detailOfBuilding(const Site* site) {
    if (site && site->state != SiteState::Standing) {
        return qt(toLabel(keyOf(site->state)));
    }
    return site && site->team != 0 ? QString("Base of team %1").arg(site->team) : "Building";
}

QString detailOf(const Assets& assets, const World& world, const Item& item) {
    switch (item.entity.kind()) {
    case EntityKind::Vehicle:
    case EntityKind::Trailer:
        return qt(toLabel(assets.setup.vehicleTypes[item.vehicleType].name));
    case EntityKind::Ped:
        return "Ped";
    case EntityKind::Crowd:
        return detailOfCrowd(world.crowd.crowds[item.entity.serial()]);
    case EntityKind::Building:
        return detailOfBuilding(world.crowd.siteOf(static_cast<std::int32_t>(item.entity.serial())));
    case EntityKind::Junction:
        return qt(toLabel(keyOf(assets.map.junctions[item.entity.serial()].control)));
    default:
        return "Unit";
    }
}

/// Its name and detail, and for a junction the streets that meet there.
QString descriptionOf(const Assets& assets, const World& world, const Item& item) {
    QStringList parts{qt(assets.nameOf(item.entity)), detailOf(assets, world, item)};
    if (item.entity.kind() == EntityKind::Junction) {
        for (const Arm& arm : assets.map.junctions[item.entity.serial()].arms) {
            parts << qt(assets.map.authored.roads[arm.road].name);
        }
        parts.removeAll(QString());
        parts.removeDuplicates();
    }
    return parts.join("  ·  ");
}

/// Every real vehicle has a driver, which would crowd out the rest.
std::vector<EntityId> listedPeds(const World& world) {
    std::vector<EntityId> listed;
    for (const Ped& ped : world.people.peds) {
        if (!isMadeDriver(world.people, world.driving, ped)) {
            listed.push_back(ped.id);
        }
    }
    return listed;
}

/// What the scene names comes first: crowds, bases, peds, placed vehicles, junctions. Ambient traffic
/// follows.
std::vector<Item> everythingIn(const Assets& assets, const World& world) {
    std::vector<Item> items;
    items.reserve(assets.ids.size() + world.vehicles.size());
    for (std::uint32_t crowd = 0; crowd < assets.setup.crowds.size(); ++crowd) {
        items.push_back({{EntityKind::Crowd, 0, crowd}});
    }
    for (const Site& site : world.crowd.sites) {
        items.push_back({buildingId(site.building)});
    }
    for (const EntityId ped : listedPeds(world)) {
        items.push_back({ped});
    }
    std::vector<Item> vehicles;
    for (const Vehicle& vehicle : world.vehicles) {
        if (vehicle.id) {
            vehicles.push_back({vehicle.id, vehicle.type});
        }
    }
    for (const Trailer& trailer : world.driving.trailers) {
        vehicles.push_back({trailer.id, static_cast<std::uint8_t>(trailer.type)});
    }
    // A trailer follows its tractor.
    std::ranges::sort(vehicles, {}, [](const Item& item) {
        return std::pair(item.entity.as(EntityKind::Vehicle), item.entity);
    });
    const auto ambient = std::ranges::partition_point(
        vehicles, [](const Item& item) { return item.entity.source() == kPlacedVehicles; });
    items.insert(items.end(), vehicles.begin(), ambient);
    for (const bool signalled : {true, false}) {
        for (std::uint32_t index = 0; index < assets.map.junctions.size(); ++index) {
            const Junction& junction = assets.map.junctions[index];
            if (junction.phases.empty() != signalled &&
                (signalled || junction.kind == JunctionKind::Crossing)) {
                items.push_back({{EntityKind::Junction, 0, index}});
            }
        }
    }
    items.insert(items.end(), ambient, vehicles.end());
    return items;
}

}  // namespace

class OutlinerPanel::Model : public ListModel<Item> {
public:
    Model(const Session& session, QObject* parent) : ListModel(parent), session_(session) {}

    void setItems(std::shared_ptr<const Assets> assets, std::vector<Item> items) {
        setRows(std::move(items), [&] { assets_ = std::move(assets); });
    }

    EntityId entityAt(int row) const { return rows()[row].entity; }
    QModelIndex indexOf(EntityId entity) const {
        return index(static_cast<int>(std::ranges::find(rows(), entity, &Item::entity) - rows().begin()));
    }

    QVariant data(const QModelIndex& index, int role) const override {
        // While it is hidden, its rows may be those of another scene.
        if (assets_ != session_.moment().assets) {
            return {};
        }
        const Item& item = rows()[index.row()];
        const World& world = *session_.moment().world;
        switch (role) {
        case Qt::DisplayRole:
            return qt(assets_->nameOf(item.entity));
        case Qt::ToolTipRole:
            return descriptionOf(*assets_, world, item);
        case Qt::DecorationRole:
            return iconOf(item.entity.kind(), kDimRole);
        case CellPainter::kAsideRole:
            return detailOf(*assets_, world, item);
        default:
            return {};
        }
    }

private:
    const Session& session_;
    std::shared_ptr<const Assets> assets_;
};

OutlinerPanel::OutlinerPanel(Session& session)
    : session_(session), model_(new Model(session, this)), search_(makeSearchBox("Name, type or street")),
      kind_(new QComboBox), list_(makeList(*model_)), empty_(makeEmptyNote(*list_)) {
    search_->setObjectName("entitySearch");
    list_->setObjectName("entities");
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    for (const auto& [label, kind] : kKinds) {
        kind_->addItem(label);
    }
    auto* tools = new QVBoxLayout;
    tools->setContentsMargins(8, 8, 8, 0);
    tools->addWidget(search_);
    tools->addWidget(kind_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(tools);
    column->addWidget(list_);

    const auto activate = [this](int row) {
        if (row < model_->rowCount({})) {
            choose(row);
            entityActivated();
        }
    };
    connect(search_, &QLineEdit::textChanged, this, [this] { refresh(true); });
    connect(search_, &QLineEdit::returnPressed, this, [activate] { activate(0); });
    connect(kind_, &QComboBox::currentIndexChanged, this, [this] { refresh(true); });
    connect(list_, &QTableView::activated, this,
            [activate](const QModelIndex& index) { activate(index.row()); });
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) { choose(rows.empty() ? -1 : rows.first().top()); });
    connect(list_, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { menuWanted(list_->viewport()->mapToGlobal(at)); });
    session_.opened.listen([this] {
        refresh(true);
        list_->scrollToTop();
    });
    session_.shown.listen([this] { refresh(false); });
    session_.selectionChanged.listen([this] {
        showSelection();
        list_->scrollTo(list_->currentIndex());
    });
}

void OutlinerPanel::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void OutlinerPanel::showEvent(QShowEvent* /*event*/) {
    refresh(true);
}

void OutlinerPanel::refresh(bool always) {
    if (!session_.isOpen() || !isVisible()) {
        return;
    }
    const Assets& assets = session_.assets();
    const World& world = *session_.moment().world;
    std::vector<EntityId> peds = listedPeds(world);
    const auto sameCounts = [](const Crowd& a, const Crowd& b) {
        return a.units == b.units && a.wavesLeft == b.wavesLeft;
    };
    const auto sameState = [](const Site& a, const Site& b) {
        return a.building == b.building && a.state == b.state;
    };
    if (!always && peds == peds_ && std::ranges::equal(world.vehicles, vehicles_, {}, &Vehicle::id) &&
        std::ranges::equal(world.crowd.sites, sites_, sameState)) {
        if (!std::ranges::equal(world.crowd.crowds, crowds_, sameCounts)) {
            crowds_ = world.crowd.crowds;
            list_->viewport()->update();
        }
        return;
    }
    crowds_ = world.crowd.crowds;
    sites_ = world.crowd.sites;
    peds_ = std::move(peds);
    vehicles_.resize(world.vehicles.size());
    std::ranges::transform(world.vehicles, vehicles_.begin(), &Vehicle::id);

    const std::string typed = search_->text().trimmed().toStdString();
    const std::vector<std::string> words = searchWords(typed);
    const EntityKind kind = kKinds[kind_->currentIndex()].second;
    std::vector<Item> items = everythingIn(assets, world);
    std::erase_if(items, [&](const Item& item) {
        const EntityKind listedAs =
            item.entity.kind() == EntityKind::Trailer ? EntityKind::Vehicle : item.entity.kind();
        return (kind != EntityKind::None && listedAs != kind) ||
               (!words.empty() && !hasAll(descriptionOf(assets, world, item).toStdString(), words));
    });
    if (const EntityId named = assets.idOf(typed).value_or(EntityId());
        (named.kind() == EntityKind::Unit || named.kind() == EntityKind::Building) &&
        std::ranges::count(items, named, &Item::entity) == 0) {
        items.insert(items.begin(), {named});
    }
    empty_->setVisible(items.empty());
    empty_->setText(words.empty() ? "There are none in this scene." : "Nothing matches the search.");
    syncing_ = true;
    model_->setItems(session_.moment().assets, std::move(items));
    showSelection();
    list_->viewport()->update();
}

void OutlinerPanel::showSelection() {
    syncing_ = true;
    list_->setAutoScroll(false);
    list_->selectionModel()->setCurrentIndex(model_->indexOf(session_.selected()),
                                             QItemSelectionModel::ClearAndSelect);
    list_->setAutoScroll(true);
    syncing_ = false;
}

void OutlinerPanel::choose(int row) {
    if (!syncing_ && row >= 0) {
        session_.select(model_->entityAt(row));
        entityChosen();
    }
}

}  // namespace backlot::ui
