// @ts-check
import { Explorers } from 'wayfolk'

/** @import { Point, SensorKind } from 'wayfolk' */
/** @import { Survey } from './survey.js' */
/** @typedef {{ explorers: number, sensor: SensorKind, range: number, team: boolean }} ExpeditionOptions */

/** In cells: on a wider map, explorers take several moves at a time. */
const EXPLORERS_SPAN = 150

/** One explorer sets out from the start, and any others from random spots. */
export class Expedition {
  /** In seconds. */
  tick = 0.1

  /** @param {Survey} survey @param {Point[]} goals @param {ExpeditionOptions} options */
  constructor(survey, goals, { explorers, sensor: kind, range, team }) {
    this.group = new Explorers(survey.world)
    const { cellSize } = survey.world
    const speed = (cellSize * Math.min(100, Math.ceil(survey.side / EXPLORERS_SPAN))) / this.tick
    const sensor =
      kind === 'touch' ? kind : { kind, range: cellSize * Math.min(1000, Math.max(2, range * survey.side)) }
    for (let at = 0; at < explorers; at++) {
      const position = at === 0 ? survey.start : survey.spot()
      this.group.add({ position, goal: goals, sensor, speed, team: team ? 'all' : undefined })
    }
  }

  /** They keep their maps. @param {Point[]} goals */
  aim(goals) {
    for (const id of this.group.ids) this.group.setGoal(id, goals)
  }

  step() {
    this.group.step(this.tick)
  }
}
