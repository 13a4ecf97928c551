// The mouse on the map: the left button selects or builds, and the right one orders.
import Phaser from 'phaser'
import { build } from './building.js'
import { attack, march } from './orders.js'
import { chosenFormation, say } from './panel.js'
import { nearest, teamOf } from './units.js'

/** In pixels: how near to a unit a click must be, and the largest box that is still a click. */
const CLICK_REACH = 14
const CLICK_SLIP = 4

const pointOf = ({ x, y }) => ({ x, y })

export function listenToMouse(scene) {
  const { input } = scene
  let dragStart
  input.mouse.disableContextMenu()

  input.on('pointerdown', (pointer) => {
    const point = pointOf(pointer)
    say('')
    if (pointer.rightButtonDown()) giveOrder(scene, point)
    else if (scene.isBuilding) say(build(scene.battle, point) ?? '')
    else dragStart = point
  })
  input.on('pointermove', (pointer) => {
    if (dragStart) scene.box = Phaser.Geom.Rectangle.FromPoints([dragStart, pointOf(pointer)])
  })
  const endDrag = (pointer) => {
    if (dragStart)
      select(scene, Phaser.Geom.Rectangle.FromPoints([dragStart, pointOf(pointer)]), pointer.event.shiftKey)
    dragStart = scene.box = undefined
  }
  input.on('pointerup', endDrag).on('pointerupoutside', endDrag)
}

function select({ battle, selection }, box, isAdding) {
  const own = teamOf(battle, 'blue')
  const isClick = box.width <= CLICK_SLIP && box.height <= CLICK_SLIP
  const chosen = isClick ? [nearest(own, box, CLICK_REACH)] : own.filter(({ x, y }) => box.contains(x, y))
  if (!isAdding) selection.clear()
  for (const unit of chosen) if (unit) selection.add(unit.id)
}

function giveOrder(scene, point) {
  const { battle, selection } = scene
  const enemy = nearest(teamOf(battle, 'red'), point, CLICK_REACH)
  if (scene.isBuilding) scene.isBuilding = false
  else if (enemy) attack(battle, selection, enemy.id)
  else march(battle, selection, point, chosenFormation())
}
