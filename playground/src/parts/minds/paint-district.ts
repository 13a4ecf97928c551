// Tags districts in the session's world, so that the tags are saved with it and every mind heeds them.
import { clearanceAt, type District, Mind, type NamedDistrict, nearestFreeSpot, type Point, type World } from 'wayfolk'

/** The names that `unusedName` gives. Such a district exists only for its tags. */
const PAINTED_NAME = /^Area \d+$/

/** Adds the tag to the district at a point, as a person divides the map, since that is the ground of a tag for every species. No tag takes all tags off. */
export function tagDistrict(world: World, pressed: Point, tag: string | undefined): void {
  const { districts, radius } = new Mind(world)
  // Districts end short of the walls, where the body does not fit.
  const isFree = world.contains(pressed) && clearanceAt(world, pressed) > 0
  const point = (isFree && nearestFreeSpot(world, pressed, { radius })) || pressed
  const district = districts.find((one) => holds(one, point))
  if (district === undefined) throw new Error('There is no district there. Press on ground that a person can walk on.')
  const labels = world.districts.filter(({ name, at }) => name === district.name || (at && holds(district, at)))
  const own = labels.find(({ name }) => name === district.name)
  if (tag === undefined) for (const label of labels) untag(world, label)
  else if (own === undefined) world.addDistrict({ name: unusedName(world), at: point, tags: [tag] })
  else world.updateDistrict(own.name, { tags: [...own.tags, tag] })
}

export function drawDistrict(world: World, ring: Point[], tag: string): void {
  world.addDistrict({ name: unusedName(world), ring, tags: [tag] })
}

function untag(world: World, { name }: NamedDistrict): void {
  if (PAINTED_NAME.test(name)) world.removeDistrict(name)
  else world.updateDistrict(name, { tags: [] })
}

function unusedName({ districts }: World): string {
  let number = 1
  while (districts.some(({ name }) => name === `Area ${number}`)) number++
  return `Area ${number}`
}

/** By the even-odd rule. */
function holds(district: District, { x, y, floor }: Point): boolean {
  if (district.center.floor !== floor) return false
  const crossings = district.outline().flatMap((ring) =>
    ring.filter((a, at) => {
      const b = ring[(at + 1) % ring.length]
      return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)
    }),
  )
  return crossings.length % 2 === 1
}
