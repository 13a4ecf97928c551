/**
 * The states of a map that queries were made on, as a chain of revisions. A worker holds one revision and moves only
 * forward, by the steps between; a new worker starts from the latest image before the revision that it needs.
 *
 * Revisions point only forward and to their base, so those that no query and no worker needs are garbage. A new base is
 * made when the patches outgrow the image, which bounds the memory by a few copies of the map.
 */
import { type Navigable, versionOf } from '../route/queries/node-query-of.js'
import { World } from '../world/world.js'
import { bytesOf, type Recorder } from './copy/changes.js'
import { GraphRecorder } from './copy/graph-recorder.js'
import { WorldRecorder } from './copy/world-recorder.js'
import type { Preparation, RevisionStep } from './messages.js'

/** Patches may take this many bytes more than their image, so that a small map is not copied every few edits. */
const SPARE_BYTES = 1 << 18

export class Revision {
  next: Revision | undefined = undefined
  /** The latest revision, up to this one, that can be made from nothing. */
  readonly base: Revision

  constructor(
    readonly number: number,
    /** From the revision before. */
    readonly step: RevisionStep,
    /** The base, or the steps that make this revision from nothing. */
    private readonly origin: Revision | readonly RevisionStep[],
  ) {
    this.base = origin instanceof Revision ? origin : this
  }

  /** What a worker needs to get here from an earlier revision, or from none. */
  stepsFrom(held: Revision | undefined): RevisionStep[] {
    const steps = held === undefined ? [...(this.base.origin as readonly RevisionStep[])] : []
    for (let revision = held ?? this.base; revision !== this; steps.push(revision.step))
      revision = revision.next as Revision
    return steps.slice(
      Math.max(
        0,
        steps.findLastIndex(({ kind }) => kind === 'world' || kind === 'graph'),
      ),
    )
  }
}

export class History {
  /** As of the last call of `now`. */
  latest: Revision
  private readonly recorder: Recorder
  private recordedVersion: number
  private spareBytes = 0
  /** The preparations since the last edit that can change a route, and the map's version after that edit. */
  private preparations: Preparation[] = []
  private preparedVersion = -1

  constructor(private readonly map: Navigable) {
    this.recorder = map instanceof World ? new WorldRecorder(map.state) : new GraphRecorder(map)
    this.recordedVersion = this.recorder.version
    this.latest = this.newBase(0, undefined)
  }

  /** The revision of the map as it stands. */
  now(): Revision {
    const { recorder, latest } = this
    if (recorder.version === this.recordedVersion) return latest
    this.recordedVersion = recorder.version
    const patch = recorder.patch()
    this.spareBytes -= patch === undefined ? Infinity : bytesOf(patch)
    if (this.preparations.length > 0 && this.preparedVersion !== versionOf(this.map)) {
      // Their bytes fit no later image. On cells they outlive the edit, so a new worker loads them and then the patches.
      this.preparations = []
      if (!(this.map instanceof World)) this.spareBytes = -1
    }
    const number = latest.number + 1
    return this.append(
      patch && this.spareBytes >= 0 ? new Revision(number, patch, latest.base) : this.newBase(number, patch),
    )
  }

  /** The revision of the map as it stands, with a preparation. */
  prepared(preparation: Preparation): Revision {
    const { number, base } = this.now()
    this.preparations = [...this.preparations.filter(({ source }) => source !== undefined), preparation]
    this.preparedVersion = versionOf(this.map)
    return this.append(new Revision(number + 1, preparation, base))
  }

  stop(): void {
    this.recorder.stop?.()
  }

  private newBase(number: number, patch: RevisionStep | undefined): Revision {
    const image = this.recorder.image()
    this.spareBytes = bytesOf(image) + SPARE_BYTES
    return new Revision(number, patch ?? image, [image, ...this.preparations])
  }

  private append(revision: Revision): Revision {
    this.latest.next = revision
    this.latest = revision
    return revision
  }
}
