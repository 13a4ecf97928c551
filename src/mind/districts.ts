/** Districts as users see them: a layout's areas, named and tagged by what the world says of them. */

import { haveSameItems } from '../base/arrays.js'
import { describe } from '../base/describe.js'
import { getOrAdd } from '../base/maps.js'
import { log10, pow, square } from '../base/math.js'
import { formatPoint, type Point } from '../geometry/point.js'
import { hasGravity } from '../gravity/with-gravity.js'
import type { NamedDistrict } from '../world/districts.js'
import type { Place, World } from '../world/world.js'
import type { SpeciesFilter } from './abilities.js'
import type { Area, Passage } from './layout/areas/area.js'
import { type Layout, layoutOf } from './layout/layout.js'
import { isPressedAlone } from './layout/pressed.js'
import { inPart } from './map-words.js'
import { WORK, work } from './work.js'

/** In meters: an area with a wider way out is open space, and so is one of more square meters, with doors or without. */
const WIDEST_DOOR = 6
const LARGEST_ROOM = { withDoors: 1000, without: 100 }

/** A way out of a district. */
export interface DistrictPassage {
  /** In world units. */
  position: Point
  /** In world units. */
  width: number
  /** The name of the district on the other side. */
  to: string
  /** The names of the districts that can be reached from there next, without coming back. Empty for a dead end. */
  leadsTo: string[]
}

/** A room, a corridor or a stretch of open space, or all of those that lie in a ring that you drew. */
export class District {
  /** The one given with `addDistrict`, or else one that is made up from its position, so that no two have the same. */
  readonly name: string
  /** As a person would call it: `'the corridor in the northwest'`, `'the room with "Fountain"'` or `'"Hall"'`. */
  readonly description: string
  /** `'drawn'` if it lies in a ring that you drew. */
  readonly kind: 'room' | 'corridor' | 'open' | 'drawn'
  /** Those given with `addDistrict`, to it or to a district that it lies in. */
  readonly tags: readonly string[]
  /** A point that stands for it, in world units. */
  readonly center: Point
  /** The names of the places of the kind `'landmark'` in it. */
  readonly landmarks: readonly string[]
  // Truly private, so that a route which lists districts can be cloned and written as JSON.
  readonly #areas: readonly Area[]
  readonly #atlas: Atlas
  readonly #words: DistrictWords

  /** @internal */
  constructor(atlas: Atlas, areas: readonly Area[], label: DistrictLabel | undefined) {
    const largest = areas.reduce((best, area) => (area.size > best.size ? area : best))
    this.#areas = areas
    this.#atlas = atlas
    this.kind = label?.isDrawn ? 'drawn' : kindOf(largest, atlas.metersPerUnit)
    const places = areas.flatMap((area) => atlas.placesIn(area))
    const noun = this.kind === 'open' ? 'open space' : this.kind
    const ground = `the ${this.kind === 'open' && largest.terrain !== 'ground' ? largest.terrain : noun}`
    const known = label === undefined ? byPlace(ground, this.kind, places) : describe(label.name)
    this.#words = { ground, known }
    this.name = label?.name ?? `${noun} at ${formatPoint(roughCenterOf(largest))}`
    this.description =
      known ?? `${ground} ${inPart(largest.pieces[0].radar.lattice.floor, largest.center, atlas.isSideView)}`
    this.tags = label?.tags ?? []
    this.center = { ...largest.center }
    this.landmarks = places.filter(({ kind }) => kind === 'landmark').map(({ name }) => name)
  }

  /** Rings that enclose it by the even-odd rule. */
  outline(): Point[][] {
    return this.#areas.flatMap((area) => area.outline())
  }

  /** @internal */
  static areasOf(district: District): readonly Area[] {
    return district.#areas
  }

  /** @internal */
  static wordsOf(district: District): DistrictWords {
    return district.#words
  }

  /** Its ways out. */
  passages(): DistrictPassage[] {
    const atlas = this.#atlas
    // Since it was made, edits may have divided its ground anew.
    const now = atlas.layout.catchUp().areaAt(this.center)
    if (now === undefined) return []
    const current = atlas.districtOf(now)
    return current.#areas.flatMap((area) =>
      area.passages.flatMap((passage) => {
        const beyond = otherSide(passage, area)
        const to = atlas.districtOf(beyond)
        const { position, width } = passage.point
        return to === current
          ? []
          : [{ position: { ...position }, width, to: to.name, leadsTo: atlas.onwardFrom(beyond, current) }]
      }),
    )
  }
}

/** Such as `the corridor`, and what it is known by if it has a name or a place. */
export interface DistrictWords {
  readonly ground: string
  readonly known: string | undefined
}

function kindOf(area: Area, metersPerUnit: number): 'room' | 'corridor' | 'open' {
  if (area.kind === 'corridor') return 'corridor'
  const doors = area.passages.filter(({ point, isScrap }) => point.kind !== 'border' || isScrap)
  const goesOn = ({ point, isScrap, sides: [one, other] }: Passage): boolean =>
    point.kind === 'border' && !isScrap && one.terrain === other.terrain && one.drawn === other.drawn
  const isPatch = doors.length === 0 && area.passages.length > 0
  const isLarge = area.size * square(metersPerUnit) > LARGEST_ROOM[doors.length > 0 ? 'withDoors' : 'without']
  const isOpen = area.passages.some(goesOn) || doors.some(({ point }) => point.width * metersPerUnit > WIDEST_DOOR)
  return isPatch || isLarge || isOpen ? 'open' : 'room'
}

/** A room's label is its name. Any other place only lies in it. */
function byPlace(ground: string, districtKind: District['kind'], places: readonly Place[]): string | undefined {
  const place =
    places.find(({ kind }) => kind === 'room') ?? places.find(({ kind }) => kind === 'landmark') ?? places[0]
  if (place === undefined) return undefined
  const name = describe(place.name)
  return place.kind === 'room' ? name : `${ground} ${districtKind === 'room' ? 'with' : 'by'} ${name}`
}

/** A district from its saved fields. Its ground is that of the one which has its name now, if any has. */
export function revived(fields: District, districts: () => readonly District[]): District {
  const present = (): District | undefined => districts().find(({ name }) => name === fields.name)
  const methods = { outline: () => present()?.outline() ?? [], passages: () => present()?.passages() ?? [] }
  return { ...fields, ...methods } as District
}

/** With no more digits than it takes to place it to a tenth of the area's side. */
function roughCenterOf({ center, size }: Area): Point {
  const scale = pow(10, Math.max(0, Math.ceil(log10(10 / Math.sqrt(size)))))
  return { ...center, x: Math.round(center.x * scale) / scale, y: Math.round(center.y * scale) / scale }
}

interface DistrictLabel {
  readonly name: string
  readonly tags: readonly string[]
  readonly isDrawn: boolean
}

export function otherSide({ sides }: Passage, area: Area): Area {
  return sides[0] === area ? sides[1] : sides[0]
}

/** A side view has the districts of its level, in other words. */
const [planAtlases, sideAtlases] = [new WeakMap<Layout, Atlas>(), new WeakMap<Layout, Atlas>()]

/** Of a world as it is now. */
export function atlasOf(world: World, speciesFilter: SpeciesFilter): Atlas {
  const layout = layoutOf(world, speciesFilter)
  const { districts, places } = world.state
  const version = `${layout.version} ${districts.version}`
  const atlases = hasGravity(world) ? sideAtlases : planAtlases
  let atlas = atlases.get(layout)
  if (atlas?.version !== version || !haveSameItems(atlas.places, [...places.values()])) {
    atlas = new Atlas(world, layout, version)
    atlases.set(layout, atlas)
  }
  return atlas
}

/** The districts of one layout at one time, each made when it is first asked for. */
export class Atlas {
  /** Whether any district has a name or tags of the user's. */
  readonly hasLabels: boolean
  readonly isSideView: boolean
  readonly metersPerUnit: number
  readonly labels: readonly NamedDistrict[]
  readonly places: readonly Place[]
  readonly placesIn: (area: Area) => readonly Place[]
  private readonly made = new Map<Area, District>()
  private readonly stacks = new Map<Area, readonly NamedDistrict[]>()
  /** The labels that were given by a point: in a person's areas, and in this body's where a person has none. */
  private readonly pressedIn: (area: Area) => readonly NamedDistrict[]
  private readonly pressedOnlyIn: (area: Area) => readonly NamedDistrict[]

  constructor(
    world: World,
    readonly layout: Layout,
    readonly version: string,
  ) {
    this.labels = world.districts
    this.hasLabels = this.labels.length > 0
    const pointed = this.labels.filter(({ at }) => at !== undefined)
    const { person = layout } = layout
    const pointOf = ({ at }: NamedDistrict): Point => at as Point
    this.pressedIn = person.byArea(pointed, pointOf, (point) => person.areaRound(point))
    this.pressedOnlyIn = layout.byArea(pointed, pointOf, (point) =>
      person.areaRound(point) ? undefined : layout.areaRound(point),
    )
    this.isSideView = hasGravity(world)
    this.metersPerUnit = world.metersPerUnit
    this.places = [...world.state.places.values()]
    this.placesIn = layout.byArea(
      this.places,
      ({ position }) => position,
      (point) => layout.areaRound(point),
    )
  }

  get districts(): District[] {
    return [...new Set(this.layout.areas.map((area) => this.districtOf(area)))]
  }

  districtOf(area: Area): District {
    let district = this.made.get(area)
    if (district === undefined) {
      const [own, ...others] = this.labelsOn(area)
      const isOwn = (one: Area): boolean => this.labelsOn(one)[0] === own
      const areas = own !== undefined && own.name === area.drawn ? this.layout.areasDrawn(own.name).filter(isOwn) : []
      if (!areas.includes(area)) areas.push(area)
      const over = others.filter((label) => areas.every((one) => this.labelsOn(one).includes(label)))
      const tags = own && [...new Set([own, ...over].flatMap(({ tags }) => tags))]
      district = new District(this, areas, own && { name: own.name, tags, isDrawn: own.ring !== undefined })
      work.done += 2 * WORK.passage
      for (const one of areas) this.made.set(one, district)
    }
    return district
  }

  /** All of the user's districts that lie over an area. It belongs to the first, which is the innermost. */
  labelsOn(area: Area): readonly NamedDistrict[] {
    return this.hasLabels ? getOrAdd(this.stacks, area, () => this.findLabels(area)) : this.labels
  }

  private findLabels(area: Area): NamedDistrict[] {
    const { layout, labels } = this
    const [{ radar, zone }] = area.pieces
    const drawn = radar.zones.read(zone).names.flatMap((name) => labels.find((label) => label.name === name) ?? [])
    const { person } = layout
    if (person === undefined) {
      const pressed = this.pressedIn(area)
      return pressed.length > 0 && isPressedAlone(area, layout) ? [...pressed, ...drawn] : [...drawn, ...pressed]
    }
    const [own] = drawn
    const personsAreas = own?.at ? [person.areaRound(own.at) as Area] : own ? person.areasDrawn(own.name) : []
    const pressed = personsAreas.length === 1 ? this.pressedIn(personsAreas[0]) : []
    return [...new Set([...drawn, ...pressed, ...this.pressedOnlyIn(area)])]
  }

  /** A drawn district can fall into pieces, so what it leads on to depends on where it is entered. */
  onwardFrom(entered: Area, cameFrom: District): string[] {
    const district = this.districtOf(entered)
    const onward = new Set<District>()
    const piece = new Set([entered])
    for (const area of piece) {
      for (const next of area.passages.map((passage) => otherSide(passage, area))) {
        if (this.districtOf(next) === district) piece.add(next)
        else if (this.districtOf(next) !== cameFrom) onward.add(this.districtOf(next))
      }
    }
    return [...onward].map(({ name }) => name)
  }
}
