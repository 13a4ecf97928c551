// Thousands of agents stream through a hall of pillars. wayfolk moves them, and PixiJS draws them in one batch.
import { Application, Graphics, Particle, ParticleContainer, Polygon } from 'pixi.js'
import { Crowd, World } from 'wayfolk'

const AGENT_COUNT = 4000
/** In pixels, and pixels a second. */
const [WIDTH, HEIGHT] = [1200, 640]
const AGENT = { radius: 2, speed: 40, within: 10 }
const PILLAR_RADIUS = 36
const PILLAR_SIDES = 8
/** In seconds. On a slow machine the crowd slows down, rather than making each frame longer still. */
const LONGEST_STEP = 0.05
/** Of the lanes, from the top. */
const TINTS = [0xf87171, 0xfb923c, 0xfacc15, 0x4ade80, 0x22d3ee, 0x60a5fa, 0xa78bfa, 0xf472b6]

const app = new Application()
await app.init({ width: WIDTH, height: HEIGHT, background: 0x1e293b })
document.body.append(app.canvas)

const hall = [
  { x: 0, y: 0 },
  { x: WIDTH, y: 0 },
  { x: WIDTH, y: HEIGHT },
  { x: 0, y: HEIGHT },
]
const world = World.fromPolygons(hall)
const pillars = app.stage.addChild(new Graphics())

/** The crowd needs no telling: it sees the edit in its next step. */
function togglePillar({ x, y }) {
  const hit = world.obstacles.find(({ rings }) => new Polygon([...rings[0]]).contains(x, y))
  const angles = Array.from({ length: PILLAR_SIDES }, (_, side) => (2 * Math.PI * side) / PILLAR_SIDES)
  if (hit) world.removeObstacle(hit.id)
  else
    world.addObstacle(angles.map((a) => ({ x: x + PILLAR_RADIUS * Math.cos(a), y: y + PILLAR_RADIUS * Math.sin(a) })))
  pillars.clear()
  for (const { rings } of world.obstacles) pillars.poly([...rings[0]]).fill(0x64748b)
}
for (const x of [300, 600, 900]) for (const y of x === 600 ? [110, 320, 530] : [215, 425]) togglePillar({ x, y })
app.stage.eventMode = 'static'
app.stage.hitArea = app.screen
app.stage.on('pointerdown', (event) => togglePillar(event.global))

export const crowd = new Crowd(world)
const texture = app.renderer.generateTexture({
  target: new Graphics().circle(0, 0, AGENT.radius).fill(0xffffff),
  antialias: true,
})
const dots = app.stage.addChild(new ParticleContainer({ texture }))
/** By agent id. */
const agents = new Map()
for (let n = 0; n < AGENT_COUNT; n++) {
  const y = Math.random() * HEIGHT
  const tint = TINTS[Math.floor((y / HEIGHT) * TINTS.length)]
  // One that lands in a pillar is set down beside it.
  const id = crowd.add({ position: { x: Math.random() * WIDTH, y }, goal: { x: WIDTH, y }, ...AGENT })
  const dot = dots.addParticle(new Particle({ texture, tint, anchorX: 0.5, anchorY: 0.5 }))
  agents.set(id, { dot, entrance: { x: 0, y } })
}

let crossings = 0
app.ticker.add(({ deltaMS }) => {
  for (const { type, id } of crowd.step(Math.min(deltaMS / 1000, LONGEST_STEP))) {
    if (type !== 'arrived') continue
    crowd.setPosition(id, agents.get(id).entrance)
    crossings++
  }
  // The typed arrays spare the objects that `crowd.agent(id)` would make for each agent in each frame.
  const { ids, positions } = crowd
  ids.forEach((id, index) => {
    const { dot } = agents.get(id)
    dot.x = positions[2 * index]
    dot.y = positions[2 * index + 1]
  })
  document.querySelector('output').value = `Agents: ${crowd.count}. Crossings: ${crossings}.`
})
