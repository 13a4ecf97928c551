// @ts-check
import { Crowd, clearanceAt, Walkers } from 'wayfolk'

/** @import { Point } from 'wayfolk' */
/** @import { Command } from '../protocol.js' */
/** @import { Survey } from './survey.js' */
/** @typedef {{ kind: string, errand: string, count: number, size: number, people: boolean, seed: number }} TrafficOptions */

/** In meters, and in radii a second: a person's body and pace. */
const PERSON = { radius: 0.25, pace: 5.4 }
/** In radii across a map. On a map wider than `unseen`, such as a picture without a scale, bodies are made larger. */
const SPAN = { unseen: 600, seen: 260 }
/** The share of the ground that is covered when no count is given, and the most that this comes to. */
const USUAL = { cover: 0.035, count: 1500 }
/** Each stop costs a search of the map, so a large map has fewer. */
const STOPS = { most: 24, least: 3, cells: 10_000_000 }
/** In cells: on a wider map, walkers take several moves at a time. */
const WALKERS_SPAN = 250
/** In ticks: how often a roaming body that is held up tries another stop. */
const PATIENCE = 20

/** A crowd or walkers who roam from stop to stop, meet at the goals, leave by them, or await orders. */
export class Traffic {
  arrivals = 0
  ticks = 0
  /** Where each is heading, as an index into `stops`. @type {Map<number, number>} */
  stopOf = new Map()
  /** Those who follow the user's commands in place of the errand. @type {Set<number>} */
  commanded = new Set()
  /** @type {Point[]} */
  goal = []

  /** @param {Survey} survey @param {Point[]} goals @param {TrafficOptions} options */
  constructor(survey, goals, { kind, errand, count, size, people, seed }) {
    const { world, openCells, side } = survey
    const isCrowd = kind === 'crowd'
    this.survey = survey
    this.errand = errand
    this.group = isCrowd ? new Crowd(world, { seed }) : new Walkers(world, { seed })
    /** In seconds. With steps of one length, a seed repeats its run. */
    this.tick = isCrowd ? 0.05 : 0.2
    const radius = isCrowd ? size * usualRadius(survey) : 0.42 * world.cellSize
    this.radius = radius
    const usual = Math.ceil((USUAL.cover * openCells * world.cellSize * world.cellSize) / (Math.PI * radius * radius))
    this.wanted = count || Math.min(USUAL.count, usual)
    const spots = isCrowd
      ? survey.scatter(this.wanted, radius)
      : Array.from({ length: Math.min(this.wanted, Math.ceil(openCells / 2)) }, () => survey.spot())
    const stops = Math.max(STOPS.least, Math.min(STOPS.most, Math.floor(STOPS.cells / openCells)))
    this.stops = errand === 'roam' ? Array.from({ length: stops }, () => survey.spot()) : []
    // A stop must have room for all who come at once, and walkers who meet need a cell each.
    const room = errand === 'meet' && !isCrowd ? 2 * Math.sqrt(spots.length) : 0
    const within = radius * (errand === 'roam' ? 3 + Math.sqrt(spots.length / stops) : room)
    this.within = within
    const species = people ? 'human' : undefined
    for (const position of spots) {
      const speed = radius * PERSON.pace * (0.8 + 0.4 * survey.random())
      const id =
        this.group instanceof Crowd
          ? this.group.add({ position, within, radius, speed, species })
          : this.group.add({
              position,
              within,
              speed: (survey.world.cellSize * Math.ceil(side / WALKERS_SPAN)) / this.tick,
            })
      if (errand === 'roam') this.sendOn(id)
    }
    this.aim(goals)
  }

  /** Those who leave take the map's exits, if it has any. @param {Point[]} goals */
  aim(goals) {
    if (this.errand === 'roam' || this.errand === 'stand') return
    const exits = this.survey.world.places.filter(({ kind }) => kind === 'exit' && this.errand === 'leave')
    this.goal = exits.length > 0 ? exits.map(({ position }) => position) : goals
    for (const id of this.group.ids.slice()) if (!this.commanded.has(id)) this.group.setGoal(id, this.goal)
  }

  /** Those who have left meanwhile are passed over. @param {number[]} chosen @param {Command} command */
  command(chosen, command) {
    const { group, errand } = this
    const present = new Set(group.ids)
    const ids = chosen.filter((id) => present.has(id))
    const isDismissed = command.type === 'dismiss'
    for (const id of ids) {
      group.update(id, { goal: undefined, hold: command.type === 'hold', within: isDismissed ? this.within : 0 })
      this.stopOf.delete(id)
      if (isDismissed) this.commanded.delete(id)
      else this.commanded.add(id)
      if (isDismissed && errand === 'roam') this.sendOn(id)
      else if (isDismissed && errand !== 'stand') group.setGoal(id, this.goal)
    }
    if (command.type === 'move') group.sendGroup(ids, command.goal, { formation: command.formation })
  }

  step() {
    for (const { type, id } of this.group.step(this.tick)) {
      if (type !== 'arrived') continue
      const isCommanded = this.commanded.has(id)
      if (!isCommanded || this.errand !== 'leave') this.arrivals++
      if (isCommanded) continue
      if (this.errand === 'roam') this.sendOn(id)
      if (this.errand === 'leave') this.group.remove(id)
    }
    const turn = this.ticks++ % PATIENCE
    if (this.errand !== 'roam' || this.group instanceof Walkers) return
    for (const id of this.stopOf.keys())
      if (id % PATIENCE === turn && this.group.agent(id).state === 'waiting') this.sendOn(id)
  }

  /** @param {number} id */
  sendOn(id) {
    const { length } = this.stops
    const last = this.stopOf.get(id) ?? id
    const next = (last + 1 + Math.floor(this.survey.random() * (length - 1))) % length
    this.stopOf.set(id, next)
    this.group.setGoal(id, this.stops[next])
  }
}

/** A person's, unless that is too small to see or too wide for the passages. @param {Survey} survey */
function usualRadius(survey) {
  const { world } = survey
  const [person, width] = [PERSON.radius / world.metersPerUnit, survey.side * world.cellSize]
  const clearances = Array.from({ length: 99 }, () => clearanceAt(world, survey.spot())).sort((a, b) => a - b)
  const roomy = Math.max(world.cellSize / 4, clearances[49] / 2)
  return Math.min(roomy, width / person > SPAN.unseen ? width / SPAN.seen : person)
}
