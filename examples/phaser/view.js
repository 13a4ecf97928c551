// Draws a battle anew in each frame. It only reads, so a loaded game needs no more than a new one.
import { refusalAt } from './building.js'
import { KINDS } from './units.js'

const TILE = 32
const FRAMES = { tower: 12, blue: { knight: 16, archer: 17 }, red: { knight: 18, archer: 19 } }
const [WHITE, DARK, GREEN, RED] = [0xffffff, 0x1e293b, 0x4ade80, 0xef4444]
const ARROW_MILLISECONDS = 180

const angleOf = (from, to) => Math.atan2(to.y - from.y, to.x - from.x)

export class View {
  /** Images are used again from frame to frame, for whatever is drawn in that turn. */
  images = []
  imagesUsed = 0

  constructor(scene) {
    this.scene = scene
    const map = scene.make.tilemap({ key: 'valley' })
    const tiles = map.addTilesetImage('tiles')
    map.createLayer('Ground', tiles)
    map.createLayer('Scenery', tiles)
    this.below = scene.add.graphics()
    this.above = scene.add.graphics().setDepth(1)
  }

  draw() {
    const { battle, box, isBuilding, input } = this.scene
    this.below.clear()
    this.above.clear()
    this.imagesUsed = 0
    for (const tower of battle.towers) this.stamp(FRAMES.tower, tower)
    for (const unit of battle.units.values()) this.drawUnit(unit)
    if (isBuilding && input.isOver) this.drawSite(input.activePointer)
    if (box) this.above.fillStyle(WHITE, 0.15).fillRectShape(box).lineStyle(1, WHITE).strokeRectShape(box)
    for (const spare of this.images.splice(this.imagesUsed)) spare.destroy()
  }

  drawUnit({ id, team, kind, health, isHolding, aim }) {
    const { battle, selection } = this.scene
    const { position, heading, state } = battle.crowd.agent(id)
    const { x, y } = position
    this.stamp(FRAMES[team][kind], position, aim && state !== 'moving' ? angleOf(position, aim) : heading)
    if (isHolding) this.below.fillStyle(DARK, 0.45).fillRect(x - 13, y - 13, 26, 26)
    if (selection.has(id)) {
      this.below.lineStyle(2, WHITE).strokeCircle(x, y, 13)
      const plan = battle.crowd.planOf(id)
      if (state === 'moving' && plan.length > 1) {
        this.below.lineStyle(1.5, WHITE, 0.6).strokePoints(plan)
        this.below.fillStyle(WHITE).fillCircle(plan.at(-1).x, plan.at(-1).y, 3)
      }
    }
    const share = health / KINDS[kind].health
    if (share === 1) return
    this.above.fillStyle(DARK).fillRect(x - 11, y - 17, 22, 4)
    this.above.fillStyle(GREEN).fillRect(x - 10, y - 16, 20 * share, 2)
  }

  drawSite(pointer) {
    const { battle } = this.scene
    if (!battle.world.contains(pointer)) return
    const { x, y } = battle.world.centerOf(battle.world.cellAt(pointer))
    const color = refusalAt(battle, { x, y }) === undefined ? GREEN : RED
    const square = [x - TILE / 2, y - TILE / 2, TILE, TILE]
    this.above.fillStyle(color, 0.5).fillRect(...square)
    this.above.lineStyle(2, WHITE).strokeRect(...square)
  }

  showBlow({ from, to }) {
    const { add, tweens } = this.scene
    const arrow = add.rectangle(from.x, from.y, 14, 2, DARK).setDepth(1)
    arrow.rotation = angleOf(from, to)
    tweens.add({ targets: arrow, x: to.x, y: to.y, duration: ARROW_MILLISECONDS, onComplete: () => arrow.destroy() })
  }

  stamp(frame, { x, y }, rotation = 0) {
    this.images[this.imagesUsed] ??= this.scene.add.image(0, 0, 'tiles')
    this.images[this.imagesUsed++].setFrame(frame).setPosition(x, y).setRotation(rotation)
  }
}
