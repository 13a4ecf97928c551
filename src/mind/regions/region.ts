/** Regions as users see them, with names that tell them apart. */
import { mostBy } from '../../base/arrays.js'
import { describe } from '../../base/describe.js'
import { getOrAdd } from '../../base/maps.js'
import { distanceBetween, type Point } from '../../geometry/point.js'
import { nearestTo } from '../../geometry/vectors.js'
import { placeKey } from '../../world/place-key.js'
import { type Atlas, type District, type DistrictPassage, otherSide } from '../districts.js'
import type { Area } from '../layout/areas/area.js'
import { ringsRound } from '../layout/areas/rings.js'
import { namesOfParts, onFloor } from '../map-words.js'
import { type AreaGroup, RegionLayout } from './region-layout.js'

/** One of the few large parts of a map, such as a wing or a valley. It is made of whole districts. */
export class Region {
  /** No two regions have the same: `'northwest'`, or `'around Fountain'` after a landmark, a named district or a place. */
  readonly name: string
  /** As the reasons call it: `'the northwest'`. */
  readonly description: string
  /** Every district lies in one region. */
  readonly districts: readonly District[]
  /** Those that any of its districts has. */
  readonly tags: readonly string[]
  /** The middle of a large room or stretch near its own middle, in world units. */
  readonly center: Point
  /** The names of the places of the kind `'landmark'` in it. */
  readonly landmarks: readonly string[]
  readonly #areas: readonly Area[]
  readonly #passages: () => DistrictPassage[]

  /** @internal */
  constructor(regions: RegionAtlas, group: AreaGroup) {
    const { name, description } = regions.nameOf(group)
    this.name = name
    this.description = description
    this.districts = [...new Set(group.areas.map((area) => regions.atlas.districtOf(area)))]
    this.tags = [...new Set(this.districts.flatMap(({ tags }) => tags))]
    const large = group.areas.filter(({ size }) => 2 * size * group.areas.length > group.size)
    const centers = large.map(({ center }) => center)
    this.center = { ...nearestTo(group, centers) }
    this.landmarks = this.districts.flatMap(({ landmarks }) => landmarks)
    this.#areas = group.areas
    const passages = regions.passagesOf(group)
    this.#passages = () => structuredClone(passages)
  }

  /** Rings that enclose it by the even-odd rule. */
  outline(): Point[][] {
    const pieces = this.#areas.flatMap(({ pieces }) => pieces)
    const nodes = pieces.flatMap(({ nodes }) => [...nodes])
    return ringsRound(pieces[0].radar.lattice, nodes)
  }

  /** Its ways out, as they were when it was read. The names in them are those of regions. */
  passages(): DistrictPassage[] {
    return this.#passages()
  }
}

/** How the description of a region that is known by a name begins. */
export const AROUND = 'the region around '

interface RegionName extends Pick<Region, 'name' | 'description'> {
  /** Its description for one who is on its `floor`. */
  readonly brief: string
  readonly floor: string | undefined
}

const regionAtlases = new WeakMap<Atlas, RegionAtlas>()

/** It surveys the whole world. */
export function regionsOf(atlas: Atlas): RegionAtlas {
  return getOrAdd(regionAtlases, atlas, () => new RegionAtlas(atlas))
}

/** The regions of one layout at one time. */
export class RegionAtlas {
  readonly groupOf: (area: Area) => AreaGroup
  private readonly groups: readonly AreaGroup[]
  private readonly names: ReadonlyMap<AreaGroup, RegionName>
  private made: Region[] | undefined = undefined

  constructor(readonly atlas: Atlas) {
    const layout = atlas.layout.derived(RegionLayout)
    this.groups = layout.regions
    this.groupOf = layout.finder()
    this.names = this.findNames()
  }

  get regions(): Region[] {
    this.made ??= this.groups.map((group) => new Region(this, group))
    return [...this.made]
  }

  nameOf(group: AreaGroup): RegionName {
    return this.names.get(group) as RegionName
  }

  passagesOf(group: AreaGroup): DistrictPassage[] {
    const onward = new Map<AreaGroup, string[]>()
    return this.exitsOf(group).map(({ to, position, width }) => {
      const leadsTo = getOrAdd(onward, to, () => [
        ...new Set(this.exitsOf(to).flatMap((exit) => (exit.to === group ? [] : [this.nameOf(exit.to).name]))),
      ])
      return { position: { ...position }, width, to: this.nameOf(to).name, leadsTo: [...leadsTo] }
    })
  }

  private exitsOf(group: AreaGroup): { to: AreaGroup; position: Point; width: number }[] {
    return group.areas.flatMap((area) =>
      area.passages.flatMap((passage) => {
        const [to, { position, width }] = [this.groupOf(otherSide(passage, area)), passage.point]
        return to === group ? [] : [{ to, position, width }]
      }),
    )
  }

  private findNames(): Map<AreaGroup, RegionName> {
    const marks = this.findMarks()
    const names = new Map<AreaGroup, RegionName>()
    for (const radar of this.atlas.layout.radars) {
      const { floor } = radar.lattice
      const groups = this.groups.filter(({ areas }) => areas[0].pieces[0].radar === radar)
      const parts = namesOfParts(floor, groups)
      groups.forEach((group, at) => {
        const mark = marks.get(group)
        const isOwn = mark !== undefined && groups.every((other) => other === group || marks.get(other) !== mark)
        const brief = isOwn ? `${AROUND}${describe(mark)}` : `the ${parts[at]}`
        const name = placeKey(isOwn ? `around ${mark}` : parts[at], floor.name)
        names.set(group, { name, description: onFloor(brief, floor, isOwn ? 'on' : 'of'), brief, floor: floor.name })
      })
    }
    return names
  }

  /** What a region is best known by: a landmark, else a named district, else a place. Of several, the most central. */
  private findMarks(): Map<AreaGroup, string> {
    const { layout, places, labels } = this.atlas
    const marks = [
      ...places.map(({ name, position, kind }) => ({
        name,
        rank: kind === 'landmark' ? 2 : 0,
        area: layout.areaRound(position),
      })),
      ...labels.map(({ name, at }) => ({
        name,
        rank: 1,
        area: at === undefined ? layout.areasDrawn(name)[0] : layout.areaRound(at),
      })),
    ]
    const names = new Map<AreaGroup, string>()
    for (const group of this.groups) {
      const own = marks.filter(({ area }) => area !== undefined && this.groupOf(area) === group)
      const best = own.filter(({ rank }) => own.every((other) => other.rank <= rank))
      if (best.length > 0)
        names.set(group, mostBy(best, ({ area }) => -distanceBetween((area as Area).center, group)).name)
    }
    return names
  }
}
