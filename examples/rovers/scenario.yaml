# Two planets with two rovers each. A satellite flies between them, and the nearer it is, the more
# of a rover is shown. At the closest, a rover asks before it takes an image: answer in the inspector.
npcs:
  venus-rover:
    count: 2
    kb: rover.clp
    beliefs: [(at venera), (lander venera), (site dome), (site rift), (site plain), (site caldera),
              (track venera dome), (track venera plain), (track dome caldera), (track caldera rift),
              (track rift plain), (track plain dome)]
  mars-rover:
    count: 2
    kb: rover.clp
    beliefs: [(at viking), (lander viking), (site delta), (site dunes), (site crater), (site ridge),
              (track viking delta), (track viking dunes), (track viking crater),
              (track delta dunes), (track crater ridge), (track ridge delta)]

world:
  map: |
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~.........~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~.........~~~~~~
    ~~~~.....#.......~~~~~~~~~~~~~~~~~~~~~~~~~~~.............~~~~
    ~~~...........c...~~~~~~~~~~~~~~~~~~~~~~~~~...i....#......~~~
    ~~...b.............~~~~~~~~~~~~~~~~~~~~~~~.............j...~~
    ~...................~~~~~~~~~~~~~~~~~~~~~...................~
    ~...................~~~~~~~~~~~~~~~~~~~~~..#................~
    ~..#......A.........~~~~~~~~~~~~~~~~~~~~~.........F.........~
    ~...................~~~~~~~~~~~~~~~~~~~~~................#..~
    ~...............d...~~~~~~~~~~~~~~~~~~~~~...................~
    ~~.................~~~~~~~~~~~~~~~~~~~~~~~...h.............~~
    ~~~...e....##.....~~~~~~~~~~~~~~~~~~~~~~~~~.......#...g...~~~
    ~~~~.............~~~~~~~~~~~~~~~~~~~~~~~~~~~.............~~~~
    ~~~~~~.........~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~.........~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
  legend:
    A: {place: venera}
    b: {place: dome}
    c: {place: caldera}
    d: {place: rift}
    e: {place: plain}
    F: {place: viking}
    g: {place: delta}
    h: {place: dunes}
    i: {place: crater}
    j: {place: ridge}
  defaults: {speed: 1, sight: 3}
  kinds:
    venus-rover: {start: venera}
    mars-rover: {start: viking}
  observers:
    satellite: {ranges: [22, 9], path: [[10, 7], [50, 7]], speed: 1, pause: 40, loop: true}
  mishaps:
    drive: {fails: 0.08, reason: stuck-in-sand, overruns: 0.04}
    take-sample: {fails: 0.25, reason: sample-broke}
