// A small strategy game. Phaser draws a Tiled map, and wayfolk moves everyone on it. Both work in the map's pixels.
import Phaser from 'phaser'
import { newBattle, outcomeOf, TICK, tick } from './battle.js'
import { listenToMouse } from './mouse.js'
import { listenToPanel, showPanel } from './panel.js'
import tilesUrl from './tiles.png'
import mapText from './valley.tmj?raw'
import { View } from './view.js'

/** In seconds, so that a tab that was hidden does not leap ahead. */
const LONGEST_FRAME = 0.25

class Valley extends Phaser.Scene {
  /** The ids of the selected units, and the box that is being dragged. */
  selection = new Set()
  box = undefined
  isBuilding = false
  isPaused = false
  /** The seconds that have passed and are not yet ticked. */
  owed = 0

  constructor(battle) {
    super()
    this.battle = battle
  }

  preload() {
    this.load.tilemapTiledJSON('valley', JSON.parse(mapText))
    this.load.spritesheet('tiles', tilesUrl, { frameWidth: 32 })
  }

  create() {
    this.view = new View(this)
    listenToMouse(this)
    listenToPanel(this)
  }

  update(_time, milliseconds) {
    const { battle, selection, view } = this
    if (!this.isPaused && !outcomeOf(battle)) this.owed += Math.min(milliseconds / 1000, LONGEST_FRAME)
    for (; this.owed >= TICK; this.owed -= TICK) for (const blow of tick(battle)) view.showBlow(blow)
    for (const id of selection) if (!battle.units.has(id)) selection.delete(id)
    view.draw()
    showPanel(this)
  }
}

export const scene = new Valley(await newBattle(mapText))
new Phaser.Game({
  parent: 'field',
  width: 960,
  height: 576,
  scene,
  audio: { noAudio: true },
  fps: { smoothStep: false },
})
