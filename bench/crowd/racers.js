/** Each library's crowd behind one shape, with the same bodies. `prepare` does what depends only on the map. */
import { Crowd as RecastCrowd } from 'recast-navigation'
import { importLibrary } from '../contestants/library.js'
import { buildRecastMesh } from '../nav-mesh/recast-mesh.js'

const { Crowd, World } = await importLibrary('wayfolk')

export const BODY = { radius: 0.4, speed: 2 }
export const STEP = 1 / 30
const NEIGHBOR_RANGE = 2.5
/** Detour's DT_CROWDAGENT_TARGET_VALID: its path search is over. */
const HAS_PATH = 2

export const wayfolk = {
  name: 'wayfolk',
  prepare({ columns, rows, costs }) {
    const line = (row) => Array.from(costs.subarray(row * columns, (row + 1) * columns), (cost) => (cost ? '.' : '#'))
    return World.fromRows(Array.from({ length: rows }, (_, row) => line(row).join('')))
  },
  start(world, trips) {
    const crowd = new Crowd(world)
    const ids = trips.map(({ from, to }) => crowd.add({ ...BODY, position: from, goal: to }))
    const isRouted = ({ state, velocity }) => state === 'arrived' || velocity.x !== 0 || velocity.y !== 0
    return {
      step: () => crowd.step(STEP),
      routed: () => ids.filter((id) => isRouted(crowd.agent(id))).length,
      positions: () => ids.map((id) => crowd.agent(id).position),
      end() {},
    }
  },
}

export const recast = {
  name: 'recast-navigation',
  // Worn by the radius, rounded up to whole voxels, the mesh would lose every passage of one cell.
  prepare: (map) => buildRecastMesh(map, { radius: 0.25 }),
  start(navMesh, trips) {
    const crowd = new RecastCrowd(navMesh, { maxAgents: trips.length, maxAgentRadius: BODY.radius })
    const settings = { radius: BODY.radius, maxSpeed: BODY.speed, collisionQueryRange: NEIGHBOR_RANGE }
    const agents = trips.map(({ from, to }) => {
      const agent = crowd.addAgent({ x: from.x, y: 0, z: from.y }, settings)
      agent.requestMoveTarget({ x: to.x, y: 0, z: to.y })
      return agent
    })
    return {
      step: () => crowd.update(STEP),
      routed: () => agents.filter(({ raw }) => raw.targetState === HAS_PATH).length,
      positions: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
      end: () => crowd.destroy(),
    }
  },
}
