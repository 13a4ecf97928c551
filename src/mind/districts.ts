/** Districts as users see them: a layout's areas, named and tagged by what the world says of them. */
import { formatPoint, type Point } from '../geometry/point.js'
import type { World } from '../world/world.js'
import type { Area, Layout, Passage } from './layout/layout.js'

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
    this.landmarks = areas.flatMap((area) => atlas.landmarksIn(area))
  }

  /** Rings that enclose it by the even-odd rule. */
  outline(): Point[][] {
    return this.#areas.flatMap((area) => area.outline())
  }

  /** Its ways out. */
  passages(): DistrictPassage[] {
    const atlas = this.#atlas
    return this.#areas.flatMap((area) =>
      area.passages.flatMap((passage) => {
        const beyond = otherSide(passage, area)
        const to = atlas.districtOf(beyond)
        const { position, width } = passage.point
        return to === this
          ? []
          : [{ position: { ...position }, width, to: to.name, leadsTo: atlas.onwardFrom(beyond, this) }]
      }),
    )
  }
}

/** With no more digits than it takes to place it to a tenth of the area's side. */
function roughCenterOf({ center, size }: Area): Point {
  const scale = 10 ** Math.max(0, Math.ceil(Math.log10(10 / Math.sqrt(size))))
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

export function atlasOf(world: World, layout: Layout): Atlas {
  const { districts, places, placeKinds } = world.state
  let version = `${layout.version} ${districts.version}`
  for (const [name, kind] of placeKinds) {
    if (kind === 'landmark') version += JSON.stringify([name, places.get(name)])
  }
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
  private readonly drawnLabels = new Map<string, Label>()
  private readonly areaLabels = new Map<Area, Label>()
  private readonly landmarks = new Map<Area, string[]>()

  constructor(
    world: World,
    readonly layout: Layout,
    readonly version: string,
  ) {
    this.hasLabels = world.districts.length > 0
    for (const district of world.districts) {
      const area = district.at && layout.areaAt(district.at)
      if (district.at === undefined) this.drawnLabels.set(district.name, district)
      else if (area !== undefined) {
        const earlier = this.areaLabels.get(area) ?? district
        this.areaLabels.set(area, { name: earlier.name, tags: [...new Set([...earlier.tags, ...district.tags])] })
      }
    }
    for (const { name, position, kind } of world.places) {
      const area = kind === 'landmark' ? layout.areaAt(position) : undefined
      if (area !== undefined) this.landmarks.set(area, [...this.landmarksIn(area), name])
    }
  }

  get districts(): District[] {
    return [...new Set(this.layout.areas.map((area) => this.districtOf(area)))]
  }

  districtOf(area: Area): District {
    let district = this.made.get(area)
    if (district === undefined) {
      const { drawn } = area
      const areas = drawn === undefined ? [area] : this.layout.areas.filter((other) => other.drawn === drawn)
      const own = drawn === undefined ? undefined : this.drawnLabels.get(drawn)
      const inner = areas.flatMap((one) => this.areaLabels.get(one) ?? [])
      const tags = [...new Set([own ?? [], inner].flat().flatMap((label) => label.tags))]
      const name = (own ?? inner[0])?.name
      district = new District(this, areas, name === undefined ? undefined : { name, tags })
      for (const one of areas) this.made.set(one, district)
    }
    return district
  }

  landmarksIn(area: Area): string[] {
    return this.landmarks.get(area) ?? []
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
