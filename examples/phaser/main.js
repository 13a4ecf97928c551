// Phaser draws a Tiled map, and wayfolk moves everyone on it. Both read the same file, and both work in its pixels.
import Phaser from 'phaser'
import { Crowd, findRoute } from 'wayfolk'
import { readWorld } from 'wayfolk/formats'
import mapText from './garden.tmj?raw'
import tilesUrl from './tiles.png'

const FRAMES = { coin: 7, player: 8, slime: 9 }
/** In pixels, and pixels a second. */
const PLAYER = { radius: 10, speed: 170 }
const SLIME = { radius: 9, speed: 70, within: 24 }
const COIN_REACH = 20
const SLIME_COUNT = 16
/** In seconds, so that a tab that was hidden does not leap ahead. */
const LONGEST_STEP = 0.1

// Tiles with the property `collides` become walls, and named objects become places.
const world = await readWorld(mapText)

class Garden extends Phaser.Scene {
  crowd = new Crowd(world)
  /** By agent id. */
  sprites = new Map()
  slimes = []
  isHunted = false
  bites = 0

  preload() {
    this.load.tilemapTiledJSON('garden', JSON.parse(mapText))
    this.load.spritesheet('tiles', tilesUrl, { frameWidth: 32 })
  }

  create() {
    const map = this.make.tilemap({ key: 'garden' })
    const tiles = map.addTilesetImage('tiles')
    map.createLayer('Ground', tiles)
    map.createLayer('Scenery', tiles)
    this.trail = this.add.graphics()
    this.coins = map.getObjectLayer('Coins').objects.map(({ x, y }) => this.add.image(x, y, 'tiles', FRAMES.coin))

    this.player = this.spawn(FRAMES.player, { position: 'Player', ...PLAYER })
    for (let n = 0; n < SLIME_COUNT; n++) this.slimes.push(this.spawn(FRAMES.slime, { position: 'Den', ...SLIME }))
    this.input.on('pointerdown', ({ worldX, worldY }) => this.walkTo({ x: worldX, y: worldY }))
  }

  spawn(frame, options) {
    const id = this.crowd.add(options)
    this.sprites.set(id, this.add.image(0, 0, 'tiles', frame))
    return id
  }

  walkTo(target) {
    // A sprite is a point as it is. With `closest`, a click on water or a wall leads to the nearest spot beside it.
    const options = { movement: 'any-angle', radius: PLAYER.radius, closest: true }
    const { points } = findRoute(world, this.sprites.get(this.player), target, options)
    this.crowd.setGoal(this.player, points.at(-1))
    this.trail.clear().lineStyle(3, 0xffffff, 0.8).strokePoints(points)
    this.isHunted = true
  }

  update(_time, milliseconds) {
    const { crowd } = this
    const player = this.sprites.get(this.player)
    if (this.isHunted) for (const slime of this.slimes) crowd.setGoal(slime, player)

    for (const { type, id } of crowd.step(Math.min(milliseconds / 1000, LONGEST_STEP))) {
      if (type !== 'arrived') continue
      if (id === this.player) this.trail.clear()
      else {
        this.bites++
        crowd.setPosition(id, 'Den')
      }
    }
    for (const [id, sprite] of this.sprites) {
      const { x, y } = crowd.agent(id).position
      sprite.setPosition(x, y)
    }

    for (const coin of this.coins)
      if (Phaser.Math.Distance.BetweenPoints(coin, player) < COIN_REACH) coin.visible = false
    const taken = this.coins.filter((coin) => !coin.visible).length
    document.querySelector('output').value = `Coins: ${taken} of ${this.coins.length}. Bites: ${this.bites}.`
  }
}

export const garden = new Garden()
new Phaser.Game({ width: 960, height: 576, scene: garden, audio: { noAudio: true }, fps: { smoothStep: false } })
