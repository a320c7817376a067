# A deer causes a crash on a highway. The alert goes out by message: drivers who still can take the
# old road, and ambulances come for the injured. Lengths are in metres.
npcs:
  driver: {count: 40, kb: [driver.clp]}
  trucker: {count: 6, kb: [driver.clp]}
  tourist: {count: 2, kb: [tourist.clp]}
  dispatcher: {kb: [dispatcher.clp]}
  medic: {count: 2, kb: [medic.clp]}
world:
  places:
    west: [0, 40]
    exit: [170, 0]
    forest: [370, 0]
    entry: [450, 10]
    east: [560, 50]
    village: [300, 130]
    hospital: [300, 240]
    lay-by: [335, 14]
  roads:
    highway: {through: [west, [60, 15], [115, 4], exit, forest, entry, [510, 26], east], limit: 25}
    old-road: {through: [exit, [205, 25], [235, 100], village, [375, 110], [415, 40], entry], limit: 14}
    rescue-road: {through: [hospital, village, [305, 60], lay-by], two-way: true, limit: 20}
  defaults: {start: west, sight: 0, vehicle: {}}
  kinds:
    trucker: {vehicle: {length: 12, speed: 20, acceleration: 1}}
    tourist: {vehicle: {headway: 0.4, gap: 0.3}}
    dispatcher: {start: hospital}
    medic: {start: hospital, vehicle: {length: 6, acceleration: 2.5, braking: 3}}
