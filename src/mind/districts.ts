/** Districts as users see them: a layout's areas, named and tagged by what the world says of them. */

import { log10, pow } from '../base/math.js'
import { formatPoint, type Point } from '../geometry/point.js'
import type { NamedDistrict } from '../world/districts.js'
import type { World } from '../world/world.js'
import type { SpeciesFilter } from './abilities.js'
import type { Area, Passage } from './layout/areas/area.js'
import { type Layout, layoutOf } from './layout/layout.js'
import { WORK, work } from './work.js'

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

/** A room, a corridor or a stretch of open ground, or all of those that lie in a ring that you drew. */
export class District {
  /** The one given with `addDistrict`, or else one that is made up. */
  readonly name: string
  /** `'drawn'` if it lies in a ring that you drew. */
  readonly kind: 'room' | 'corridor' | 'drawn'
  /** Those given with `addDistrict`. */
  readonly tags: readonly string[]
  /** A point that stands for it, in world units. */
  readonly center: Point
  /** The names of the places of the kind `'landmark'` in it. */
  readonly landmarks: readonly string[]
  // Truly private, so that a route which lists districts can be cloned and written as JSON.
  readonly #areas: readonly Area[]
  readonly #atlas: Atlas

  /** @internal */
  constructor(atlas: Atlas, areas: readonly Area[], label: Label | undefined) {
    const largest = areas.reduce((best, area) => (area.size > best.size ? area : best))
    this.#areas = areas
    this.#atlas = atlas
    this.name = label?.name ?? `${largest.kind} at ${formatPoint(roughCenterOf(largest))}`
    this.kind = largest.drawn === undefined ? largest.kind : 'drawn'
    this.tags = label?.tags ?? []
    this.center = { ...largest.center }
    this.landmarks = areas.flatMap((area) => atlas.landmarksIn(area)).map(({ name }) => name)
  }

  /** Rings that enclose it by the even-odd rule. */
  outline(): Point[][] {
    return this.#areas.flatMap((area) => area.outline())
  }

  /** @internal */
  static areasOf(district: District): readonly Area[] {
    return district.#areas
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

interface Label {
  readonly name: string
  readonly tags: readonly string[]
}

export function otherSide({ sides }: Passage, area: Area): Area {
  return sides[0] === area ? sides[1] : sides[0]
}

const atlases = new WeakMap<Layout, Atlas>()

/** Of a world as it is now. */
export function atlasOf(world: World, speciesFilter: SpeciesFilter): Atlas {
  const layout = layoutOf(world, speciesFilter)
  const { districts, places } = world.state
  const landmarks = [...places.values()].filter(({ kind }) => kind === 'landmark')
  const version = `${layout.version} ${districts.version} ${JSON.stringify(landmarks)}`
  let atlas = atlases.get(layout)
  if (atlas?.version !== version) {
    atlas = new Atlas(world, layout, version)
    atlases.set(layout, atlas)
  }
  return atlas
}

/** The districts of one layout at one time, each made when it is first asked for. */
export class Atlas {
  /** Whether any district has a name or tags of the user's. */
  readonly hasLabels: boolean
  private readonly made = new Map<Area, District>()
  private readonly labels: readonly NamedDistrict[]
  private readonly labelsIn: (area: Area) => readonly NamedDistrict[]
  readonly landmarksIn: (area: Area) => readonly { name: string }[]

  constructor(
    world: World,
    readonly layout: Layout,
    readonly version: string,
  ) {
    this.labels = world.districts
    this.hasLabels = this.labels.length > 0
    const pointed = this.labels.filter(({ at }) => at !== undefined)
    this.labelsIn = layout.byArea(pointed, ({ at }) => at as Point)
    const landmarks = world.places.filter(({ kind }) => kind === 'landmark')
    this.landmarksIn = layout.byArea(landmarks, ({ position }) => position)
  }

  get districts(): District[] {
    return [...new Set(this.layout.areas.map((area) => this.districtOf(area)))]
  }

  districtOf(area: Area): District {
    let district = this.made.get(area)
    if (district === undefined) {
      const { drawn } = area
      const areas = drawn === undefined ? [area] : this.layout.areasDrawn(drawn)
      if (!areas.includes(area)) areas.push(area)
      const labels = [
        ...this.labels.filter(({ name }) => name === drawn),
        ...areas.flatMap((one) => this.labelsIn(one)),
      ]
      const label = labels[0] && { name: labels[0].name, tags: [...new Set(labels.flatMap(({ tags }) => tags))] }
      district = new District(this, areas, label)
      work.done += 2 * WORK.passage
      for (const one of areas) this.made.set(one, district)
    }
    return district
  }

  areasOf(district: District): readonly Area[] {
    return District.areasOf(district)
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
